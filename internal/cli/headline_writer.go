package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/widl-lang/widl/internal/frontend/headline"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

// headlineFlags are the settings that writing, judging and tuning headlines share.
type headlineFlags struct {
	configFlag
	modelFlags
	ColumnWeights  *weightList       `group:"Score:" placeholder:"W,W,W" help:"Weights of a phrase's keywords, its frequency and position, and its form."`
	DocumentWeight *config.Weight    `group:"Score:" placeholder:"W" help:"Weight of the model that is trained on each article."`
	WordWeight     *config.Weight    `group:"Score:" placeholder:"W" help:"Added for each word."`
	PhraseWeight   *config.Weight    `group:"Score:" placeholder:"W" help:"Added for each phrase."`
	MaxWords       *config.WordLimit `group:"Search:" placeholder:"N" help:"The most words in a headline, or 0 for no limit (10)."`
	algorithmFlags
}

func (f headlineFlags) override(settings *config.Config) {
	scoringFlags{f.modelFlags, f.ColumnWeights, f.WordWeight, f.PhraseWeight}.override(settings)
	wordLimitFlag{f.MaxWords}.override(settings)
	f.algorithmFlags.override(settings)
	if f.DocumentWeight != nil {
		settings.DocumentWeight = (*float64)(f.DocumentWeight)
	}
}

// A headliner holds the settings of an input, and the options that were loaded from them.
type headliner struct {
	settings *config.Config
	options  realize.Options
}

func (f headlineFlags) headliner(ctx context.Context, s *session, input string) (headliner, error) {
	settings, err := f.applicationSettings(s, input, headline.Defaults(), f)
	if err != nil {
		return headliner{}, err
	}
	options, err := s.loadForWords(ctx, settings)
	return headliner{settings, options}, err
}

// A writtenHeadline has either a fault or one realization.
type writtenHeadline struct {
	line  int
	draft headline.Draft
	realize.Result
	fault error
}

func (h writtenHeadline) text() string {
	if h.fault != nil {
		return ""
	}
	return h.Realizations[0].Text
}

// writeAll hands over a headline for each article, in their order.
func (w headliner) writeAll(ctx context.Context, jobs int, articles iter.Seq[articleRead], use func(writtenHeadline) error) error {
	options := w.options
	options.K = 1
	ctx, jobs = shareMemory(ctx, options.Memory, jobs)
	return parallel.Map(ctx, jobs, articles, func(ctx context.Context, read articleRead) (h writtenHeadline, err error) {
		if fault, ok := errors.AsType[*records.Error](read.err); ok {
			return writtenHeadline{line: fault.Line, fault: fault}, nil
		} else if read.err != nil {
			return h, read.err
		}
		h.line = read.value.Line
		if h.draft, err = read.value.Draft(options.MaxWords); err == nil {
			h.Result, err = h.draft.Realize(ctx, options, *w.settings.DocumentWeight)
		}
		if err == nil && len(h.Realizations) == 0 {
			h.fault = fmt.Errorf("found no headline for the article at line %d; try --search auto", h.line)
		}
		return h, err
	}, use)
}
