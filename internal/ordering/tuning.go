package ordering

import (
	"context"
	"slices"

	"github.com/widl-lang/widl/internal/coherence"
	"github.com/widl-lang/widl/internal/parallel"
	"github.com/widl-lang/widl/internal/tune"
)

const (
	// folds is the number of runs into which the documents are cut. Neighbours often tell the same story, so
	// they stay together.
	folds           = 5
	mostTunedInFold = 20
	// MostTunedSentences keeps each of tuning's many searches short.
	MostTunedSentences = 16
	// LeastTuned is the fewest documents that weights are fitted to.
	LeastTuned = 10
)

// TuningProblems gives documents to fit the weights of some parts to. Each is scored by parts that were trained
// without its fold, since parts are far too sure of what they have seen.
func TuningProblems(ctx context.Context, documents []*Document, parts []coherence.Part, jobs int) ([]tune.Problem, error) {
	var problems []tune.Problem
	problemsOf := func(_ context.Context, fold int) ([]tune.Problem, error) {
		from, to := fold*len(documents)/folds, (fold+1)*len(documents)/folds
		model, err := Train(slices.Concat(documents[:from], documents[to:]))
		if err != nil {
			return nil, nil //nolint:nilerr // With nothing to learn from outside it, a fold can tell nothing.
		}
		return heldOut(documents[from:to], model, parts)
	}
	var all [folds]int
	for fold := range all {
		all[fold] = fold
	}
	err := parallel.Map(ctx, jobs, slices.Values(all[:]), problemsOf, func(more []tune.Problem) error {
		problems = append(problems, more...)
		return nil
	})
	return problems, err
}

// Train fits a model's parts to documents that are in their true order.
func Train(documents []*Document) (*coherence.Model, error) {
	atoms := make([][]string, len(documents))
	for i, d := range documents {
		atoms[i] = d.Written()
	}
	return coherence.Train(atoms)
}

func heldOut(documents []*Document, model *coherence.Model, parts []coherence.Part) (problems []tune.Problem, err error) {
	for _, d := range documents {
		if length := len(d.Written()); length < 2 || length > MostTunedSentences || len(problems) == mostTunedInFold {
			continue
		}
		bag, err := NewBag(d)
		if err != nil {
			return nil, err
		}
		problem := tune.Problem{Name: d.Place, Expr: bag.expr, Reference: bag.Reference()}
		for _, part := range parts {
			problem.Models = append(problem.Models, labelled{model.With(coherence.Only(part)), bag})
		}
		problems = append(problems, problem)
	}
	return problems, nil
}
