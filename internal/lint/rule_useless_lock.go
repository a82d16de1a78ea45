package lint

import (
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "useless-lock",
	Level:   Hint,
	Summary: "A lock keeps nothing out.",
	Reason: "Nothing can come between the words of one unit, or of what another lock already holds, or of an unnamed " +
		"expression outside any `interleave`. A lock around a reference is left alone, since what it names may " +
		"grow.",
	Fix:  "Removes the lock. Safe unless that changes the number of phrases, which a score can count.",
	Bad:  "news = interleave(lock(rain), fell)",
	Good: "news = interleave(rain, fell)",

	operator: checkUselessLock,
})

func checkUselessLock(p *pass, o operator) {
	if o.Kind != parser.Lock {
		return
	}
	var reason string
	samePhrases := false
	switch arg := o.expr.Args[0]; {
	case o.within != nil && o.within.Kind == parser.Lock:
		reason, samePhrases = "the lock around it already keeps these words together", true
	case isChoiceOf(arg, analysis.Atom, analysis.Epsilon):
		// A lock counts as a phrase even when it holds only eps.
		reason, samePhrases = "it holds a single unit, which nothing can break into", isChoiceOf(arg, analysis.Atom)
	case o.within == nil && p.Name == nil:
		reason = "it is in no `interleave`"
	default:
		return
	}
	p.report(o.Keyword, "this lock keeps nothing out: %s", reason).fix(samePhrases, "Remove the lock", p.unwrap(o)...)
}

// isChoiceOf reports whether an expression holds only choices and some kinds of leaf.
func isChoiceOf(e *analysis.Expr, leaves ...analysis.Kind) bool {
	if e.Kind != analysis.Choice {
		return slices.Contains(leaves, e.Kind)
	}
	return !slices.ContainsFunc(e.Args, func(arg *analysis.Expr) bool { return !isChoiceOf(arg, leaves...) })
}
