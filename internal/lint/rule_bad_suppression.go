package lint

var badSuppression = register(Rule{
	Name:    "bad-suppression",
	Level:   Warning,
	Summary: "A `widl:ignore` comment names no rule that it can suppress.",
	Reason:  "The name is missing or misspelled, or is that of an error that leaves an expression unusable.",
	Bad: `# widl:ignore rounded-sums
drink = or(tea -> 0.66, coffee -> 0.33)`,
	Good: `# widl:ignore rounded-sum (as printed in the survey)
drink = or(tea -> 0.66, coffee -> 0.33)`,
})
