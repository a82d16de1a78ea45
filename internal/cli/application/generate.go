package application

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// generationFlags are the settings that `generate amr`, `generate tree` and their experiments share.
type generationFlags struct {
	command.ConfigFlag
	command.ModelFlags
	ColumnWeights *command.WeightList `group:"Score:" placeholder:"W" help:"Weight of the expression's own probabilities."`
	WordWeight    *config.Weight      `group:"Score:" placeholder:"W" help:"Added for each word."`
	command.WordLimitFlag
	command.AlgorithmFlags
}

func openGeneration[I frontend.Input](
	ctx context.Context, s *command.Session, f generationFlags, path string, defaults *config.Config, inputs iter.Seq2[I, error],
) (*frontend.Batch[I], error) {
	scoring := command.ScoringFlags{ModelFlags: f.ModelFlags, ColumnWeights: f.ColumnWeights, WordWeight: f.WordWeight}
	settings, err := s.Settings(path, defaults, scoring, f.WordLimitFlag, f.AlgorithmFlags)
	if err != nil {
		return nil, err
	}
	settings.Options.K = 1
	options, err := s.LoadForWords(ctx, settings)
	return &frontend.Batch[I]{Name: corpus.Name(path), Noun: "sentence", Inputs: inputs, Settings: settings, Options: options}, err
}

// sentenceFlags say what to print for each input.
type sentenceFlags struct {
	K config.ListLength `name:"k" short:"k" default:"1" group:"Search:" placeholder:"N" help:"How many sentences to give for each input (1). A blank line ends each list."`
	batchFlags
}

type generatedJSON struct {
	command.RankingJSON
	Text  string `json:"text"`
	Prose string `json:"prose"`
	Error string `json:"error,omitempty"`
}

// generate prints prose, which it makes from a text that contract has respelled.
func generate[I frontend.Input](ctx context.Context, s *command.Session, f sentenceFlags, batch *frontend.Batch[I], comment string, contract func(string) string) error {
	batch.Options.K, batch.Settings.Options.K = int(f.K), int(f.K)
	style, unproved := prose.Style{Language: batch.Settings.Language}, 0
	pretty := command.Prettifier(func(text string) string { return style.Pretty(contract(text)) })
	err := runBatch(ctx, s, f.batchFlags, batch, func(int) string { return comment }, func(o frontend.Outcome[I]) (string, any) {
		line := generatedJSON{command.NewRankingJSON(o.Name(), o.Line, o.Result, o.Elapsed, pretty.JSON), o.Best().Text, pretty(o.Best().Text), ""}
		if o.Fault != nil {
			line.Error = o.Fault.Message
		} else if !o.Settled() {
			unproved++
		}
		if f.K == 1 || f.JSON() {
			return line.Prose, line
		}
		for _, r := range o.Realizations {
			fmt.Fprintln(s.Out, display.Printable(pretty(r.Text)))
		}
		return "", nil
	})
	if unproved > 0 && !f.JSON() {
		s.Note("the search did not prove %s the best; --format json says which", display.Plural(unproved, "sentence"))
	}
	return err
}

// evalGeneration refuses a file with any fault, since a score on the rest would mislead. lack says what an input with no reference lacks.
func evalGeneration[I frontend.Input](ctx context.Context, s *command.Session, f comparisonFlags, batch *frontend.Batch[I], lack string, b baseline[I]) error {
	var all []I
	for input, err := range batch.Inputs {
		if err != nil {
			return err
		} else if at := input.Where(); at.Reference == "" {
			return fmt.Errorf("%s:%d: %s", batch.Name, at.Line, lack)
		}
		all = append(all, input)
	}
	if all == nil {
		return errors.New(batch.Name + " has nothing to generate from")
	}
	batch.Inputs = frontend.All(all)
	table := comparison{noun: "sentence", metrics: []metric.Metric{metric.ProseBLEU}, details: []detailColumn{lengthColumn, provedColumn, timeColumn("ms/sentence")}}
	return evalBatch(ctx, s, f, batch, len(all), table, b)
}
