package lint

var undefinedName = register(Rule{
	Name:    "undefined-name",
	Level:   Error,
	Fatal:   true,
	Summary: "A reference names nothing that is declared.",
	Reason:  "The name may be misspelled, or lack the name of its import. The message offers the nearest one.",
	Fix:     "Unsafe: changes it to the nearest name.",
	Bad: `drink = or(tea, coffee)
offer = have some $drimk`,
	Good: `drink = or(tea, coffee)
offer = have some $drink`,
})
