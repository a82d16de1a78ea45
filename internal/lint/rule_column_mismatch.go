package lint

var _ = register(Rule{
	Name:    "column-mismatch",
	Level:   Error,
	Fatal:   true,
	Summary: "Weights in one expression have different numbers of columns.",
	Reason: "Each column is a distribution of its own, so every arrow of an operator needs a weight for each. An " +
		"operator with one column serves all.",
	Bad:  "drink = or(tea -> 0.6 0.1, coffee -> 0.4)",
	Good: "drink = or(tea -> 0.6 0.1, coffee -> 0.4 0.9)",
})
