package lint

var _ = register(Rule{
	Name:    "wrong-kind",
	Level:   Error,
	Fatal:   true,
	Summary: "A name or a distribution is of the wrong kind for its place.",
	Reason: "Braces take a distribution, and `$` an expression. An `or` weights choices by their numbers, and an " +
		"`interleave` weights orders.",
	Bad:  "drink = or{perms -> 1}(tea, coffee)",
	Good: "drink = or{1 -> 0.5, 2 -> 0.5}(tea, coffee)",
})
