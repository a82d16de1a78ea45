package wordorder

import (
	"math"
	"slices"
	"time"

	"github.com/widl-lang/widl/internal/frontend/eval"
	"github.com/widl-lang/widl/internal/tune/bleu"
)

// tie is how far apart two scores may lie and still be equal. It is above the tolerance of a proof.
const tie = 1e-5

// A Table sums up trials.
type Table struct {
	// Bags counts the trials, Judged those with a proved optimum, and Unfolded those unfolded in full.
	Bags, Judged, Unfolded int
	fullStates             int
	tallies                []tally
}

type tally struct {
	method                               eval.Method
	bleu                                 bleu.Stats
	identical, belowOptimum, belowSource int
	states, proved, stopped              int
	elapsed                              time.Duration
}

// A Row holds a method's results as percentages, of which those that are unknown are NaN.
type Row struct {
	Method   string
	ID, BLEU float64
	// SearchErrors is the share of judged bags whose answer scores below the optimum.
	SearchErrors float64
	// EstimatedSearchErrors is the share of all bags whose answer scores below the original.
	EstimatedSearchErrors float64
	// Unfolded is the share of all states. It is known only if every bag was unfolded in full.
	Unfolded float64
	Proved   float64
	// Stopped counts the searches that a limit cut short.
	Stopped  int
	MeanTime time.Duration
}

// NewTable starts the table of an experiment's trials.
func (e *Experiment) NewTable() *Table {
	t := &Table{}
	for _, method := range e.Methods {
		t.tallies = append(t.tallies, tally{method: method})
	}
	return t
}

// Add takes in a trial.
func (t *Table) Add(trial Trial) {
	t.Bags++
	t.Judged += one(!math.IsNaN(trial.optimum))
	t.Unfolded += one(trial.fullStates > 0)
	t.fullStates += trial.fullStates
	for i := range t.tallies {
		sum, a := &t.tallies[i], trial.answers[i]
		sum.bleu.Add(bleu.Count(a.words, trial.original))
		sum.identical += one(slices.Equal(a.words, trial.original))
		sum.belowOptimum += one(a.score < trial.optimum-tie)
		sum.belowSource += one(a.score < trial.originalScore-tie)
		sum.proved += one(a.proved)
		sum.stopped += one(a.stopped)
		sum.states += a.states
		sum.elapsed += a.elapsed
	}
}

// Rows gives a row for each method, in the experiment's order.
func (t *Table) Rows() []Row {
	rows := make([]Row, len(t.tallies))
	for i, sum := range t.tallies {
		row := Row{
			Method: sum.method.String(), ID: percent(sum.identical, t.Bags), BLEU: math.NaN(),
			SearchErrors: percent(sum.belowOptimum, t.Judged), EstimatedSearchErrors: percent(sum.belowSource, t.Bags),
			Unfolded: math.NaN(), Proved: math.NaN(),
			Stopped: sum.stopped, MeanTime: sum.elapsed / time.Duration(max(t.Bags, 1)),
		}
		// With no 4-gram to match, even perfect answers would score 0.
		if sum.bleu.Totals[bleu.Order-1] > 0 {
			row.BLEU = sum.bleu.Score()
		}
		if !sum.method.IsBaseline() {
			row.Proved = percent(sum.proved, t.Bags)
			if t.Unfolded == t.Bags {
				row.Unfolded = percent(sum.states, t.fullStates)
			}
		}
		rows[i] = row
	}
	return rows
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
