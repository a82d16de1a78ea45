package application

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/cli/tuning"
	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/tune/metric"
)

// batchFlags are those of a command that prints a line for each input.
type batchFlags struct {
	command.FormatFlag
	EmitWIDL string `name:"emit-widl" placeholder:"OUT.widl" help:"Also write the expressions to this file, and beside it the settings under which it gives the same results."`
	command.JobsFlag
}

// checkEmit refuses, before the long work, a file that has the wrong name or holds someone's work.
func (f batchFlags) checkEmit() error {
	if f.EmitWIDL == "" {
		return nil
	}
	if filepath.Ext(f.EmitWIDL) != ".widl" {
		return fmt.Errorf("--emit-widl takes the name of the file to write, which ends in .widl; got %q", f.EmitWIDL)
	}
	return frontend.CheckEmittable(f.EmitWIDL)
}

// runBatch prints what show makes of each outcome: its text, or its value in JSON. Even a faulty input gets its
// line, so that output stays aligned with input. The comment is [frontend.Emitter.Comment].
func runBatch[I frontend.Input](
	ctx context.Context, s *command.Session, f batchFlags, batch *frontend.Batch[I],
	comment func(line int) string, show func(frontend.Outcome[I]) (text string, value any),
) error {
	if err := f.checkEmit(); err != nil {
		return err
	}
	batch.Settings = s.Anchored(batch.Settings)
	emitter := frontend.Emitter[I]{Path: f.EmitWIDL, Batch: batch, Comment: comment}
	err := batch.Run(ctx, f.JobsFor(math.MaxInt), func(o frontend.Outcome[I]) error {
		if o.Fault != nil {
			s.Fail(o.Fault)
		}
		if text, value := show(o); !f.JSON() {
			fmt.Fprintln(s.Out, display.Printable(text))
		} else if err := terminal.WriteJSON(s.Out, value); err != nil {
			return err
		}
		return cmp.Or(s.Out.Flush(), emitter.Add(o))
	})
	if err != nil {
		return err
	}
	return emitter.Finish()
}

// proofJSON ends the JSON of an input that has one result.
type proofJSON struct {
	Optimal    bool            `json:"optimal"`
	Confidence float64         `json:"confidence,omitempty"`
	Gap        terminal.Number `json:"gap"`
	Error      string          `json:"error,omitempty"`
}

// proofOf also warns of a result that is not proved. The score and the gap of a fault are not numbers.
func proofOf[I frontend.Input](s *command.Session, batch *frontend.Batch[I], o frontend.Outcome[I]) (score terminal.Number, proof proofJSON) {
	if none := terminal.Number(math.NaN()); o.Fault != nil {
		return none, proofJSON{Gap: none, Error: o.Fault.Error()}
	}
	if !o.Settled() {
		s.Warn("%s:%d: the %s is not proved the best", batch.Name, o.Line, batch.Noun)
	}
	return terminal.Number(o.Best().Score), proofJSON{Optimal: o.Optimal, Confidence: o.Confidence, Gap: terminal.Number(o.Gap)}
}

// A baseline is a simpler system, which is asked once its input has been realized.
type baseline[I frontend.Input] struct {
	name   string
	output func(I) string
}

// evalBatch compares the best realizations of so many inputs, and some baselines, with the references.
func evalBatch[I frontend.Input](ctx context.Context, s *command.Session, f comparisonFlags, batch *frontend.Batch[I], count int, c comparison, baselines ...baseline[I]) error {
	for _, b := range baselines {
		c.systems = append(c.systems, comparedSystem{name: b.name, proved: math.NaN(), milliseconds: math.NaN()})
	}
	own, bar := comparedSystem{name: "widl"}, s.StartProgress(c.noun+"s", count)
	err := batch.Run(ctx, f.JobsFor(count), func(o frontend.Outcome[I]) error {
		if o.Fault != nil {
			s.Fail(o.Fault)
		}
		for i, b := range baselines {
			c.systems[i].outputs = append(c.systems[i].outputs, batch.Respelled(b.output(o.Input)))
		}
		c.references, own.outputs = append(c.references, o.Reference), append(own.outputs, batch.Respelled(o.Best().Text))
		if own.milliseconds += 1000 * o.Elapsed.Seconds() / float64(count); o.Optimal {
			own.proved++
		}
		bar.Step()
		return nil
	})
	if bar.Close(); err != nil {
		return err
	}
	own.proved = 100 * own.proved / float64(count)
	c.systems = append(c.systems, own)
	return f.printComparison(s, c)
}

// tuneBatch fits the weights to the references, and writes them.
func tuneBatch[I frontend.Input](ctx context.Context, s *command.Session, f tuning.Flags, batch *frontend.Batch[I], m metric.Metric) error {
	if err := f.CheckWeightsOutput(s, batch.Settings); err != nil {
		return err
	}
	result, err := f.Fit(ctx, s, tuning.Task{Problems: batch.Problems(), Options: batch.SearchOptions(), Metric: m})
	if err != nil {
		return err
	}
	tuned := tuning.Reweighted(batch.Settings, result.Best.Scoring)
	if batch.OwnModel != "" {
		tuned.DocumentWeight = &result.Best.Scoring.Models[len(tuned.Models)].Weight
	}
	return f.WriteWeights(s, tuned)
}
