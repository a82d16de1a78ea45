package lint

var _ = register(Rule{
	Name:    "unused-input",
	Level:   Warning,
	Summary: "A template never reads one of its inputs.",
	Reason:  "Its callers would have to supply a value that changes nothing. Often a `$` is missing.",
	Fix:     "Unsafe: adds the `$` to a word of the same spelling, or else removes the input.",
	Bad:     `greet[name: "Ana"] = hello name`,
	Good:    `greet[name: "Ana"] = hello $name`,
})
