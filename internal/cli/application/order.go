package application

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/frontend/ordering"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/realize"
)

type orderCommand struct {
	File string `arg:"" help:"A document as text, or several as JSON Lines; - for standard input."`
	coherenceModelFlag
	documentFlags
	batchFlags
	command.AlgorithmFlags
}

type orderJSON struct {
	Line  int             `json:"line"`
	ID    json.RawMessage `json:"id,omitempty"`
	Order []int           `json:"order"`
	Score terminal.Number `json:"score"`
	proofJSON
}

func (c *orderCommand) Run(ctx context.Context, s *command.Session) error {
	model, settings, err := c.open(c.AlgorithmFlags)
	if err != nil {
		return err
	}
	batch := &frontend.Batch[*ordering.Document]{Name: corpus.Name(c.File), Noun: "order", Inputs: c.documents(s, c.File), Settings: settings, Options: settings.Options}
	batch.Options.K, batch.Options.Models = 1, []realize.WeightedModel{{Model: model, Weight: 1}}
	comment := func(int) string {
		return fmt.Sprintf("All orders of each document of %s, which is named after its line.\n"+
			"What follows ## in a sentence is its row of the entity grid.", filepath.Base(batch.Name))
	}
	return runBatch(ctx, s, c.batchFlags, batch, comment, func(o frontend.Outcome[*ordering.Document]) (string, any) {
		line, words := orderJSON{Line: o.Line}, []string{}
		if d := o.Input; o.Fault == nil {
			if d.Unsplit {
				s.Warn("%s: %s", batch.Name, unsplitWarning)
			}
			if isUnspaced(d) {
				s.Warn("%s: %s", batch.Name, corpus.UnspacedWarning)
			}
			line.ID, line.Order = d.ID, d.Order(o.Best().Text)
			for _, index := range line.Order {
				words = append(words, strings.Fields(d.Sentences[index])...)
			}
		}
		line.Score, line.proofJSON = proofOf(s, batch, o)
		return strings.Join(words, " "), line
	})
}
