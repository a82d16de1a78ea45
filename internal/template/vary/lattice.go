package vary

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize"
)

var errTooLarge = errors.New("the expression is too large to unfold")

// mostArcs takes about 100 MB.
const mostArcs = 2_000_000

// A lattice is an expression's acceptor composed with its n-gram models. It has a path for each derivation, from state 0 to a state
// with no arcs.
type lattice struct {
	words []string
	arcs  [][]arc
	// rest has the total weight of the paths from each state, and paths counts those from the start.
	rest  []float64
	paths float64
}

// An arc with no word has -1.
type arc struct {
	to, word int32
	log      float64
}

func logAdd(a, b float64) float64 {
	if a, b = max(a, b), min(a, b); math.IsInf(b, -1) {
		return a
	}
	return a + math.Log1p(math.Exp(b-a))
}

func newLattice(ctx context.Context, expr *analysis.Expr, models []realize.WeightedModel, options Options) (*lattice, error) {
	acceptor, err := realize.Unfold(ctx, expr, mostArcs/2, options.Options)
	if err != nil {
		return nil, errors.Join(ctx.Err(), errTooLarge)
	}
	l, ids, states := &lattice{}, map[string]int32{"": -1}, acceptor.Final+1
	for _, a := range acceptor.Arcs {
		if _, known := ids[a.Word]; !known {
			ids[a.Word], l.words = int32(len(l.words)), append(l.words, a.Word)
		}
		states = max(states, a.To+1)
	}
	l.arcs = make([][]arc, states)
	for _, a := range acceptor.Arcs {
		l.arcs[a.From] = append(l.arcs[a.From], arc{int32(a.To), ids[a.Word], options.tempered(a.Score)})
	}
	for _, m := range models {
		scorer := m.Model.Bind(scoring.Request{Atoms: l.words, Fragment: options.Fragment})
		if err := l.compose(ctx, scorer, options.tempered(m.Weight)); err != nil {
			return nil, err
		}
	}
	l.sum()
	return l, nil
}

// compose takes a scorer that reads each word in one way.
func (l *lattice) compose(ctx context.Context, scorer scoring.Scorer, weight float64) error {
	type pair struct {
		state   int32
		context scoring.State
	}
	// State 1 is the final one.
	pairs, ids, composed, count := []pair{{0, scorer.Start()}, {}}, map[pair]int32{}, [][]arc{}, 0
	var ways []scoring.Transition
	for id := 0; id < len(pairs); id++ {
		from, out := pairs[id], []arc(nil)
		if id == 1 {
			composed = append(composed, nil)
			continue
		} else if len(l.arcs[from.state]) == 0 {
			out = []arc{{1, -1, weight * scorer.End(from.context)}}
		}
		for _, a := range l.arcs[from.state] {
			to := pair{a.to, from.context}
			if a.word >= 0 {
				ways = scorer.Next(from.context, int(a.word), ways[:0])
				to.context, a.log = ways[0].To, a.log+weight*ways[0].Log10
			}
			if ids[to] == 0 {
				ids[to], pairs = int32(len(pairs)), append(pairs, to)
			}
			out = append(out, arc{ids[to], a.word, a.log})
		}
		if composed, count = append(composed, out), count+len(out); count > mostArcs {
			return errTooLarge
		} else if id%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	l.arcs = composed
	return nil
}

// sum fills rest and paths, taking the states in reverse topological order.
func (l *lattice) sum() {
	waiting := make([]int32, len(l.arcs))
	for _, out := range l.arcs {
		for _, a := range out {
			waiting[a.to]++
		}
	}
	order := []int32{0}
	for i := 0; i < len(order); i++ {
		for _, a := range l.arcs[order[i]] {
			if waiting[a.to]--; waiting[a.to] == 0 {
				order = append(order, a.to)
			}
		}
	}
	paths := make([]float64, len(l.arcs))
	l.rest = make([]float64, len(l.arcs))
	for _, state := range slices.Backward(order) {
		if l.rest[state] = math.Inf(-1); len(l.arcs[state]) == 0 {
			l.rest[state], paths[state] = 0, 1
		}
		for _, a := range l.arcs[state] {
			l.rest[state], paths[state] = logAdd(l.rest[state], a.log+l.rest[a.to]), paths[state]+paths[a.to]
		}
	}
	l.paths = paths[0]
}

// A prefix is the start of some paths that were drawn already (Shi, Bieber and Sutton 2020).
type prefix struct {
	// longer is indexed by the next arc.
	longer map[int]*prefix
	// left is the weight of the ways on that were not drawn.
	left float64
}

func (l *lattice) onward(p *prefix, state int32) func(int) float64 {
	return func(i int) float64 {
		a := l.arcs[state][i]
		if next := p.longer[i]; next != nil {
			return a.log + next.left
		}
		return a.log + l.rest[a.to]
	}
}

// draw gives the text of a path that is not among those drawn, and adds it to them.
func (l *lattice) draw(rng *rand.Rand, drawn *prefix) (text string, found bool) {
	var words []string
	prefixes, states := []*prefix{drawn}, []int32{0}
	for p, state := drawn, int32(0); len(l.arcs[state]) > 0; {
		i := pick(rng, len(l.arcs[state]), l.onward(p, state))
		if i < 0 {
			return "", false
		} else if p.longer == nil {
			p.longer = map[int]*prefix{}
		}
		if p.longer[i] == nil {
			p.longer[i] = &prefix{}
		}
		a := l.arcs[state][i]
		if p, state = p.longer[i], a.to; a.word >= 0 {
			words = append(words, l.words[a.word])
		}
		prefixes, states = append(prefixes, p), append(states, state)
	}
	for at, p := range slices.Backward(prefixes) {
		onward := l.onward(p, states[at])
		p.left = math.Inf(-1)
		for i := range l.arcs[states[at]] {
			p.left = logAdd(p.left, onward(i))
		}
	}
	return strings.Join(words, " "), true
}

// texts has one for each path.
func (l *lattice) texts() (all []weightedText) {
	var extend func(state int32, words []string, log float64)
	extend = func(state int32, words []string, log float64) {
		if len(l.arcs[state]) == 0 {
			all = append(all, weightedText{strings.Join(words, " "), log})
		}
		for _, a := range l.arcs[state] {
			if a.word < 0 {
				extend(a.to, words, log+a.log)
			} else {
				extend(a.to, append(words, l.words[a.word]), log+a.log)
			}
		}
	}
	extend(0, nil, 0)
	return all
}
