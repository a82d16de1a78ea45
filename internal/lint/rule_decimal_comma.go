package lint

var _ = register(Rule{
	Name:    "decimal-comma",
	Level:   Error,
	Fatal:   true,
	Summary: "A weight has a decimal comma.",
	Reason:  "A comma separates choices, so `0,65` would be a weight of 0 and a choice called `65`.",
	Fix:     "Safe: writes decimal points.",
	Bad:     "drink = or(tea -> 0,65, coffee -> 0,35)",
	Good:    "drink = or(tea -> 0.65, coffee -> 0.35)",
})
