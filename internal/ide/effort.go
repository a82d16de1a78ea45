package ide

import (
	"math"

	"github.com/widl-lang/widl/analysis"
)

// An Effort is a rough forecast of what it takes to prove an expression's best texts.
type Effort string

// The efforts.
const (
	LowEffort      Effort = "low"
	ModerateEffort Effort = "moderate"
	HighEffort     Effort = "high"
	VeryHighEffort Effort = "very high"
)

// effortOf goes by the number of cuts, which is 2^n for a bag of n words. The borders are set by the
// shapes in docs/speed.md.
func effortOf(e *analysis.Expr) Effort {
	estimate := cutEstimates{}.of(e)
	switch bits := math.Log2(max(estimate.open, estimate.locked)); {
	case bits <= 12:
		return LowEffort
	case bits <= 16, bits <= 25 && !estimate.penalized:
		return ModerateEffort
	case bits <= 40:
		return HighEffort
	}
	return VeryHighEffort
}

type cutEstimate struct {
	// open counts the cuts that multiply with those of other arguments of an interleave, and locked the
	// most within any lock, which do not.
	open, locked float64
	// penalized says that there is a movement penalty, of which the search's bound sees little.
	penalized bool
}

type cutEstimates map[*analysis.Expr]cutEstimate

func (known cutEstimates) of(e *analysis.Expr) cutEstimate {
	if len(e.Args) == 0 {
		return cutEstimate{open: 1}
	}
	if estimate, found := known[e]; found {
		return estimate
	}
	whole := cutEstimate{penalized: e.Merges().Penalized}
	for _, arg := range e.Args {
		part := known.of(arg)
		whole.locked, whole.penalized = max(whole.locked, part.locked), whole.penalized || part.penalized
		switch e.Kind {
		case analysis.Interleave:
			whole.open = (whole.open+1)*(part.open+1) - 1
		case analysis.Sequence:
			whole.open += part.open
		case analysis.Lock:
			whole.open, whole.locked = 1, max(whole.locked, part.open)
		default:
			whole.open = max(whole.open, part.open)
		}
	}
	known[e] = whole
	return whole
}
