package lint

var _ = register(Rule{
	Name:    "boundary-marker",
	Level:   Error,
	Fatal:   true,
	Summary: "A marker such as `<s>` stands inside an expression.",
	Reason: "Every realization is scored between boundaries already. The markers are accepted, and mean nothing, only " +
		"at the two ends of a declaration.",
	Bad:  "news = rain fell </s> it stopped",
	Good: "news = rain fell . it stopped",
})
