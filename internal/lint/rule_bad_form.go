package lint

var _ = register(Rule{
	Name:    "bad-form",
	Level:   Error,
	Fatal:   true,
	Summary: "A `form` or a `list` is asked for something that it cannot do.",
	Reason: "The word form or the option is unknown, the word form is English and the `language` is not, or the list's " +
		"distribution has `shuffles`.",
	Fix:  "Unsafe: changes it to the nearest name.",
	Bad:  `offer[thing: "egg"] = have form[an]($thing)`,
	Good: `offer[thing: "egg"] = have form[a]($thing)`,
})
