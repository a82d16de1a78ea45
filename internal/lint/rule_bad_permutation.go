package lint

var _ = register(Rule{
	Name:    "bad-permutation",
	Level:   Error,
	Fatal:   true,
	Summary: "An order does not hold each argument once.",
	Reason: "An order lists the numbers of all the arguments, as they come in the text. With more than nine, it needs " +
		"spaces between them. Orders cannot be listed where an `if` or an `each` can change the number of arguments.",
	Bad:  "news = interleave{2 1 -> 1}(today, rain, fell)",
	Good: "news = interleave{2 3 1 -> 1}(today, rain, fell)",
})
