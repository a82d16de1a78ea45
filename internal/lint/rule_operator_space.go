package lint

var _ = register(Rule{
	Name:    "operator-space",
	Level:   Warning,
	Summary: "A space stands between an operator and its bracket.",
	Reason: "With the space, `or`, `lock` and `interleave` are ordinary words. Where the rest then cannot be parsed, " +
		"as in `or (tea, coffee)`, this is an error whatever the level. If you mean the word, quote it.",
	Fix:  "Removes the space. Safe where the text could not be parsed, and unsafe otherwise.",
	Bad:  "news = interleave(lock (the rain), stopped)",
	Good: "news = interleave(lock(the rain), stopped)",
})
