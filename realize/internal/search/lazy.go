package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/models"
)

// A lazySearch is the thesis's lazy A* (Figure 8.1), for models that score only finished texts. The search under it lists texts
// best first by the rest of the score. They are scored in that order, until the next one could not enter the k best even if the
// sentence models gave it their bound.
type lazySearch struct {
	*search
	k      int
	reader *featureReader
	scored map[string]bool
	// top holds up to k texts with their whole scores, best first.
	top []rescored
	// stated is the models' own bound, and mostSeen the most that they have given any of the texts.
	stated   sentenceBound
	mostSeen float64
	// quiet counts the texts scored since one entered the top.
	quiet int
}

type rescored struct {
	Realization
	cost float64
}

// A sentenceBound is the most that the sentence models add to a score, with probability p.
type sentenceBound struct{ log10, p float64 }

const (
	// mostInFirstList keeps a first answer quick when only a proof will do.
	mostInFirstList = 128
	listGrowth      = 4
	// sentenceWork is what a model's reading of one word counts for.
	sentenceWork = 5000
)

// weighsSentences reports whether the search needs to be lazy.
func (s *Scoring) weighsSentences() bool {
	for _, model := range s.Models {
		if _, ok := model.Model.(scoring.SentenceModel); ok && model.Weight != 0 {
			return true
		}
	}
	return false
}

func newLazySearch(s *search) *lazySearch {
	return &lazySearch{search: s, k: s.options.K, reader: newFeatureReader(s.graph, &s.options.Scoring), scored: map[string]bool{}, mostSeen: math.Inf(-1)}
}

func (s *search) runLazily(ctx context.Context, plan *graph.Plan) (Result, error) {
	l := newLazySearch(s)
	l.stated = l.statedBound(s.options.Models)
	confidence := s.options.Confidence
	// The first list is long enough for the bound that its own scores give.
	size := max(2*l.k, int(min(math.Ceil(confidence/(1-confidence))+1, mostInFirstList)))
	for ; ; size = widen(size, listGrowth) {
		s.UseShare(0.5, func() { s.list(plan, size) })
		if s.first.Edges == nil {
			return s.result(), ctx.Err()
		}
		if len(s.best) == 0 {
			s.addPaths(s.first)
		}
		isWhole := s.proved && len(s.best) < size
		// A short list is scored to its end, since that is a proof.
		mayStopEarly := !isWhole || len(l.scored) > 0
		for waiting := slices.DeleteFunc(slices.Clone(s.best), func(c candidate) bool { return l.scored[c.text] }); ; {
			frontier := l.frontier(waiting, isWhole)
			if p := l.certainty(frontier); p == 1 || p >= confidence && mayStopEarly {
				return l.conclusion(frontier, p), nil
			}
			if len(waiting) == 0 {
				if !s.proved || s.Late() {
					return l.conclusion(frontier, 0), ctx.Err()
				}
				break
			}
			batch := nextBatch(waiting)
			if err := l.score(ctx, batch); errors.Is(err, errLate) {
				return l.conclusion(frontier, 0), ctx.Err()
			} else if err != nil {
				return Result{}, err
			}
			waiting = waiting[len(batch):]
		}
	}
}

// nextBatch is small, since a timeout discards it, or waits for it if it is the first.
func nextBatch(waiting []candidate) []candidate {
	const mostTexts, mostBytes = 16, 8 << 10
	return waiting[:min(len(waiting), mostTexts, 1+mostBytes/(1+len(waiting[0].text)))]
}

// list finds so many of the cheapest texts. It goes on from the last list, with the contexts and the multipliers that were found for it.
func (s *search) list(plan *graph.Plan, size int) {
	s.options.K, s.firstBeam, s.proved, s.sweeper.keepsRecombined = size, 2*size, false, true
	s.prepareChart(plan)
	s.run()
}

// statedBound adds up the models' bounds. A model with a negative weight would need a lower one, so it has none.
func (l *lazySearch) statedBound(weighted []models.Weighted) sentenceBound {
	shortest, longest := l.graph.Lengths()
	if l.options.MaxWords > 0 {
		longest = min(longest, l.options.MaxWords)
	}
	sum := sentenceBound{p: 1}
	for _, model := range weighted {
		if _, ok := model.Model.(scoring.SentenceModel); !ok || model.Weight == 0 {
			continue
		}
		bounded, ok := model.Model.(scoring.Bounded)
		if !ok || model.Weight < 0 || l.options.Fragment {
			return sentenceBound{}
		}
		log10, p := bounded.Bound(shortest, max(shortest, longest))
		if !(p > 0 && p <= 1) || math.IsNaN(log10) {
			return sentenceBound{}
		}
		sum = sentenceBound{sum.log10 + model.Weight*log10, sum.p - (1 - p)}
	}
	return sum
}

// frontier is the least cost, without the sentence models, of any text that they have not scored.
func (l *lazySearch) frontier(waiting []candidate, isWhole bool) float64 {
	switch {
	case !l.proved:
		return l.lowerBound
	case len(waiting) > 0:
		return waiting[0].Cost
	case isWhole:
		return math.Inf(1)
	}
	return l.best[len(l.best)-1].Cost
}

// certainty gives the p of the surest bound under which no text from the frontier on enters the top, or 0.
func (l *lazySearch) certainty(frontier float64) (p float64) {
	if math.IsInf(frontier, 1) {
		return 1
	}
	if len(l.top) < l.k {
		return 0
	}
	worst := l.top[l.k-1].cost
	// A stated bound that a text has already broken is not to be trusted.
	if frontier-l.stated.log10 >= worst-graph.Tolerance(worst) && l.mostSeen <= l.stated.log10+graph.Tolerance(worst) {
		p = l.stated.p
	}
	// The texts scored so far serve as the training set of Definition 11, since those further down are no likelier to score well.
	// Where many lie close together, though, one of them may, so the top must also have stood for the last half of them.
	if n := len(l.scored); frontier-l.mostSeen > worst+graph.Tolerance(worst) && 2*l.quiet >= n {
		p = max(p, float64(n)/float64(n+1))
	}
	return p
}

var errLate = errors.New("the time is up")

// ask puts a question to the sentence models within the time limit, which holds only once there is an answer.
func (l *lazySearch) ask(ctx context.Context, question func(context.Context) error) error {
	if len(l.scored) == 0 {
		return question(ctx)
	} else if l.Late() {
		return errLate
	}
	asking, cancel := l.WithDeadline(ctx)
	defer cancel()
	err := question(asking)
	if err != nil && asking.Err() != nil && ctx.Err() == nil {
		return errLate
	}
	return err
}

// rescore gives a batch's realizations under the sentence models of some scoring, and what those added to each.
func (l *lazySearch) rescore(ctx context.Context, under *Scoring, batch []candidate) (found []Realization, added []float64, err error) {
	found = make([]Realization, len(batch))
	err = l.ask(ctx, func(ctx context.Context) (err error) {
		for i, c := range batch {
			found[i] = l.reader.realization(c.Edges)
			l.Work += sentenceWork * (1 + found[i].Features.Words)
		}
		added, err = under.addSentenceScores(ctx, found)
		return err
	})
	return found, added, err
}

// score merges a batch into the top.
func (l *lazySearch) score(ctx context.Context, batch []candidate) error {
	found, added, err := l.rescore(ctx, &l.options.Scoring, batch)
	if err != nil {
		return err
	}
	for i, c := range batch {
		one := rescored{found[i], c.Cost - added[i]}
		if l.scored[c.text] {
			// A beam has found a better derivation of it.
			l.top = slices.DeleteFunc(l.top, func(r rescored) bool { return r.Text == c.text })
		}
		l.scored[c.text], l.mostSeen, l.quiet = true, max(l.mostSeen, added[i]), l.quiet+1
		// Of texts that tie, the earlier stays ahead.
		if at, _ := slices.BinarySearchFunc(l.top, one, func(a, b rescored) int { return cmp.Or(cmp.Compare(b.Score, a.Score), -1) }); at < l.k {
			l.top, l.quiet = slices.Insert(l.top[:min(len(l.top), l.k-1)], at, one), 0
		}
	}
	return nil
}

func (l *lazySearch) conclusion(frontier, p float64) Result {
	result := Result{Optimal: p == 1, States: l.states}
	for _, one := range l.top {
		result.Realizations = append(result.Realizations, one.Realization)
	}
	if !result.Optimal {
		if result.Confidence, result.Gap = p, math.Inf(1); l.stated.p == 1 {
			result.Gap = max(l.top[0].cost-(frontier-l.stated.log10), 0)
		}
	}
	return result
}

// addSentenceScores puts the sentence models' part into some realizations, and gives what that added to each score.
func (s *Scoring) addSentenceScores(ctx context.Context, found []Realization) (added []float64, err error) {
	added = make([]float64, len(found))
	for m, model := range s.Models {
		whole, ok := model.Model.(scoring.SentenceModel)
		if !ok || len(found) == 0 {
			continue
		}
		texts := make([]string, len(found))
		for i := range found {
			texts[i] = found[i].Text
		}
		scores, err := whole.ScoreSentences(ctx, texts, s.Fragment)
		if err != nil {
			return nil, err
		} else if len(scores) != len(found) {
			return nil, fmt.Errorf("a sentence model gave %d scores for %d texts", len(scores), len(found))
		}
		for i, score := range scores {
			if math.IsNaN(score) || math.IsInf(score, 0) {
				return nil, fmt.Errorf("a sentence model gave the score %v to %q; scores must be finite", score, found[i].Text)
			}
			found[i].Features.Models[m], found[i].Score, added[i] = score, found[i].Score+model.Weight*score, added[i]+model.Weight*score
		}
	}
	return added, nil
}
