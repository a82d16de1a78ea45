package lint

import (
	"strings"

	"github.com/widl-lang/widl/internal/text/display"
)

var _ = register(Rule{
	Name:    "unused-private",
	Level:   Warning,
	Summary: "A private name is never used.",
	Reason: "No other file can use a name that starts with `_`, so this one is dead, or a reference to it was " +
		"forgotten. An `expect` line counts as a use.",
	Fix: "Safe: removes it, with the comment right above it. There is no fix while the file has an undefined name, " +
		"which may have meant this one.",
	Bad: `_drink = or(tea, coffee)
offer = have some tea`,
	Good: `_drink = or(tea, coffee)
offer = have some $_drink`,

	unused: checkUnusedPrivate,
})

func checkUnusedPrivate(p *pass) {
	if p.Name != nil && strings.HasPrefix(p.Name.Text, "_") && p.file.Lookup(p.Name.Text) == p.Definition {
		name := display.Quote(p.Name.Text)
		p.report(p.Name.Span, "%s is private to this file, and is never used", name).fix(true, "Remove "+name, p.removal()...)
	}
}
