package lint

import (
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "no-derivation",
	Level:   Warning,
	Summary: "An expression has no derivation.",
	Reason: "Every way through it has probability 0, so it has no realization, and nor has anything that must pass " +
		"through it. The operator that causes this is reported.",
	Bad:  "news = interleave{shuffles -> 1}(today, rain)",
	Good: "news = interleave{perms -> 1}(today, rain)",

	operator: checkNoDerivation,
})

func checkNoDerivation(p *pass, o operator) {
	switch {
	case !o.expr.Empty():
	case o.Kind == parser.Or && slices.ContainsFunc(o.expr.Args, func(arg *analysis.Expr) bool { return !arg.Empty() }):
		p.report(o.Keyword, "this `or` has no derivation: no choice that can occur has any weight")
	case o.Kind == parser.Interleave && !slices.ContainsFunc(o.expr.Args, (*analysis.Expr).Empty):
		p.report(o.Keyword, "this `interleave` has no derivation: no order that can occur has any weight")
	}
}
