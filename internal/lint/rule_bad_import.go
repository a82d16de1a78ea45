package lint

var _ = register(Rule{
	Name:    "bad-import",
	Level:   Error,
	Fatal:   true,
	Summary: "An import cannot be used.",
	Reason: "Its file is missing or unreadable, its name cannot follow a `$`, or what is used from it has errors. A " +
		"path counts from the importing file, and includes `.widl`.",
	Bad: `import "places"
news = rain at $places.border`,
	Good: `import "places.widl"
news = rain at $places.border`,
	Beside: File{"places.widl", "_north = the north\nborder = the border"},
})
