package lint

var _ = register(Rule{
	Name:    "unknown-input",
	Level:   Error,
	Fatal:   true,
	Summary: "An argument, a field or the head of a form names no input.",
	Reason:  "The name may be misspelled. Records have the fields of their example, and `if`, `case`, `each` and `form` read values, not definitions.",
	Fix:     "Unsafe: changes it to the nearest name, or removes the argument.",
	Bad: `greet[name: "Ana"] = hello $name
welcome = $greet[namme: "Bo"]`,
	Good: `greet[name: "Ana"] = hello $name
welcome = $greet[name: "Bo"]`,
})
