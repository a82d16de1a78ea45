package lint

var weightSum = register(Rule{
	Name:    "weight-sum",
	Level:   Error,
	Summary: "Weights sum to more than 0.02 away from 1.",
	Reason: "Weights are used as written, so a wrong sum favours or handicaps every text that passes through the " +
		"operator.",
	Fix:  "Unsafe: rescales the weights so that they sum to exactly 1 as printed.",
	Bad:  "drink = or(tea -> 0.6, coffee -> 0.9)",
	Good: "drink = or(tea -> 0.4, coffee -> 0.6)",
})
