package cli

import (
	"context"
	"math"
	"time"

	"github.com/widl-lang/widl/internal/frontend/translate"
	"github.com/widl-lang/widl/internal/tune/metric"
)

func init() {
	registerExperiment[struct {
		Translation evalTranslationCommand `cmd:"" help:"Translate sentences, and compare them with references by BLEU."`
	}]()
}

type evalTranslationCommand struct {
	translationFlags
	referencesFlag
	comparisonFlags
	jobsFlag
	algorithmFlags
}

func (c *evalTranslationCommand) Run(ctx context.Context, s *session) error {
	job, references, err := c.prepareParallel(ctx, s, c.referencesFlag, c.algorithmFlags)
	if err != nil {
		return err
	}
	job.options.K = 1
	var outputs, glosses []string
	var proved int
	var elapsed time.Duration
	bar := s.startProgress("Translating", len(references))
	err = job.translateAll(ctx, s, c.jobsFlag, func(t translation) error {
		outputs, glosses = append(outputs, translate.Unescape(t.text())), append(glosses, translate.Unescape(job.table.Gloss(t.words)))
		if elapsed += t.elapsed; t.Optimal {
			proved++
		}
		bar.step()
		return nil
	})
	if bar.close(); err != nil {
		return err
	}
	count, length := float64(len(references)), func(texts []string) float64 { return 100 * wordsIn(texts) / wordsIn(references) }
	return c.printComparison(s, comparison{
		noun: "sentence", references: references, metrics: []metric.Metric{metric.BLEU},
		details: []detailColumn{{"length%", "length", formatShare}, {"proved%", "proved", formatShare}, {"ms/sentence", "ms", formatShare}},
		systems: []comparedSystem{
			{"word-by-word", glosses, []float64{length(glosses), math.NaN(), math.NaN()}},
			{"widl", outputs, []float64{length(outputs), 100 * float64(proved) / count, 1000 * elapsed.Seconds() / count}},
		},
	})
}
