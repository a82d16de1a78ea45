package lint

var _ = register(Rule{
	Name:    "missing-case",
	Level:   Warning,
	Summary: "A `case` has no branch for a plural category, a picked value or a flag.",
	Reason: "Such a value falls to `other`, which is then likely to be ungrammatical, or fails if there is no `other`. The " +
		"categories are those of the `language`. A `case` that only singles out some numbers is left alone. Where a " +
		"value in the file does find no branch, this is an error that cannot be lowered.",
	Fix:  "Unsafe: adds the branches, as copies of the last one for you to reword.",
	Bad:  `left[count: 3] = case[$count](0: no days, other: $count days) left`,
	Good: `left[count: 3] = case[$count](0: no days, one: one day, other: $count days) left`,
})
