package lint

var _ = register(Rule{
	Name:    "cycle",
	Level:   Error,
	Fatal:   true,
	Summary: "A name or an import leads back to itself.",
	Reason: "A reference stands for a copy of its expression, so a cycle would never end. Write out as many repeats as " +
		"you want.",
	Bad:  "praise = or(good, very $praise)",
	Good: "praise = or(very, eps) or(very, eps) good",
})
