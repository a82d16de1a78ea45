package lint

var _ = register(Rule{
	Name:    "encoding",
	Level:   Error,
	Fatal:   true,
	Summary: "The file is not UTF-8.",
	Reason:  "Words in UTF-16 or Latin-1 would be misread, so nothing in the file is checked. Save it again as UTF-8.",
	Bad:     "word = caf\xe9",
	Good:    "word = cafe",
})
