package ordering

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize"
)

// Greedy is the thesis's baseline (Lapata 2003): it always takes the sentence that scores best after the last,
// with no thought for those that remain. The order is spelled in labels.
func (b *Bag) Greedy(model realize.Model) string {
	left := slices.Clone(b.held)
	scorer := model.Bind(scoring.Request{Atoms: b.atoms, Itemized: true})
	var labels []string
	for state := scorer.Start(); len(left) > 0; {
		best, place := scoring.Transition{Log10: math.Inf(-1)}, 0
		for i, atom := range left {
			for _, way := range scorer.Next(state, atom, nil) {
				if way.Log10 > best.Log10 {
					best, place = way, i
				}
			}
		}
		labels, state = append(labels, strconv.Itoa(left[place])), best.To
		left = slices.Delete(left, place, place+1)
	}
	return strings.Join(labels, " ")
}
