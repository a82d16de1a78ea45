package lint

var _ = register(Rule{
	Name:    "wrong-type",
	Level:   Error,
	Fatal:   true,
	Summary: "A value is not of the type that its place needs.",
	Reason: "The example gives an input its type. Only a text or a number can be said, `each` needs a list, and `form` " +
		"agrees with a number or a list. A number or an expression serves where a text is wanted.",
	Fix: "Unsafe: removes the quotes around a number or a flag, or says a list's items with `list` and `each`.",
	Bad: `left[count: 3] = $count form[$count](day) left
soon = $left[count: "2"]`,
	Good: `left[count: 3] = $count form[$count](day) left
soon = $left[count: 2]`,
})
