// Package wordorder is the thesis's word-ordering experiment (3.7): restore each sentence from the bag of its words.
package wordorder

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/frontend/eval"
	"github.com/widl-lang/widl/realize"
)

const (
	// MaxWords is the size of the largest bag. The baseline G takes cubic time, and has no timeout.
	MaxWords = 500
	// MostUnfolded is the size of the largest bag that is cheap to unfold in full.
	MostUnfolded = 10
)

// An Experiment compares methods under the same models and limits.
type Experiment struct {
	Methods []eval.Method
	Options realize.Options
	// Unfold has each bag unfolded in full, as a yardstick, even if no method does that.
	Unfold bool
}

// A Trial is what all methods made of one sentence.
type Trial struct {
	original      []string
	originalScore float64
	// optimum is NaN if no search proved one.
	optimum float64
	// fullStates counts the states of the full unfolding, or is 0 if they are unknown.
	fullStates int
	answers    []answer
}

type answer struct {
	words                    []string
	score                    float64
	states                   int
	proved, settled, stopped bool
	elapsed                  time.Duration
}

// Run tries every method on a sentence of 1 to [MaxWords] words. It is safe for concurrent use.
func (e *Experiment) Run(ctx context.Context, sentence []string) (Trial, error) {
	b, err := newBag(sentence, e.Options)
	if err != nil {
		return Trial{}, err
	}
	trial := Trial{original: sentence, optimum: math.NaN()}
	if trial.originalScore, err = b.score(ctx, sentence); err != nil {
		return Trial{}, err
	}
	methods := slices.Clone(e.Methods)
	if e.Unfold && !e.uses(realize.BreadthFirst) {
		methods = append(methods, eval.Method{Algorithm: realize.BreadthFirst})
	}
	if !e.uses(realize.Auto) {
		methods = append(methods, eval.Method{Algorithm: realize.Auto})
	}
	for _, method := range methods {
		a, err := b.order(ctx, method)
		if err != nil {
			return Trial{}, err
		}
		if a.proved {
			trial.optimum = a.score
		}
		if a.proved && method.Algorithm == realize.BreadthFirst {
			trial.fullStates = a.states
		}
		trial.answers = append(trial.answers, a)
	}
	return trial, nil
}

func (e *Experiment) uses(algorithm realize.Algorithm) bool {
	return slices.ContainsFunc(e.Methods, func(m eval.Method) bool { return m.Algorithm == algorithm })
}

// A bag is all that a method sees of a sentence. Its words are sorted, so that no tie can leak their order.
type bag struct {
	words   []string
	expr    *analysis.Expr
	options realize.Options
}

func newBag(sentence []string, options realize.Options) (*bag, error) {
	b := &bag{words: slices.Sorted(slices.Values(sentence)), options: options}
	// All orders have the same weight, words and phrases, so only the models count.
	b.options.Scoring = realize.Scoring{Models: options.Models, Columns: []float64{0}}
	// Quoted atoms are spelled as in JSON.
	list, err := json.Marshal(b.words)
	if err != nil {
		return nil, err
	}
	if b.expr, err = analysis.Compile("interleave(" + string(list[1:len(list)-1]) + ")"); err != nil {
		return nil, fmt.Errorf("its words make no expression: %w", err)
	}
	return b, nil
}

func (b *bag) order(ctx context.Context, method eval.Method) (a answer, err error) {
	start := time.Now()
	switch method.Algorithm {
	case eval.Lexicographic:
		a.words = orderInversely(b.words)
	case eval.Greedy:
		a.words = orderGreedily(b.words, b.options.Models)
	default:
		result, err := realize.Search(ctx, b.expr, method.Apply(b.options))
		if err != nil {
			return answer{}, err
		}
		a = answer{words: strings.Fields(result.Realizations[0].Text), states: result.States, proved: result.Optimal, settled: result.Settled()}
	}
	a.elapsed = time.Since(start)
	late := b.options.Timeout > 0 && a.elapsed > b.options.Timeout
	a.stopped = !method.IsBaseline() && !a.settled && (late || method.IsExact())
	a.score, err = b.score(ctx, a.words)
	return a, err
}

// score is the one judge of all answers, and of the original.
func (b *bag) score(ctx context.Context, words []string) (float64, error) {
	verdict, err := realize.Score(ctx, b.expr, strings.Join(words, " "), realize.Options{Scoring: b.options.Scoring})
	if err == nil && !verdict.Accepted {
		err = fmt.Errorf("%q is not an order of its words", verdict.Text)
	}
	return verdict.Score, err
}
