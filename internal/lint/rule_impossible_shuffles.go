package lint

import (
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "impossible-shuffles",
	Level:   Warning,
	Summary: "Shuffles are given weight where none can occur.",
	Reason: "A shuffle breaks into an argument of two units or more. Where every argument is one word or a lock there " +
		"is none, and the weight is lost. Give it to the permutations, or take out a lock.",
	Bad:  "news = interleave{perms -> 0.9, shuffles -> 0.1}(lock(the rain), stopped)",
	Good: "news = interleave{perms -> 1}(lock(the rain), stopped)",

	operator: checkImpossibleShuffles,
})

func checkImpossibleShuffles(p *pass, o operator) {
	entry := p.weighted(o, parser.Shuffles)
	if entry != nil && !canShuffle(o) && !slices.ContainsFunc(o.expr.Args, (*analysis.Expr).Empty) {
		p.reportEntry(o, entry, "no shuffle can occur here, since no argument can be broken into by another, so the weight of `shuffles` is lost")
	}
}
