// Package realize finds the best texts of a WIDL-expression under a log-linear score, and scores given ones.
//
// Start with [Search], which takes an expression from package analysis and gives its K best distinct texts, with a
// proof that they are the best if the time allows. [Scoring] says how the expression's own weights and any models,
// such as those of package ngram, make up the score. [Score] and [Trace] ask about one given text, and [Unfold]
// gives the whole automaton of a small expression.
//
// This package is only the API. To read the algorithms, start with realize/internal/search.
package realize

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/models"
	"github.com/widl-lang/widl/realize/internal/search"
)

// A Model scores texts. Packages ngram and syntax give some, and [Sentences] makes one of your own. Its methods are not for
// other callers.
type Model interface{ scoring.Model }

// A WeightedModel is a model with its weight in the score.
type WeightedModel struct {
	Model  Model
	Weight float64
}

// Scoring holds the terms of the score.
type Scoring struct {
	Models []WeightedModel
	// Columns weights the expression's own distributions. Columns past its end have weight 1.
	Columns []float64
	// Words and Phrases weight the two counts.
	Words, Phrases float64
	// Fragment scores texts as parts of a sentence, with no boundaries around them.
	Fragment bool
}

// An Algorithm is a way to search.
type Algorithm string

// Auto is an anytime search that proves its answer. The others are those of the thesis (3.4).
const (
	Auto         Algorithm = "auto"
	AStar        Algorithm = "astar"
	KSteps       Algorithm = "ksteps"
	Beam         Algorithm = "beam"
	BreadthFirst Algorithm = "bfs"
)

const (
	// MaxK is the longest list that a search gives.
	MaxK = 10_000
	// DefaultMemory is the memory limit, in bytes, of a search that names none.
	DefaultMemory = 512 << 20
	// DefaultConfidence is the [Options.Confidence] of a search that names none.
	DefaultConfidence = 0.99

	// maxWeight keeps scores finite, and their rounding errors below the tolerance of a proof.
	maxWeight = 1e6
)

// Options control a search. The zero value asks for the five best texts by the expression's own weights.
type Options struct {
	Scoring
	K         int
	Algorithm Algorithm
	// MaxWords is the most words that a realization may have; 0 means no limit.
	MaxWords int
	// Timeout is the time after which the search gives what it has; 0 means no limit.
	Timeout time.Duration
	// Repeatable counts Timeout in steps of work, at a rate that is typical of today's machines, and not by the clock. The result then
	// does not depend on the machine or its load.
	Repeatable bool
	// Memory is the most bytes that the search may use, apart from the models.
	Memory int64
	// Steps is how far a state may lag behind the furthest one under [KSteps]; 0 means 2.
	Steps int
	// BeamSize and BeamRatio are the histogram and the probabilistic beam of [Beam]. With neither, the size is 100.
	BeamSize  int
	BeamRatio float64
	// Confidence is the least p of a p-admissible bound at which a search with a [SentenceModel] may stop. With 1 it stops only at a
	// proof or a limit; 0 means [DefaultConfidence].
	Confidence float64
}

// A Result is a list of distinct texts, best first.
type Result struct {
	Realizations []Realization
	// Optimal is true only when the whole list is proved to be the K best.
	Optimal bool
	// Confidence is above 0 if the search stopped, with no proof, at a p-admissible bound on its sentence models. It is that p: the
	// probability that the bound holds for any one of the texts that they did not score.
	Confidence float64
	// Gap bounds how far the true best score can lie above the first one. It is +Inf if nothing bounds that.
	Gap float64
	// States counts the states that the search unfolded.
	States int
	// TooLong says that the list is empty because no text was found within [Options.MaxWords].
	TooLong bool
}

// Settled reports whether the search ended of its own accord, with a proof or at a p-admissible bound, so that more time would give
// the same list.
func (r Result) Settled() bool { return r.Optimal || r.Confidence > 0 }

// A Realization is a text with the score of its best derivation.
type Realization struct {
	Text     string
	Score    float64
	Features Features
}

// Features are the terms of a score before weighting. Columns and Models are log10 probabilities.
type Features struct {
	Columns []float64 `json:"columns"`
	Models  []float64 `json:"models"`
	Words   int       `json:"words"`
	Phrases int       `json:"phrases"`
}

// ErrTooLarge says that an expression's graph alone would not fit in the memory allowed. A name is compiled
// once however often it is used, except by the thesis's algorithms and where a shuffle can split it.
var ErrTooLarge = errors.New("the expression is too large to search")

// Search finds the best texts of an expression. It is deterministic until it meets its time limit. On
// meeting that or its memory limit it gives its best list, marked as not optimal; the list is empty only
// if the expression has no derivation, or none was found within MaxWords. The error reports a nil
// expression, bad options, a cancelled context, a [SentenceModel]'s failure or [ErrTooLarge].
func Search(ctx context.Context, expr *analysis.Expr, options Options) (Result, error) {
	plan, err := options.check(expr, options.Algorithm == "" || options.Algorithm == Auto)
	if err != nil {
		return Result{}, err
	}
	return budget.Run(ctx, options.limits(), int64(plan.Bytes), func(b *budget.Budget) (Result, error) {
		if expr.Empty() {
			return Result{Optimal: true}, ctx.Err()
		}
		found, err := search.Run(ctx, b, plan, search.Options{
			Scoring: options.forSearch(), Algorithm: string(options.Algorithm), K: options.K, MaxWords: options.MaxWords,
			Steps: options.Steps, BeamSize: options.BeamSize, BeamRatio: options.BeamRatio, Confidence: options.Confidence,
		})
		result := Result{Optimal: found.Optimal, Confidence: found.Confidence, Gap: found.Gap, States: found.States, TooLong: found.TooLong}
		for _, r := range found.Realizations {
			result.Realizations = append(result.Realizations, realizationOf(r))
		}
		return result, err
	})
}

func realizationOf(r search.Realization) Realization {
	return Realization{r.Text, r.Score, Features(r.Features)}
}

func (o *Options) limits() budget.Limits {
	return budget.Limits{Timeout: o.Timeout, Repeatable: o.Repeatable, Memory: o.Memory, Alone: slices.ContainsFunc(o.Models, readsTokens)}
}

func readsTokens(weighted WeightedModel) bool {
	_, ok := weighted.Model.(scoring.TokenModel)
	return ok
}

// settle checks the options and fills in their defaults.
func (o *Options) settle() error {
	switch o.Algorithm {
	case "":
		o.Algorithm = Auto
	case Auto, AStar, KSteps, Beam, BreadthFirst:
	default:
		return fmt.Errorf("unknown search algorithm %q", o.Algorithm)
	}
	switch {
	case o.K < 0 || o.K > MaxK:
		return fmt.Errorf("k must be from 1 to %d", MaxK)
	case o.Timeout < 0 || o.Memory < 0 || o.Steps < 0 || o.BeamSize < 0 || o.MaxWords < 0:
		return errors.New("the timeout, memory, steps, beam size and word limit cannot be negative")
	case o.BeamRatio < 0 || o.BeamRatio > 1 || math.IsNaN(o.BeamRatio):
		return errors.New("the beam ratio must be from 0 to 1")
	case o.Confidence < 0 || o.Confidence > 1 || math.IsNaN(o.Confidence):
		return errors.New("the confidence must be from 0 to 1")
	}
	if o.Confidence == 0 {
		o.Confidence = DefaultConfidence
	}
	if o.K == 0 {
		o.K = 5
	}
	if o.Memory == 0 {
		o.Memory = DefaultMemory
	}
	if o.Steps == 0 {
		o.Steps = 2
	}
	if o.BeamSize == 0 && o.BeamRatio == 0 {
		o.BeamSize = 100
	}
	return o.checkWeights()
}

func (s *Scoring) checkWeights() error {
	weights := append([]float64{s.Words, s.Phrases}, s.Columns...)
	for _, model := range s.Models {
		if isNil(model.Model) {
			return errors.New("a weighted model has no model")
		}
		weights = append(weights, model.Weight)
	}
	for _, weight := range weights {
		if math.Abs(weight) > maxWeight || math.IsNaN(weight) {
			return fmt.Errorf("the weight %g is outside the limits of ±%g", weight, maxWeight)
		}
	}
	return nil
}

func (s *Scoring) weights() graph.Weights {
	return graph.Weights{Columns: s.Columns, Words: s.Words, Phrases: s.Phrases}
}

func (s *Scoring) forSearch() search.Scoring {
	weighted := make([]models.Weighted, len(s.Models))
	for i, model := range s.Models {
		weighted[i] = models.Weighted{Model: model.Model, Weight: model.Weight}
	}
	return search.Scoring{Weights: s.weights(), Models: weighted, Fragment: s.Fragment}
}

// check validates a request, fills in the defaults and plans the graph, as a forest if that may be. It fails if the
// graph would leave less than a quarter of the memory limit.
func (o *Options) check(expr *analysis.Expr, mayShare bool) (*graph.Plan, error) {
	if expr == nil {
		return nil, errors.New("there is no expression: the declaration has an error, or is not an expression")
	}
	if err := o.settle(); err != nil {
		return nil, err
	}
	most := float64(o.Memory) * 3 / 4
	plan := graph.Choose(expr, most)
	remedy := ""
	if plan.Forest && !mayShare {
		plan, remedy = graph.Expanded(expr), ", since its references must be expanded; only the auto search shares them"
	} else if name := plan.Unshareable; name != nil {
		remedy = fmt.Sprintf(", since `$%s` must be expanded where other words can come between its own; `lock($%[1]s)` would be shared", name.Text)
	}
	switch needed := plan.Bytes * 4 / 3 / (1 << 20); {
	case plan.Bytes <= most:
		return plan, nil
	case needed < 1<<20:
		return nil, fmt.Errorf("%w: it needs a memory limit of at least %d MB%s", ErrTooLarge, int(needed)+1, remedy)
	}
	return nil, fmt.Errorf("%w: it needs over a terabyte of memory%s", ErrTooLarge, remedy)
}
