package cli

import (
	"context"
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/tune/metric"
)

func init() {
	registerExperiment[struct {
		Headline evalHeadlineCommand `cmd:"" help:"Score headlines by ROUGE, beside the baselines Lead10 and Keywords."`
	}]()
}

type evalHeadlineCommand struct {
	headlinedArticlesArg
	comparisonFlags
	jobsFlag
	headlineFlags
}

func (c *evalHeadlineCommand) Run(ctx context.Context, s *session) error {
	articles, err := c.headlinedArticles(s)
	if err != nil {
		return err
	}
	writer, err := c.headliner(ctx, s, c.File)
	if err != nil {
		return err
	}
	var references, leads, keywords, headlines []string
	proved, bar := 0.0, s.startProgress("articles", len(articles))
	err = writer.writeAll(ctx, c.jobsFor(len(articles)), slices.Values(articles), func(h writtenHeadline) error {
		article := articles[len(headlines)].value
		references, headlines = append(references, article.Reference), append(headlines, h.text())
		leads, keywords = append(leads, article.Lead10()), append(keywords, h.draft.Keywords10())
		if h.Optimal {
			proved++
		}
		bar.step()
		return nil
	})
	if bar.close(); err != nil {
		return err
	}
	system := func(name string, outputs []string, proved float64) comparedSystem {
		count := float64(len(outputs))
		return comparedSystem{name, outputs, []float64{wordsIn(outputs) / count, 100 * proved / count}}
	}
	return c.printComparison(s, comparison{
		noun: "article", references: references, metrics: []metric.Metric{metric.ROUGE1, metric.ROUGE2},
		details: []detailColumn{{"words", "words", formatShare}, {"proved%", "proved", formatShare}},
		systems: []comparedSystem{system("Lead10", leads, math.NaN()), system("Keywords", keywords, math.NaN()), system("widl", headlines, proved)},
	})
}
