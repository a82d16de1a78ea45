package lint

import (
	"strings"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "unused-distribution",
	Level:   Hint,
	Summary: "A distribution is not used in its own file.",
	Reason: "An operator may lack the braces that were meant to name it. Other files can import it, which is why this " +
		"is only a hint, and why a file that holds no expression is left alone.",
	Fix: "Unsafe, since another file may use it: removes it, with the comment right above it.",
	Bad: `taste = {1 -> 0.7, 2 -> 0.3}
drink = or(tea, coffee)`,
	Good: `taste = {1 -> 0.7, 2 -> 0.3}
drink = or{taste}(tea, coffee)`,

	unused: checkUnusedDistribution,
})

func checkUnusedDistribution(p *pass) {
	_, ok := p.Body.(*parser.Distribution)
	if ok && !strings.HasPrefix(p.Name.Text, "_") && p.file.Lookup(p.Name.Text) == p.Definition && p.hasExpression() {
		name := display.Quote(p.Name.Text)
		p.report(p.Name.Span, "no operator in this file uses %s", name).fix(false, "Remove "+name, p.removal()...)
	}
}
