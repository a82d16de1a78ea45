package lint

var duplicateName = register(Rule{
	Name:    "duplicate-name",
	Level:   Error,
	Fatal:   true,
	Summary: "A name is declared twice, or two imports share a name.",
	Reason:  "A reference could mean either. Rename one, or give an import another name with `as`.",
	Bad: `drink = tea
drink = coffee`,
	Good: "drink = or(tea, coffee)",
})
