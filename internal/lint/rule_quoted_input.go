package lint

var _ = register(Rule{
	Name:    "quoted-input",
	Level:   Warning,
	Summary: "The name of a value stands in quotes, where it is only text.",
	Reason:  "Nothing is filled in within quotes. Put the name outside them; to glue it to other text, use `join`.",
	Bad:     `greet[name: "Ana"] = "hello, $name"`,
	Good:    `greet[name: "Ana"] = hello "," $name`,
})
