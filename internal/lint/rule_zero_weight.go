package lint

import (
	"slices"

	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "zero-weight",
	Level:   Warning,
	Summary: "A weight of 0 rules out a choice.",
	Reason: "What has probability 0 is never counted, sampled or realized, and a 0 in one column removes it from all. " +
		"Take the choice out, or give it a small weight. An order with 0 in every column is not reported, since " +
		"that is how one is forbidden.",
	Bad:  "drink = or(tea -> 1, coffee -> 0)",
	Good: "drink = or(tea -> 0.99, coffee -> 0.01)",

	declaration: checkZeroWeights,
})

func checkZeroWeights(p *pass) {
	parser.Walk(p.Body, func(node parser.Node) bool {
		switch node := node.(type) {
		case *parser.Operator:
			for _, argument := range node.Arguments {
				p.reportZero(argument.Weights, true)
			}
		case *parser.Distribution:
			// Only a distribution of choices has an entry for a lone 1.
			ofChoices := slices.ContainsFunc(node.Entries, func(entry *parser.Entry) bool { return slices.Equal(entry.Indices, []string{"1"}) })
			for _, entry := range node.Entries {
				p.reportZero(entry.Weights, ofChoices && entry.Kind == parser.Listed)
			}
		}
		return true
	})
}

func (p *pass) reportZero(weights []parser.Number, isChoice bool) {
	switch zero := slices.IndexFunc(weights, isZero); {
	case zero < 0:
	case slices.ContainsFunc(weights, func(number parser.Number) bool { return !isZero(number) }):
		p.report(weights[zero].Span, "a 0 in one column rules this out in all of them")
	case isChoice:
		p.report(weights[zero].Span, "with a weight of 0, this choice is never taken")
	}
}
