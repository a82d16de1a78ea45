// Package frontend is the harness of the applications. Each is a package below this one, which reads its
// [Input] and writes an expression for it. The harness searches a [Batch] of inputs on all cores, tunes on it,
// and writes its expressions out with an [Emitter].
package frontend

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"time"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/internal/system/memshare"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/internal/tune"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

// An Input is one sentence, article or document. Its type embeds [Origin].
type Input interface {
	Where() Origin
	// Realize writes the input's expression and searches it. An error stops the batch, unless it is a [RefusalError].
	Realize(context.Context, realize.Options) (Output, error)
}

// An Origin is where an input starts in its file, with the text that it should give, if that is known.
type Origin struct {
	Line      int
	Reference string
}

// Where gives the origin itself.
func (o Origin) Where() Origin { return o }

// Name is that of the input's expression, where a file holds many.
func (o Origin) Name() string { return "line-" + strconv.Itoa(o.Line) }

// A RefusalError is an error that concerns one input alone.
type RefusalError struct{ Cause error }

func (r RefusalError) Error() string { return r.Cause.Error() }

// An Output is what an input gave.
type Output struct {
	realize.Result
	// Expression is [compose.Named], or nil for a blank input.
	Expression *compose.Node
	// Model is the input's own, if its batch has [Batch.OwnModel].
	Model *ngram.Model
}

// Search is the usual end of [Input.Realize]. A model other than nil fills the last place among the options'.
func Search(ctx context.Context, expression *compose.Node, own *ngram.Model, options realize.Options) (Output, error) {
	out := Output{Expression: expression, Model: own}
	if own != nil {
		options.Models = slices.Clone(options.Models)
		options.Models[len(options.Models)-1].Model = own
	}
	expr, err := expression.Expr()
	if err == nil {
		out.Result, err = realize.Search(ctx, expr, options)
	}
	if errors.Is(err, realize.ErrTooLarge) {
		err = RefusalError{err}
	}
	return out, err
}

// Best gives the first realization, which is empty if there is none.
func (o Output) Best() realize.Realization {
	if len(o.Realizations) == 0 {
		return realize.Realization{}
	}
	return o.Realizations[0]
}

// A Batch is the inputs of one file, with the settings that govern them.
type Batch[I Input] struct {
	// Name is that of the file, and Noun says what an input gives, such as "headline". Both are for messages.
	Name, Noun string
	// Inputs may give a [*records.Error] in the place of an input. Any other error ends the batch.
	Inputs iter.Seq2[I, error]
	// Options are those that were loaded from Settings.
	Settings *config.Config
	Options  realize.Options
	// OwnModel, if set, names the model that each input brings. Its weight is the settings' DocumentWeight.
	OwnModel string
	// Respell, if set, spells a realization as the references are.
	Respell func(string) string
}

// All gives inputs that have been read already.
func All[I Input](inputs []I) iter.Seq2[I, error] {
	return func(yield func(I, error) bool) {
		_ = slices.ContainsFunc(inputs, func(input I) bool { return !yield(input, nil) })
	}
}

// An Outcome has a fault or an output. Its input is the zero value if that could not be read.
type Outcome[I Input] struct {
	Input I
	Origin
	Output
	Fault   *records.Error
	Elapsed time.Duration
}

// SearchOptions have a place for the inputs' own model, after the others.
func (b *Batch[I]) SearchOptions() realize.Options {
	options := b.Options
	if b.OwnModel != "" {
		options.Models = append(slices.Clip(options.Models), realize.WeightedModel{Weight: *b.Settings.DocumentWeight})
	}
	return options
}

// ForJobs is [memshare.ForJobs] for searches that are timed. Those under a neural model take turns, and would count their wait.
func ForJobs(ctx context.Context, options realize.Options, jobs int) (context.Context, int) {
	for _, weighted := range options.Models {
		if _, takesTurns := weighted.Model.(scoring.TokenModel); takesTurns {
			jobs = 1
		}
	}
	return memshare.ForJobs(ctx, options.Memory, jobs)
}

// Run visits the outcome of each input, in their order.
func (b *Batch[I]) Run(ctx context.Context, jobs int, visit func(Outcome[I]) error) error {
	type read struct {
		input I
		err   error
	}
	inputs := func(yield func(read) bool) {
		b.Inputs(func(input I, err error) bool { return yield(read{input, err}) })
	}
	ctx, jobs = ForJobs(ctx, b.Options, jobs)
	return parallel.Map(ctx, jobs, inputs, func(ctx context.Context, r read) (Outcome[I], error) {
		if fault, ok := errors.AsType[*records.Error](r.err); ok {
			return Outcome[I]{Origin: Origin{Line: fault.Line}, Fault: fault}, nil
		} else if r.err != nil {
			return Outcome[I]{}, r.err
		}
		return b.realize(ctx, r.input)
	}, visit)
}

func (b *Batch[I]) realize(ctx context.Context, input I) (o Outcome[I], err error) {
	o.Input, o.Origin = input, input.Where()
	start := time.Now()
	o.Output, err = input.Realize(ctx, b.SearchOptions())
	o.Elapsed = time.Since(start)
	switch {
	case err != nil || o.Expression == nil || len(o.Realizations) > 0:
	case o.TooLong:
		err = RefusalError{fmt.Errorf("no %s was found within max-words, which is %d", b.Noun, b.Options.MaxWords)}
	default:
		err = RefusalError{fmt.Errorf("no %s was found; try --search auto", b.Noun)}
	}
	if errors.As(err, new(RefusalError)) {
		o.Fault, err = &records.Error{Name: b.Name, Line: o.Line, Message: err.Error()}, nil
	}
	return o, err
}

// Respelled spells a realization as the references are.
func (b *Batch[I]) Respelled(text string) string {
	if b.Respell == nil {
		return text
	}
	return b.Respell(text)
}

// Problems gives the inputs for tuning under [Batch.SearchOptions]. They must have been read without fault.
func (b *Batch[I]) Problems() (problems []tune.Problem) {
	for input := range b.Inputs {
		search := func(ctx context.Context, options realize.Options) (realize.Result, error) {
			out, err := input.Realize(ctx, options)
			for i := range out.Realizations {
				out.Realizations[i].Text = b.Respelled(out.Realizations[i].Text)
			}
			return out.Result, err
		}
		problems = append(problems, tune.Problem{Name: fmt.Sprintf("%s:%d", b.Name, input.Where().Line), Reference: input.Where().Reference, Search: search})
	}
	return problems
}
