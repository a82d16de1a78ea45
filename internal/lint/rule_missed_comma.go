package lint

var _ = register(Rule{
	Name:    "missed-comma",
	Level:   Warning,
	Summary: "The name of an input, or a label, is read as a word of the item before it.",
	Reason:  "Without a comma before it, `name:` is an ordinary word. If you mean it as one, put it in quotes.",
	Fix:     "Unsafe: adds the comma.",
	Bad: `greet[name: "Ana", title?: "Dr"] = hello if[$title]($title) $name
welcome = $greet[name: "Bo" title: "Ms"]`,
	Good: `greet[name: "Ana", title?: "Dr"] = hello if[$title]($title) $name
welcome = $greet[name: "Bo", title: "Ms"]`,
})
