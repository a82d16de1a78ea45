package lint

var _ = register(Rule{
	Name:    "syntax",
	Level:   Error,
	Fatal:   true,
	Summary: "The text is not WIDL.",
	Reason: "A declaration that cannot be parsed has no meaning. The message names the cause, and for habits from " +
		"other grammar languages, such as `a | b` and `[a]`, it shows the WIDL spelling.",
	Fix:  "Safe where the text has only one reading, and unsafe otherwise.",
	Bad:  "drink = (tea | coffee)",
	Good: "drink = or(tea, coffee)",
})
