package lint

var weightRange = register(Rule{
	Name:    "weight-range",
	Level:   Error,
	Summary: "A weight is above 1.",
	Reason: "A weight is a probability, and is used as written. Counts are not rescaled, so they would outweigh the " +
		"rest of the score.",
	Fix:  "Unsafe: rescales the weights so that they sum to exactly 1 as printed.",
	Bad:  "drink = or(tea -> 3, coffee -> 1)",
	Good: "drink = or(tea -> 0.75, coffee -> 0.25)",
})
