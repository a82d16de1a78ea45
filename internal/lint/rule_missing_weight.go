package lint

var _ = register(Rule{
	Name:    "missing-weight",
	Level:   Error,
	Fatal:   true,
	Summary: "Some choices have weights and others do not.",
	Reason:  "An `or` weights all of its choices or none, so that no choice gets a share by accident.",
	Fix:     "Unsafe: shares what is left of 1 equally among the choices with no weight.",
	Bad:     "drink = or(tea -> 0.6, coffee, milk)",
	Good:    "drink = or(tea -> 0.6, coffee -> 0.2, milk -> 0.2)",
})
