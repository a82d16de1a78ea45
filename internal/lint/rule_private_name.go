package lint

var _ = register(Rule{
	Name:    "private-name",
	Level:   Error,
	Fatal:   true,
	Summary: "A reference names what is private to another file.",
	Reason:  "A name that starts with `_` can be used only in its own file, so that its writer is free to change it.",
	Bad: `import "places.widl"
news = rain in $places._north`,
	Good: `import "places.widl"
news = rain at $places.border`,
	Beside: File{"places.widl", "_north = the north\nborder = the border"},
})
