package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/tune"
	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/realize"
)

func init() {
	registerTuning[struct {
		Headline tuneHeadlineCommand `cmd:"" help:"Raise ROUGE-2 on articles that have headlines."`
	}]()
}

type tuneHeadlineCommand struct {
	headlinedArticlesArg
	tuneFlags
	headlineFlags
}

func (c *tuneHeadlineCommand) Run(ctx context.Context, s *session) error {
	articles, err := c.headlinedArticles(s)
	if err != nil {
		return err
	}
	writer, err := c.headliner(ctx, s, c.File)
	if err != nil {
		return err
	}
	if err := c.checkWeightsOutput(s, writer.settings); err != nil {
		return err
	}
	// Each article's own model follows the general ones.
	general := len(writer.options.Models)
	t := tuning{settings: writer.settings, options: writer.options, metric: metric.ROUGE2}
	err = parallel.Map(ctx, c.jobsFor(len(articles)), slices.Values(articles), func(_ context.Context, a articleRead) (tune.Problem, error) {
		draft, err := a.value.Draft(t.options.MaxWords)
		if err != nil {
			return tune.Problem{}, err
		}
		expr, err := draft.Expression.Expr()
		return tune.Problem{
			Name: fmt.Sprintf("%s:%d", inputName(c.File), a.value.Line), Expr: expr, Reference: a.value.Reference,
			Models: append(make([]realize.Model, general), draft.Model),
		}, err
	}, func(p tune.Problem) error {
		t.problems = append(t.problems, p)
		return nil
	})
	if err != nil {
		return err
	}
	own := realize.WeightedModel{Model: t.problems[0].Models[general], Weight: *t.settings.DocumentWeight}
	t.options.Models = append(slices.Clip(t.options.Models), own)
	result, err := c.fit(ctx, s, t)
	if err != nil {
		return err
	}
	tuned := reweighted(t.settings, result.Best.Scoring)
	tuned.DocumentWeight = &result.Best.Scoring.Models[general].Weight
	return c.writeWeights(s, tuned)
}
