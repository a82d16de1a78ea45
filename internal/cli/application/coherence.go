package application

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/cli/lm"
	"github.com/widl-lang/widl/internal/cli/tuning"
	"github.com/widl-lang/widl/internal/frontend/ordering"
	"github.com/widl-lang/widl/internal/scoring/coherence"
	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

type coherenceTrainCommand struct {
	Documents []string         `arg:"" help:"JSON Lines, text files of one document each, or folders of them; - for standard input."`
	Output    string           `short:"o" required:"" placeholder:"MODEL" help:"Write the model here."`
	Without   []coherence.Part `placeholder:"PART" help:"Give these the weight 0: ibm-direct, ibm-inverse, content, entity, stage."`
	documentFlags
	tuning.FitFlags
}

func (c *coherenceTrainCommand) Run(ctx context.Context, s *command.Session) error {
	var parts []coherence.Part
	for part := range coherence.Part(len(coherence.PartNames)) {
		if !slices.Contains(c.Without, part) {
			parts = append(parts, part)
		}
	}
	if parts == nil {
		return errors.New("--without leaves no part")
	}
	if c.Output == "-" {
		return errors.New("--output needs a file name")
	}
	if err := (lm.OutputFlag{Output: c.Output}).CheckOutput(c.Documents); err != nil {
		return err
	}
	documents, err := c.allDocuments(s, c.Documents)
	if err != nil {
		return err
	}
	read := len(documents)
	documents = slices.DeleteFunc(documents, func(d *ordering.Document) bool { return len(d.Written()) < 2 })
	if short := read - len(documents); short > 0 {
		s.Note("leaving out %s of fewer than two sentences", display.Plural(short, "document"))
	}
	spinner := s.StartSpinner("training")
	model, err := ordering.Train(documents)
	if spinner.Close(); err != nil {
		return err
	}
	weights, err := c.fitWeights(ctx, s, documents, parts)
	if err != nil {
		return err
	}
	if err := rewrite.Atomically(c.Output, model.With(weights).Write); err != nil {
		return err
	}
	var spelled []string
	for _, part := range parts {
		spelled = append(spelled, fmt.Sprintf("%s %g", part, weights[part]))
	}
	words, topics := model.Size()
	s.Note("wrote %s: %s, %s, %s; weights %s", c.Output,
		display.Plural(len(documents), "document"), display.Plural(words, "word"), display.Plural(topics, "topic"), strings.Join(spelled, ", "))
	return nil
}

func (c *coherenceTrainCommand) fitWeights(ctx context.Context, s *command.Session, documents []*ordering.Document, parts []coherence.Part) (weights coherence.Weights, err error) {
	t := tuning.Task{Metric: metric.Tau, Options: config.Default().Options}
	// A time limit would make the weights depend on the machine.
	t.Options.Timeout = 0
	for _, part := range parts {
		weights[part] = coherence.DefaultWeights[part]
		t.Options.Models = append(t.Options.Models, realize.WeightedModel{Weight: weights[part]})
	}
	spinner := s.StartSpinner("training on parts of the documents")
	t.Problems, err = ordering.TuningProblems(ctx, documents, parts, c.JobsFor(len(documents)))
	if spinner.Close(); err != nil {
		return weights, err
	}
	if t.Problems == nil {
		s.Note("keeping the default weights, since fitting them takes %d documents of 2 to %d sentences", ordering.LeastTuned, ordering.MostTunedSentences)
		return weights, nil
	}
	result, err := c.Fit(ctx, s, t)
	for i, model := range result.Best.Scoring.Models {
		weights[parts[i]] = model.Weight
	}
	return weights, err
}
