package reweight

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

const (
	// wantedLead is the score by which the text must win: about 2%.
	wantedLead = 0.01
	// mostRise keeps every weight above the least that can be written.
	mostRise = 120.0
	// foreignCost steers changes away from imported files, which others may use.
	foreignCost = 1.0
)

// odds holds the log10 factor by which each entry rises against the others of its distribution.
type odds map[*entry]float64

func (o odds) with(e *entry, rise float64) odds {
	next := odds{e: rise}
	for other, value := range o {
		if other != e {
			next[other] = value
		}
	}
	return next
}

func (o odds) edits() map[*analysis.File][]parser.Edit {
	edits, done := map[*analysis.File][]parser.Edit{}, map[*distribution]bool{}
	for e := range o {
		if d := e.of; !done[d] {
			edits[d.file], done[d] = append(edits[d.file], d.edits(o)...), true
		}
	}
	return edits
}

func (o odds) summary() string {
	var rises []string
	for e := range o {
		name := e.name
		if name == "" && e.kind == parser.Listed {
			name = "the order `" + e.key() + "`"
		}
		after := e.of.spell(o)[slices.Index(e.of.entries, e)][0]
		before := fmt.Sprintf("%.2g", e.weights[0])
		if e.numbers != nil && e.kind == parser.Listed {
			before = e.of.declaration.Source(e.numbers[0].Span)
		}
		rises = append(rises, fmt.Sprintf("%s from %s to %s", cmp.Or(name, "`"+e.key()+"`"), before, after))
	}
	return strings.Join(slices.Sorted(slices.Values(rises)), ", ")
}

// A problem holds what the searches have shown so far.
type problem struct {
	Request
	distributions map[place]*distribution
	wordless      map[*analysis.Expr]wordless
	// own is what the wanted text takes, and raisable the same entries in the order of the source.
	own         uses
	raisable    []*entry
	constraints []constraint
	// unweighted says that the wanted text takes a choice or an order that expansion made.
	unweighted bool
}

func newProblem(r Request) *problem {
	return &problem{Request: r, distributions: map[place]*distribution{}, wordless: map[*analysis.Expr]wordless{}}
}

// A constraint says that the wanted text must beat a rival.
type constraint struct {
	rival string
	// surplus is how much more often the wanted text takes each entry.
	surplus uses
	// base is its lead with no rise.
	base float64
}

// constrain takes the lead that a search measured under some rises.
func (p *problem) constrain(rival string, theirs uses, lead float64, rises odds) {
	c := constraint{rival: rival, surplus: maps.Clone(p.own)}
	for e, count := range theirs {
		if c.surplus[e] -= count; c.surplus[e] == 0 {
			delete(c.surplus, e)
		}
	}
	c.base = lead - p.lead(c, rises)
	p.constraints = append(p.constraints, c)
}

func (p *problem) lead(c constraint, rises odds) float64 {
	lead := c.base
	for e, count := range c.surplus {
		for column := range p.Target.Expr.Columns() {
			lead += float64(count) * p.columnWeight(column) * (rises[e] - e.of.logSum(rises, min(column, len(e.weights)-1)))
		}
	}
	return lead
}

func (p *problem) columnWeight(column int) float64 {
	if column < len(p.Options.Columns) {
		return p.Options.Columns[column]
	}
	return 1
}

func (p *problem) meets(c constraint, rises odds) bool { return p.lead(c, rises) >= wantedLead }

func (p *problem) unmet(rises odds) []constraint {
	return slices.DeleteFunc(slices.Clone(p.constraints), func(c constraint) bool { return p.meets(c, rises) })
}

// solve meets the worst constraint at the least cost until all are met, and then takes back what it can.
func (p *problem) solve(ctx context.Context) (odds, error) {
	rises := odds{}
	for steps := 0; ctx.Err() == nil; steps++ {
		unmet := p.unmet(rises)
		if len(unmet) == 0 {
			return p.shrink(rises), nil
		}
		worst := slices.MinFunc(unmet, func(a, b constraint) int { return cmp.Compare(p.lead(a, rises), p.lead(b, rises)) })
		next := p.cheapestRise(worst, rises, unmet)
		if next == nil || steps > 10*len(p.constraints) {
			return nil, p.obstacle(worst)
		}
		rises = next
	}
	return nil, ctx.Err()
}

// cheapestRise meets a constraint with one entry if it can, and else with all that help. It is nil if none do.
func (p *problem) cheapestRise(c constraint, rises odds, unmet []constraint) (best odds) {
	var bestCost float64
	helpful := slices.DeleteFunc(slices.Clone(p.raisable), func(e *entry) bool { return c.surplus[e] <= 0 })
	for _, e := range helpful {
		rise, enough := least(rises[e], mostRise, func(rise float64) bool { return p.meets(c, rises.with(e, rise)) })
		if !enough {
			continue
		}
		next := rises.with(e, rise)
		cost := (rise - rises[e]) / float64(max(len(unmet)-len(p.unmet(next)), 1))
		if rises[e] == 0 && e.of.file != p.File {
			cost += foreignCost
		}
		// Of equal steps, one that changes no further operator is better.
		if rises[e] > 0 {
			cost -= wantedLead
		}
		if best == nil || cost < bestCost-wantedLead/10 {
			best, bestCost = next, cost
		}
	}
	if best != nil {
		return best
	}
	together := func(step float64) odds {
		next := maps.Clone(rises)
		for _, e := range helpful {
			next[e] = min(next[e]+step, mostRise)
		}
		return next
	}
	if step, enough := least(0, mostRise, func(step float64) bool { return p.meets(c, together(step)) }); enough {
		return together(step)
	}
	return nil
}

func (p *problem) shrink(rises odds) odds {
	for _, e := range p.raisable {
		if rises[e] == 0 {
			continue
		}
		if rises[e], _ = least(0, rises[e], func(rise float64) bool { return len(p.unmet(rises.with(e, rise))) == 0 }); rises[e] == 0 {
			delete(rises, e)
		}
	}
	return rises
}

// least bisects for the least value in a range that is enough. It is false if even the highest is not.
func least(low, high float64, enough func(float64) bool) (value float64, found bool) {
	if enough(low) {
		return low, true
	}
	for found = enough(high); found && high-low > 1e-4; {
		if middle := (low + high) / 2; enough(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return high, found
}

// obstacle says why a constraint cannot be met.
func (p *problem) obstacle(c constraint) error {
	weight := 0.0
	for column := range p.Target.Expr.Columns() {
		weight += p.columnWeight(column)
	}
	shuffled := slices.ContainsFunc(p.raisable, func(e *entry) bool { return e.kind == parser.Shuffles })
	switch {
	case weight <= 0:
		return errors.New("no weights can, since the setting weights.columns gives them no say in its favour")
	case len(c.surplus) == 0 && p.unweighted:
		return fmt.Errorf("it differs from `%s` in a choice or an order that a template makes from its values, as `each` and `list` do, and those have no weights that can be raised here", c.rival)
	case len(c.surplus) == 0 && shuffled:
		return fmt.Errorf("no weights can put it above `%s`: both break into an argument of an `interleave`, and all such shuffles share one weight. A `lock` can rule the other out", c.rival)
	case len(c.surplus) == 0:
		return fmt.Errorf("no weights can put it above `%s`: both make the same choices, in different places. Every use of a name shares its weights, so inline one of them", c.rival)
	}
	return fmt.Errorf("no weights were found that put it above `%s` and the other sentences at once. Every use of a name shares its weights, so inline one of them", c.rival)
}
