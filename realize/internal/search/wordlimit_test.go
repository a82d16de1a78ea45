package search_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/search"
)

// limitWords sets a limit near the length of one of the problem's texts, and gives the texts that it bars.
func (p *problem) limitWords() (barred []string) {
	texts := slices.Sorted(maps.Keys(p.scores))
	p.options.MaxWords = 1
	if len(texts) > 0 {
		p.options.MaxWords = max(1, len(strings.Fields(texts[p.rng.IntN(len(texts))]))-p.rng.IntN(2))
	}
	for _, text := range texts {
		if len(strings.Fields(text)) > p.options.MaxWords {
			barred = append(barred, text)
			delete(p.scores, text)
		}
	}
	p.ranking = slices.Sorted(maps.Values(p.scores))
	slices.Reverse(p.ranking)
	p.ranking = p.ranking[:min(len(p.ranking), p.options.K)]
	return barred
}

func TestAWordLimitAgreesWithEnumeration(t *testing.T) {
	binding := 0
	eachProblem(t, func(p *problem) {
		barred := p.limitWords()
		if len(barred) > 0 && len(p.ranking) > 0 {
			binding++
		}
		for how, result := range p.exactResults(t) {
			if p.checkHonest(t, how, result); !result.Optimal {
				t.Errorf("%s, by %s: not proved", p.name, how)
			}
			for _, r := range result.Realizations {
				if !mustScore(t, p.expr, r.Text, p.options).Accepted {
					t.Errorf("%s: %q is found but not accepted", p.name, r.Text)
				}
			}
		}
		for _, text := range barred[:min(len(barred), 2)] {
			if got := mustScore(t, p.expr, text, p.options); got.Accepted || !got.TooLong || got.Matched != p.options.MaxWords {
				t.Errorf("%s: %q gives %+v", p.name, text, got)
			}
		}
	})
	if binding == 0 {
		t.Error("no limit made a difference")
	}
}

func TestStoppedAndApproximateSearchesKeepToAWordLimit(t *testing.T) {
	eachProblem(t, func(p *problem) {
		p.limitWords()
		for _, algorithm := range []realize.Algorithm{realize.Auto, realize.Auto, realize.AStar, realize.KSteps, realize.Beam, realize.BreadthFirst} {
			options, steps, shuffleIsDue := p.options, 1<<p.rng.IntN(11)-1, false
			options.Algorithm, options.Steps, options.BeamSize = algorithm, 1, 1+p.rng.IntN(3)
			result := p.searchWith(t, options, func(s *search.Search) {
				search.RelaxEverything(s)
				s.Late = func() bool { s.NextCheck = 0; steps--; return steps < 0 }
				shuffleIsDue = slices.ContainsFunc(s.Graph().Edges, mustShuffle)
			})
			if gaveUp := len(result.Realizations) == 0 && !result.Optimal; !gaveUp || !shuffleIsDue {
				p.checkHonest(t, string(algorithm), result)
			}
		}
	})
}

func TestAWordLimitAllowsForTheWordsThatAShuffleNeeds(t *testing.T) {
	expr := mustCompile(t, "or(interleave{shuffles -> 1}(or(a, b c), d) -> 0.99, e e -> 0.01)")
	for limit, want := range map[int][]string{1: nil, 2: {"e e"}, 3: {"b d c", "e e"}} {
		result := mustSearch(t, expr, realize.Options{MaxWords: limit})
		var got []string
		for _, r := range result.Realizations {
			got = append(got, r.Text)
		}
		if !slices.Equal(got, want) || !result.Optimal || result.TooLong != (want == nil) {
			t.Errorf("limit %d: got %+v, want %q", limit, result, want)
		}
	}
}

func mustShuffle(e graph.Edge) bool { return e.Kind == graph.EnterEdge && e.Mode == graph.MustShuffle }
