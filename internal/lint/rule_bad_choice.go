package lint

var _ = register(Rule{
	Name:    "bad-choice",
	Level:   Error,
	Fatal:   true,
	Summary: "A distribution weights a choice that does not exist.",
	Reason:  "Choices count from 1, up to the number of arguments.",
	Bad:     "drink = or{0 -> 0.5, 1 -> 0.5}(tea, coffee)",
	Good:    "drink = or{1 -> 0.5, 2 -> 0.5}(tea, coffee)",
})
