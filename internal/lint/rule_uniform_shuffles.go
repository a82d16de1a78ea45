package lint

import (
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "uniform-shuffles",
	Level:   Hint,
	Summary: "Uniform shuffles lose mass.",
	Reason: "As in the thesis, `uniform` divides the weight among the shuffles of all the arguments' derivations, and " +
		"each is then multiplied by its arguments' own probabilities. Where those are below 1, the shuffles " +
		"together get less than was written. `proportional` gives them all of it.",
	Fix:  "Unsafe: writes `proportional`, if the distribution is in the same file.",
	Bad:  "news = interleave{perms -> 0.9, shuffles -> 0.1}(the rain, or(fell, stopped))",
	Good: "news = interleave{perms -> 0.9, shuffles -> proportional 0.1}(the rain, or(fell, stopped))",

	operator: checkUniformShuffles,
})

func checkUniformShuffles(p *pass, o operator) {
	entry := p.weighted(o, parser.Shuffles)
	if entry == nil || entry.Function != nil && entry.Function.Text != "uniform" || o.expr.Empty() || !canShuffle(o) || !slices.ContainsFunc(o.expr.Args, varies) {
		return
	}
	edit := parser.Edit{Span: parser.Span{Start: entry.Weights[0].Start, End: entry.Weights[0].Start}, Text: "proportional "}
	if entry.Function != nil {
		edit = parser.Edit{Span: entry.Function.Span, Text: "proportional"}
	}
	p.reportEntry(o, entry, "uniform shuffles get less than their weight here, since an argument has several derivations; `proportional` ones get all of it").
		fix(false, "Make the shuffles proportional", edit)
}

// varies reports whether an expression has several derivations. It counts them only as a last resort.
func varies(e *analysis.Expr) bool {
	switch e.Kind {
	case analysis.Choice:
		var offered *analysis.Expr
		for i, arg := range e.Args {
			if !arg.Empty() && !slices.Contains(e.Weights[i], 0) {
				if offered != nil {
					return true
				}
				offered = arg
			}
		}
		return offered != nil && varies(offered)
	case analysis.Interleave:
		return e.Metrics().Size.BitLen() > 1
	}
	return slices.ContainsFunc(e.Args, varies)
}
