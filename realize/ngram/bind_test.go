package ngram

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/scoring"
)

func randomAtoms(random *rand.Rand, m naiveModel) []string {
	words := append(pick(random, m.words, 1+random.IntN(2*len(m.words))), "stranger")
	atoms := make([]string, 1+random.IntN(2*len(words)))
	for i := range atoms {
		atoms[i] = strings.Join(pick(random, words, max(1, random.IntN(4))), " ")
	}
	slices.Sort(atoms)
	return slices.Compact(atoms)
}

func within(o scoring.Range, log10 float64) bool { return o.Least <= log10 && log10 <= o.Most }

func TestScorersFollowTheBackoffRule(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		naive := randomModel(random)
		m := must(parse(binaryOf(must(parse(naive.arpa())))))
		for mode := range 4 {
			request := scoring.Request{Atoms: randomAtoms(random, naive), Fragment: mode&1 != 0, Itemized: mode&2 != 0}
			s := m.Bind(request)
			for range 25 {
				var history, text []string
				if !request.Fragment {
					history = []string{beginWord}
				}
				state, got, want := s.Start(), 0.0, 0.0
				for range random.IntN(10) {
					atom := random.IntN(len(request.Atoms))
					next := s.Next(state, atom, nil)[0]
					state, got, want = next.To, got+next.Log10, want+naive.read(&history, request.Atoms[atom])
					text = append(text, request.Atoms[atom])
					if request.Itemized && !near(got, want) {
						t.Fatalf("seed %d, mode %d: the prefix %q scores %v, want %v", seed, mode, text, got, want)
					}
				}
				if !request.Fragment && naive.has(endWord) {
					want += naive.read(&history, endWord)
				}
				if got += s.End(state); !near(got, want) {
					t.Fatalf("seed %d, mode %d: %q scores %v, want %v", seed, mode, text, got, want)
				}
				if got := m.Score(strings.Join(text, " ")); !request.Fragment && !near(got, want) {
					t.Fatalf("seed %d: Score(%q) = %v, want %v", seed, text, got, want)
				}
			}
		}
	}
}

// explore visits every transition, relying on states being numbered without gaps, and counts the states.
func explore(s scoring.Scorer, atoms int, visit func(from scoring.State, atom int, next scoring.Transition)) int {
	var transitions []scoring.Transition
	last := s.Start()
	for from := scoring.State(0); from <= last; from++ {
		for atom := range atoms {
			transitions = s.Next(from, atom, transitions[:0])
			last = max(last, transitions[0].To)
			visit(from, atom, transitions[0])
		}
	}
	return int(last) + 1
}

func TestRangesBoundEveryTransition(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 2))
		naive := randomModel(random)
		m := must(parse(naive.arpa()))
		if seed%2 == 1 {
			m = must(m.Quantize(3))
		}
		for mode := range 4 {
			atoms := randomAtoms(random, naive)
			s := m.Bind(scoring.Request{Atoms: atoms, Fragment: mode&1 != 0, Itemized: mode&2 != 0})
			explore(s, len(atoms), func(from scoring.State, atom int, next scoring.Transition) {
				if !within(s.Range(atom), next.Log10) {
					t.Fatalf("seed %d, mode %d: %q scores %v, outside %v", seed, mode, atoms[atom], next.Log10, s.Range(atom))
				}
				if !within(s.EndRange(), s.End(from)) {
					t.Fatalf("seed %d, mode %d: the end scores %v, outside %v", seed, mode, s.End(from), s.EndRange())
				}
			})
		}
	}
}

func TestStatesKeepOnlyWhatMattersToTheAtoms(t *testing.T) {
	m := must(parse(fixture("small.arpa")))
	for _, c := range []struct {
		request scoring.Request
		want    int
	}{
		// <s> and the empty context.
		{scoring.Request{Atoms: []string{"the", "Rome"}}, 2},
		// Also "the" and "<s> the", whose back-offs are still to pay.
		{scoring.Request{Atoms: []string{"the", "Rome"}, Itemized: true}, 4},
		{scoring.Request{Atoms: []string{"the", "Rome"}, Fragment: true}, 2},
		// <s>, "cat", and "didn't", which </s> can follow.
		{scoring.Request{Atoms: []string{"cat", "didn't"}}, 3},
	} {
		if got := explore(m.Bind(c.request), 2, func(scoring.State, int, scoring.Transition) {}); got != c.want {
			t.Errorf("%+v has %d states, want %d", c.request, got, c.want)
		}
	}
}

func TestTypicalIsTheUnigramScore(t *testing.T) {
	s := must(parse(fixture("small.arpa"))).Bind(scoring.Request{Atoms: []string{"the cat"}})
	if atom, end := s.Range(0).Typical, s.EndRange().Typical; atom != -2.75 || end != -1 {
		t.Errorf("got %v and %v, want -2.75 and -1", atom, end)
	}
}
