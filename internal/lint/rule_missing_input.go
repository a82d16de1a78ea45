package lint

var _ = register(Rule{
	Name:    "missing-input",
	Level:   Error,
	Fatal:   true,
	Summary: "A required input has no value.",
	Reason: "An example is never a default, so a use must give every input that has no `?`. Only an `expect` line may leave " +
		"one out. `null` and a blank text count as no value.",
	Fix: "Unsafe: adds the arguments, from names in scope or else from the examples; or marks the input as optional.",
	Bad: `greet[name: "Ana"] = hello $name
welcome[name: "Bo"] = $greet and welcome $name`,
	Good: `greet[name: "Ana"] = hello $name
welcome[name: "Bo"] = $greet[$name] and welcome`,
})
