package lint

var _ = register(Rule{
	Name:    "impossible-label",
	Level:   Warning,
	Summary: "A label of a `case` can never match.",
	Reason: "It repeats an earlier one, or is no value of the flag or the `pick`, or no plural category of the `language`. " +
		"English has only `one` and `other`, so no count is `zero`.",
	Fix:  "Unsafe: changes it to the nearest label that can match, or else removes the branch.",
	Bad:  `left[count: 3] = case[$count](zero: no days, one: one day, other: $count days) left`,
	Good: `left[count: 3] = case[$count](0: no days, one: one day, other: $count days) left`,
})
