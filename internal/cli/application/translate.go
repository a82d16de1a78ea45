package application

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/cli/tuning"
	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/frontend/translate"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/tune/metric"
)

type translateCommand struct {
	translationFlags
	command.PrettyFlag
	batchFlags
	command.SearchFlags
}

type translationJSON struct {
	command.RankingJSON
	Source  string   `json:"source"`
	Text    string   `json:"text"`
	Unknown []string `json:"unknown"`
	Error   string   `json:"error,omitempty"`
}

const translationComment = `Each name that starts with "line-" holds the translations of that line of the source. The others
hold those of the words in the comment above them. A phrase's weights are its scores in the table,
and then a 1: the last column holds only the cost of changing places.`

func (c *translateCommand) Run(ctx context.Context, s *command.Session) error {
	if c.K != nil && *c.K > 1 && !c.JSON() {
		return errors.New("-k needs --format json, since plain output has one translation a line")
	}
	sentences, err := readSentences(s, c.Source)
	if err != nil {
		return err
	}
	batch, err := c.open(ctx, s, sentences, c.SearchFlags)
	if err != nil {
		return err
	}
	if !c.JSON() {
		batch.Options.K, batch.Settings.Options.K = 1, 1
	}
	unproved := 0
	err = runBatch(ctx, s, c.batchFlags, batch, func(int) string { return translationComment }, func(o frontend.Outcome[*translate.Sentence]) (string, any) {
		if !o.Settled() && o.Fault == nil {
			unproved++
		}
		return c.show(o)
	})
	if unproved > 0 && !c.JSON() {
		s.Note("the search did not prove %s the best; --format json says which", display.Plural(unproved, "translation"))
	}
	return err
}

// show applies --pretty, which here also undoes the escapes of Moses's tokenizer.
func (c *translateCommand) show(o frontend.Outcome[*translate.Sentence]) (text string, value any) {
	line := translationJSON{Source: strings.Join(o.Input.Words, " "), Text: o.Best().Text, Unknown: []string{}}
	line.RankingJSON = command.NewRankingJSON(o.Input.Name(), o.Line, o.Result, o.Elapsed, func(text string) *string { return c.Using(prose.Style{}.Pretty).JSON(translate.Restore(text)) })
	if o.Fault != nil {
		line.Error = o.Fault.Message
	} else {
		line.Unknown = append(line.Unknown, o.Input.Unknown()...)
	}
	if c.Pretty {
		return prose.Style{}.Pretty(translate.Restore(line.Text)), line
	}
	return line.Text, line
}

type evalTranslationCommand struct {
	parallelFlags
	comparisonFlags
}

func (c *evalTranslationCommand) Run(ctx context.Context, s *command.Session) error {
	pairs, err := c.readPairs(s)
	if err != nil {
		return err
	}
	batch, err := c.open(ctx, s, pairs, c.AlgorithmFlags)
	if err != nil {
		return err
	}
	batch.Options.K = 1
	table := comparison{noun: "sentence", metrics: []metric.Metric{metric.BLEU}, details: []detailColumn{lengthColumn, provedColumn, timeColumn("ms/sentence")}}
	return evalBatch(ctx, s, c.comparisonFlags, batch, len(pairs), table, baseline[*translate.Sentence]{"word-by-word", (*translate.Sentence).Gloss})
}

type tuneTranslationCommand struct {
	parallelFlags
	tuning.Flags
}

func (c *tuneTranslationCommand) Run(ctx context.Context, s *command.Session) error {
	pairs, err := c.readPairs(s)
	if err != nil {
		return err
	}
	pairs = slices.DeleteFunc(pairs, func(sentence *translate.Sentence) bool {
		err := translate.CheckLength(sentence.Words)
		if err != nil {
			s.Warn("%s:%d is left out: %v", corpus.Name(c.Source), sentence.Line, err)
		}
		return err != nil
	})
	batch, err := c.open(ctx, s, pairs, c.AlgorithmFlags)
	if err != nil {
		return err
	}
	return tuneBatch(ctx, s, c.Flags, batch, metric.BLEU)
}
