// Package discourse is the thesis's experiment on ordering sentences (7.3).
package discourse

import (
	"context"
	"slices"
	"time"

	"github.com/widl-lang/widl/internal/frontend/eval"
	"github.com/widl-lang/widl/internal/frontend/ordering"
	"github.com/widl-lang/widl/internal/scoring/coherence"
	"github.com/widl-lang/widl/realize"
)

// A Row is a model with a way to search.
type Row struct {
	Name   string
	Method eval.Method
	model  *coherence.Model
}

// Rows crosses the methods with each part alone, with equal weights, and with the model's own. A part of
// weight 0 has no share in the equal weights either.
func Rows(model *coherence.Model, methods []eval.Method) (rows []Row) {
	add := func(name string, weights coherence.Weights) {
		for _, method := range methods {
			rows = append(rows, Row{name + "/" + method.String(), method, model.With(weights)})
		}
	}
	var uniform coherence.Weights
	for part, name := range coherence.PartNames {
		if add(name, coherence.Only(coherence.Part(part))); model.Weights[part] > 0 {
			uniform[part] = 1
		}
	}
	add("uniform", uniform)
	add("combined", model.Weights)
	return rows
}

// A Trial is one row's answer for one document.
type Trial struct {
	order string
	// erred says that the true order scores higher, so the search must have missed the best.
	erred, proved bool
	took          time.Duration
}

// Try gives a trial for each row.
func Try(ctx context.Context, bag *ordering.Bag, rows []Row, options realize.Options) ([]Trial, error) {
	trials := make([]Trial, len(rows))
	for i, row := range rows {
		t, start := &trials[i], time.Now()
		if row.Method.IsBaseline() {
			t.order = bag.Greedy(row.model)
		} else {
			result, err := bag.Search(ctx, row.model, row.Method.Apply(options))
			if err != nil {
				return nil, err
			}
			t.order, t.proved = result.Realizations[0].Text, result.Optimal
		}
		t.took = time.Since(start)
		found, err := bag.Score(ctx, row.model, t.order)
		if err != nil {
			return nil, err
		}
		original, err := bag.Score(ctx, row.model, bag.Reference())
		if err != nil {
			return nil, err
		}
		const tolerance = 1e-5
		t.erred = found < original-tolerance
	}
	return trials, nil
}

// A Summary adds up a row's trials. Its shares are percentages.
type Summary struct {
	Orders                             []string
	Errors, Proved, MedianMilliseconds float64
}

// Summarize needs at least one trial.
func Summarize(trials []Trial) (s Summary) {
	var times []time.Duration
	erred, proved := 0, 0
	for _, t := range trials {
		s.Orders, times = append(s.Orders, t.order), append(times, t.took)
		if t.erred {
			erred++
		}
		if t.proved {
			proved++
		}
	}
	slices.Sort(times)
	s.Errors, s.Proved = float64(100*erred)/float64(len(trials)), float64(100*proved)/float64(len(trials))
	s.MedianMilliseconds = 1000 * times[len(times)/2].Seconds()
	return s
}
