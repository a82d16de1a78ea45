package ordering

import (
	"context"
	"slices"

	"github.com/widl-lang/widl/internal/scoring/coherence"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/tune"
)

const (
	// folds is the number of runs into which the documents are cut. Neighbours often tell the same story, so
	// they stay together.
	folds = 5
	// LeastTuned and mostTuned limit the documents that weights are fitted to.
	LeastTuned, mostTuned = 10, 100
	// MostTunedSentences keeps each of tuning's many searches short.
	MostTunedSentences = 16
)

// Train fits a model's parts to documents that are in their true order.
func Train(documents []*Document) (*coherence.Model, error) {
	atoms := make([][]string, len(documents))
	for i, d := range documents {
		atoms[i] = d.Written()
	}
	return coherence.Train(atoms)
}

// A fold is a run of documents, of which some are tuned on.
type fold struct {
	from, to int
	tuned    []*Document
}

// TuningProblems gives documents to fit the weights of some parts to, or none if there are too few. Each is
// scored by parts that were trained without its fold, since parts are far too sure of what they have seen.
func TuningProblems(ctx context.Context, documents []*Document, parts []coherence.Part, jobs int) (problems []tune.Problem, err error) {
	err = parallel.Map(ctx, jobs, slices.Values(foldsOf(documents)), func(_ context.Context, f fold) ([]tune.Problem, error) {
		model, err := Train(slices.Concat(documents[:f.from], documents[f.to:]))
		if err != nil {
			return nil, err
		}
		return problemsOf(f.tuned, model, parts)
	}, func(more []tune.Problem) error {
		problems = append(problems, more...)
		return nil
	})
	return problems, err
}

// foldsOf gives no more folds than it takes, since each costs a training. All have documents to tune on.
func foldsOf(documents []*Document) (all []fold) {
	var short []int
	for i, d := range documents {
		if length := len(d.Written()); length >= 2 && length <= MostTunedSentences {
			short = append(short, i)
		}
	}
	for n, wanted := 0, mostTuned; len(short) >= LeastTuned && n < folds && wanted > 0; n++ {
		run := short[n*len(short)/folds : (n+1)*len(short)/folds]
		run = run[:min(len(run), wanted)]
		f := fold{from: run[0], to: run[len(run)-1] + 1}
		for _, i := range run {
			f.tuned = append(f.tuned, documents[i])
		}
		all, wanted = append(all, f), wanted-len(run)
	}
	return all
}

func problemsOf(documents []*Document, model *coherence.Model, parts []coherence.Part) (problems []tune.Problem, err error) {
	for _, d := range documents {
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
