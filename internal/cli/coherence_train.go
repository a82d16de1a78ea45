package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	fitFlags
}

func (c *coherenceTrainCommand) Run(ctx context.Context, s *session) error {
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
	if err := (outputFlag{c.Output}).checkOutput(c.Documents); err != nil {
		return err
	}
	documents, err := c.allDocuments(s, c.Documents)
	if err != nil {
		return err
	}
	read := len(documents)
	documents = slices.DeleteFunc(documents, func(d *ordering.Document) bool { return len(d.Written()) < 2 })
	if short := read - len(documents); short > 0 {
		s.note("leaving out %s of fewer than two sentences", display.Plural(short, "document"))
	}
	spinner := s.startSpinner("training")
	model, err := ordering.Train(documents)
	if spinner.close(); err != nil {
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
	s.note("wrote %s: %s, %s, %s; weights %s", c.Output,
		display.Plural(len(documents), "document"), display.Plural(words, "word"), display.Plural(topics, "topic"), strings.Join(spelled, ", "))
	return nil
}

func (c *coherenceTrainCommand) fitWeights(ctx context.Context, s *session, documents []*ordering.Document, parts []coherence.Part) (weights coherence.Weights, err error) {
	t := tuning{metric: metric.Tau, options: config.Default().Options}
	// A time limit would make the weights depend on the machine.
	t.options.Timeout = 0
	for _, part := range parts {
		weights[part] = coherence.DefaultWeights[part]
		t.options.Models = append(t.options.Models, realize.WeightedModel{Weight: weights[part]})
	}
	spinner := s.startSpinner("training on parts of the documents")
	t.problems, err = ordering.TuningProblems(ctx, documents, parts, c.jobsFor(len(documents)))
	if spinner.close(); err != nil {
		return weights, err
	}
	if t.problems == nil {
		s.note("keeping the default weights, since fitting them takes %d documents of 2 to %d sentences", ordering.LeastTuned, ordering.MostTunedSentences)
		return weights, nil
	}
	result, err := c.fit(ctx, s, t)
	for i, model := range result.Best.Scoring.Models {
		weights[parts[i]] = model.Weight
	}
	return weights, err
}
