package lint

var _ = register(Rule{
	Name:    "repeated-entry",
	Level:   Error,
	Fatal:   true,
	Summary: "A choice or an order is weighted twice.",
	Reason:  "Only one of the weights could hold. An `or` takes them in its braces or after its choices, not both.",
	Bad:     "news = interleave{1 2 -> 0.7, 1 2 -> 0.3}(today, rain)",
	Good:    "news = interleave{1 2 -> 0.7, 2 1 -> 0.3}(today, rain)",
})
