package vary

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize"
)

// MostDiverse is the longest list that [Diverse] gives. Each text takes a search.
const MostDiverse = 200

// overlapWeight is the most log10 that a text loses for a pair of words. A change of one word changes two pairs, so it can cost twice
// this, which is less than most faults of grammar do.
const overlapWeight = 1.5

// Diverse gives the best text, and then each time the best under a penalty for the pairs of words that the earlier ones have (Batra and
// others 2012). The scores are without it. The result is optimal if every search was.
func Diverse(ctx context.Context, expr *analysis.Expr, options realize.Options) (all realize.Result, err error) {
	wanted, penalty := cmp.Or(options.K, 5), &overlap{pairs: map[[2]string]float64{}}
	own := len(options.Models)
	options.Models = append(slices.Clip(options.Models), realize.WeightedModel{Model: penalty})
	for all.Optimal = true; len(all.Realizations) < wanted; {
		options.K = len(all.Realizations) + 1
		result, err := realize.Search(ctx, expr, options)
		if options.K == 1 {
			all.Gap, all.TooLong = result.Gap, result.TooLong
		}
		all.States, all.Optimal = all.States+result.States, all.Optimal && result.Settled()
		at := slices.IndexFunc(result.Realizations, func(r realize.Realization) bool {
			return !slices.ContainsFunc(all.Realizations, func(earlier realize.Realization) bool { return earlier.Text == r.Text })
		})
		if err != nil {
			return all, err
		} else if at < 0 {
			break
		}
		r := result.Realizations[at]
		r.Score, r.Features.Models = r.Score-options.Models[own].Weight*r.Features.Models[own], r.Features.Models[:own]
		all.Realizations, options.Models[own].Weight = append(all.Realizations, r), overlapWeight
		penalty.add(r.Text)
	}
	slices.SortStableFunc(all.Realizations, func(a, b realize.Realization) int { return cmp.Compare(b.Score, a.Score) })
	return all, nil
}

// An overlap is a model that scores each pair of words by minus the share of some texts that have it.
type overlap struct {
	// pairs has "" for the start and the end.
	pairs map[[2]string]float64
	texts float64
}

func (o *overlap) add(text string) {
	words, seen := slices.Concat([]string{""}, strings.Fields(text), []string{""}), map[[2]string]bool{}
	for i := range words[1:] {
		if pair := [2]string(words[i:]); !seen[pair] {
			seen[pair] = true
			o.pairs[pair]++
		}
	}
	o.texts++
}

// Bind implements [scoring.Model].
func (o *overlap) Bind(request scoring.Request) scoring.Scorer {
	s := &overlapScorer{overlap: o, lasts: []string{"", " "}, states: map[string]scoring.State{"": 0}}
	for _, atom := range request.Atoms {
		s.atoms = append(s.atoms, strings.Fields(atom))
	}
	for pair := range o.pairs {
		if _, known := s.states[pair[0]]; !known {
			s.states[pair[0]] = -1
		}
	}
	return s
}

// An overlapScorer's state is the last word. State 1 stands for all those that start no pair.
type overlapScorer struct {
	*overlap
	atoms  [][]string
	lasts  []string
	states map[string]scoring.State
}

// perWord is given back for each word, so that a text does not gain just by being short.
const perWord = 0.5

func (s *overlapScorer) cost(first, second string) float64 {
	return s.pairs[[2]string{first, second}] / max(s.texts, 1)
}

func (*overlapScorer) Start() scoring.State { return 0 }

func (s *overlapScorer) Next(from scoring.State, atom int, into []scoring.Transition) []scoring.Transition {
	last, score := s.lasts[from], 0.0
	for _, word := range s.atoms[atom] {
		last, score = word, score+perWord-s.cost(last, word)
	}
	to, known := s.states[last]
	if !known {
		to = 1
	} else if to < 0 {
		to = scoring.State(len(s.lasts))
		s.states[last], s.lasts = to, append(s.lasts, last)
	}
	return append(into, scoring.Transition{To: to, Log10: score})
}

func (s *overlapScorer) End(from scoring.State) float64 { return -s.cost(s.lasts[from], "") }

func (s *overlapScorer) Range(atom int) scoring.Range {
	words := float64(len(s.atoms[atom]))
	return scoring.Range{Least: words * (perWord - 1), Most: words * perWord}
}

func (*overlapScorer) EndRange() scoring.Range { return scoring.Range{Least: -1} }

func (s *overlapScorer) Bytes() int { return 64 * len(s.states) }
