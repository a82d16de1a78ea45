package search_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/scoring"
)

// An automaton is a random model over words. With more than one arc for a word, its states are hidden.
type automaton struct {
	arcs []map[string][]scoring.Transition
	ends []float64
}

func randomAutomaton(rng *rand.Rand, words []string, mostArcs int) *automaton {
	states := 1 + rng.IntN(6)
	score := func() float64 { return 0.5 - 4*rng.Float64() }
	a := &automaton{}
	for range states {
		row := map[string][]scoring.Transition{}
		for _, word := range words {
			for _, to := range rng.Perm(states)[:1+rng.IntN(min(states, mostArcs))] {
				row[word] = append(row[word], scoring.Transition{To: scoring.State(to), Log10: score()})
			}
		}
		a.arcs, a.ends = append(a.arcs, row), append(a.ends, score())
	}
	return a
}

func (a *automaton) read(from scoring.State, text string) map[scoring.State]float64 {
	here := map[scoring.State]float64{from: 0}
	for word := range strings.FieldsSeq(text) {
		next := map[scoring.State]float64{}
		for state, sofar := range here {
			for _, way := range a.arcs[state][word] {
				if known, seen := next[way.To]; !seen || sofar+way.Log10 > known {
					next[way.To] = sofar + way.Log10
				}
			}
		}
		here = next
	}
	return here
}

func (a *automaton) Score(text string) float64 {
	best := math.Inf(-1)
	for state, score := range a.read(0, text) {
		best = max(best, score+a.ends[state])
	}
	return best
}

func (a *automaton) Bind(request scoring.Request) scoring.Scorer {
	return boundAutomaton{a, request.Atoms}
}

type boundAutomaton struct {
	*automaton
	atoms []string
}

func (boundAutomaton) Bytes() int                        { return 0 }
func (boundAutomaton) Start() scoring.State              { return 0 }
func (b boundAutomaton) End(state scoring.State) float64 { return b.ends[state] }

func (b boundAutomaton) Next(from scoring.State, atom int, into []scoring.Transition) []scoring.Transition {
	reached := b.read(from, b.atoms[atom])
	for _, to := range slices.Sorted(maps.Keys(reached)) {
		into = append(into, scoring.Transition{To: to, Log10: reached[to]})
	}
	return into
}

func (b boundAutomaton) Range(atom int) scoring.Range {
	var scores []float64
	for state := range b.arcs {
		scores = slices.AppendSeq(scores, maps.Values(b.read(scoring.State(state), b.atoms[atom])))
	}
	return rangeOf(scores)
}

func (b boundAutomaton) EndRange() scoring.Range { return rangeOf(b.ends) }

func rangeOf(scores []float64) scoring.Range {
	least, most := slices.Min(scores), slices.Max(scores)
	return scoring.Range{Least: least, Typical: (least + most) / 2, Most: most}
}
