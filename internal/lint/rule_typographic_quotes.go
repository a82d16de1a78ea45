package lint

var _ = register(Rule{
	Name:    "typographic-quotes",
	Level:   Warning,
	Summary: "Curly quotes stand where straight ones were probably meant.",
	Reason: "Word processors put them in. They do not quote, but are read as parts of words, and a comma between them " +
		"separates arguments.",
	Fix:  "Unsafe: writes straight quotes.",
	Bad:  "link = or(“,”, and)",
	Good: `link = or(",", and)`,
})
