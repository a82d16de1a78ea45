package lint

var _ = register(Rule{
	Name:    "unguarded-input",
	Level:   Error,
	Fatal:   true,
	Summary: "An optional input is read outside an `if` on it.",
	Reason:  "It may be absent, and would then have no words. It can be passed on to another optional input without an `if`.",
	Fix:     "Unsafe: puts an `if` around the name. You may want to move more words into it.",
	Bad:     `thanks[name?: "Ana"] = thank you $name`,
	Good:    `thanks[name?: "Ana"] = thank you if[$name]($name)`,
})
