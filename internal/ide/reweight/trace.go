package reweight

import (
	"context"
	"math"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/realize"
)

// uses counts how often a derivation takes each entry of a distribution.
type uses map[*entry]int

// trace finds the entries behind a text's best derivation. Weights leave an expression's shape alone, so a
// draft's paths hold in the original. Only the wanted text makes distributions known: no other is changed.
func (p *problem) trace(ctx context.Context, draft *analysis.Expr, text string, wanted bool) (uses, error) {
	paths, err := realize.Trace(ctx, draft, text, p.Options)
	if err != nil {
		return nil, err
	}

	t := tracer{p, wanted, uses{}}
	t.walk(locate.SiteOf(p.File, p.Target), paths)
	return t.uses, nil
}

type tracer struct {
	*problem
	wanted bool
	uses   uses
}

// walk takes the way down to each atom that a site gives, in the order of the text.
func (t *tracer) walk(site locate.Site, atoms [][]int) {
	if len(site.Args) == 0 {
		return
	}
	within := map[int][][]int{}
	// order lists the argument of each run of atoms, so a shuffle has one twice.
	var order []int
	for i, atom := range atoms {
		argument := atom[0]
		if i == 0 || argument != order[len(order)-1] {
			order = append(order, argument)
		}
		within[argument] = append(within[argument], atom[1:])
	}
	if site.Kind == analysis.Choice {
		chosen, _ := t.bestWordless(site.Expr)
		if len(order) > 0 {
			chosen = order[0]
		}
		if d := t.distributionAt(site, t.wanted); d != nil {
			t.take(d.choice(site, chosen))
		}
		t.walk(site.Argument(chosen), within[chosen])
		return
	}
	if site.Kind == analysis.Interleave {
		if d := t.distributionAt(site, t.wanted); d != nil {
			t.take(d.merge(site, order, len(order) > len(within), t.wanted))
		}
	}
	for i := range site.Args {
		t.walk(site.Argument(i), within[i])
	}
}

func (t *tracer) take(e *entry) {
	if e == nil {
		return
	}
	if t.uses[e]++; t.wanted && t.uses[e] == 1 {
		t.raisable = append(t.raisable, e)
	}
}

// bestWordless gives the log10 weight of an expression's best derivation with no words, which a trace does not
// show, and for a choice the argument that it takes.
func (p *problem) bestWordless(e *analysis.Expr) (argument int, log10 float64) {
	if known, ok := p.wordless[e]; ok {
		return known.argument, known.log10
	}
	weights := make([]float64, len(e.Args))
	for i, arg := range e.Args {
		_, weights[i] = p.bestWordless(arg)
		if log10 += weights[i]; e.Kind == analysis.Choice {
			weights[i] += math.Log10(slices.Min(e.Weights[i]))
		}
	}
	switch e.Kind {
	case analysis.Atom:
		return 0, math.Inf(-1)
	case analysis.Choice:
		log10 = slices.Max(weights)
		argument = slices.Index(weights, log10)
	}
	p.wordless[e] = wordless{argument, log10}
	return argument, log10
}

type wordless struct {
	argument int
	log10    float64
}
