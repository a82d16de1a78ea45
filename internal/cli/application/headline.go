package application

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/cli/tuning"
	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/frontend/headline"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// headlineFlags are the settings that writing, judging and tuning headlines share.
type headlineFlags struct {
	command.ConfigFlag
	command.ModelFlags
	ColumnWeights  *command.WeightList `group:"Score:" placeholder:"W,W,W" help:"Weights of a phrase's keywords, its frequency and position, and its form."`
	DocumentWeight *config.Weight      `group:"Score:" placeholder:"W" help:"Weight of the model that is trained on each article."`
	WordWeight     *config.Weight      `group:"Score:" placeholder:"W" help:"Added for each word."`
	PhraseWeight   *config.Weight      `group:"Score:" placeholder:"W" help:"Added for each phrase."`
	MaxWords       *config.WordLimit   `group:"Search:" placeholder:"N" help:"The most words in a headline, or 0 for no limit (10)."`
	command.AlgorithmFlags
}

func (f headlineFlags) open(ctx context.Context, s *command.Session, path string, articles iter.Seq2[*headline.Article, error]) (*frontend.Batch[*headline.Article], error) {
	scoring := command.ScoringFlags{ModelFlags: f.ModelFlags, ColumnWeights: f.ColumnWeights, WordWeight: f.WordWeight, PhraseWeight: f.PhraseWeight}
	settings, err := s.Settings(path, headline.Defaults(), scoring, command.WordLimitFlag{MaxWords: f.MaxWords}, f.AlgorithmFlags)
	if err != nil {
		return nil, err
	}
	settings.DocumentWeight = cmp.Or((*float64)(f.DocumentWeight), settings.DocumentWeight)
	options, err := s.LoadForWords(ctx, settings)
	options.K = 1
	return &frontend.Batch[*headline.Article]{Name: corpus.Name(path), Noun: "headline", Inputs: articles, Settings: settings, Options: options, OwnModel: "article"}, err
}

type headlineCommand struct {
	File string `arg:"" help:"An article as text, or several as JSON Lines or CoNLL-U; - for standard input."`
	batchFlags
	headlineFlags
}

type headlineJSON struct {
	Line     int                   `json:"line"`
	Text     string                `json:"text"`
	Score    terminal.Number       `json:"score"`
	Features *command.FeaturesJSON `json:"features"`
	proofJSON
}

func (c *headlineCommand) Run(ctx context.Context, s *command.Session) error {
	batch, err := c.open(ctx, s, c.File, corpus.Records(s.Texts(), c.File, headline.Read))
	if err != nil {
		return err
	}
	comment := func(line int) string {
		return fmt.Sprintf("Headlines for the article at line %d of %s.\n"+
			"A phrase is weighted by its keywords, by its frequency and position, and by its form.", line, filepath.Base(batch.Name))
	}
	return runBatch(ctx, s, c.batchFlags, batch, comment, func(o frontend.Outcome[*headline.Article]) (string, any) {
		line := headlineJSON{Line: o.Line, Text: o.Best().Text}
		if line.Score, line.proofJSON = proofOf(s, batch, o); o.Fault == nil {
			line.Features = command.NewFeaturesJSON(o.Best().Features)
		}
		return line.Text, line
	})
}

// headlinedFlags name articles that have their headlines.
type headlinedFlags struct {
	File string `arg:"" help:"Articles with their headlines, as JSON Lines or CoNLL-U; - for standard input."`
	headlineFlags
}

// openAll refuses a file with any fault, since a score on the rest would mislead.
func (f headlinedFlags) openAll(ctx context.Context, s *command.Session) (batch *frontend.Batch[*headline.Article], count int, err error) {
	var all []*headline.Article
	for article, err := range corpus.Records(s.Texts(), f.File, headline.Read) {
		switch {
		case err != nil:
			return nil, 0, err
		case strings.TrimSpace(article.Reference) != "":
			all = append(all, article)
		case !article.IsEmpty():
			return nil, 0, fmt.Errorf(`%s:%d: the article has no headline to compare with; give it a "headline" in JSON Lines, `+
				`or a comment "# headline = …" in CoNLL-U`, corpus.Name(f.File), article.Line)
		}
	}
	if all == nil {
		return nil, 0, errors.New(corpus.Name(f.File) + " has no article")
	}
	batch, err = f.open(ctx, s, f.File, frontend.All(all))
	return batch, len(all), err
}

type evalHeadlineCommand struct {
	comparisonFlags
	headlinedFlags
}

func (c *evalHeadlineCommand) Run(ctx context.Context, s *command.Session) error {
	batch, count, err := c.openAll(ctx, s)
	if err != nil {
		return err
	}
	table := comparison{noun: "article", metrics: []metric.Metric{metric.ROUGE1, metric.ROUGE2}, details: []detailColumn{wordsColumn, provedColumn}}
	return evalBatch(ctx, s, c.comparisonFlags, batch, count, table,
		baseline[*headline.Article]{"Lead10", (*headline.Article).Lead10}, baseline[*headline.Article]{"Keywords", (*headline.Article).Keywords10})
}

type tuneHeadlineCommand struct {
	tuning.Flags
	headlinedFlags
}

func (c *tuneHeadlineCommand) Run(ctx context.Context, s *command.Session) error {
	batch, _, err := c.openAll(ctx, s)
	if err != nil {
		return err
	}
	return tuneBatch(ctx, s, c.Flags, batch, metric.ROUGE2)
}
