package lint

var _ = register(Rule{
	Name:    "rounded-sum",
	Level:   Warning,
	Summary: "Weights sum to within 0.02 of 1, but not to 1.",
	Reason: "They were probably rounded, and are used as written. A fraction such as `1/3` is exact. A sum within " +
		"0.000001 of 1 counts as right.",
	Fix:  "Unsafe: rescales the weights so that they sum to exactly 1 as printed.",
	Bad:  "drink = or(tea -> 0.33, coffee -> 0.33, milk -> 0.33)",
	Good: "drink = or(tea -> 1/3, coffee -> 1/3, milk -> 1/3)",
})
