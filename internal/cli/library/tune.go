package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/cli/tuning"
	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/lint/suite"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/tune"
	"github.com/widl-lang/widl/internal/tune/bleu"
	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/realize"
)

type tuneLibraryCommand struct {
	pathsFlags
	tuning.Flags
	command.ConfigFlag
	command.ScoringFlags
	command.AlgorithmFlags
	command.WordLimitFlag
}

func (c *tuneLibraryCommand) Run(ctx context.Context, s *command.Session) error {
	flags := []command.Overrider{c.ScoringFlags, c.AlgorithmFlags, c.WordLimitFlag}
	files, err := c.bestLines(ctx, s, flags)
	if err != nil {
		return err
	}
	if err := shareOptions(s, files); err != nil {
		return err
	}
	trials, options := suite.Trials(files), files[0].Options
	settings, t := command.Overridden(files[0].Settings, flags...), tuning.Task{Options: *options, Metric: metric.Exact, Tight: true}
	if err := c.CheckWeightsOutput(s, settings); err != nil {
		return err
	}
	if t.Problems, err = problemsOf(ctx, s, trials, *options); err != nil {
		return err
	}
	hasFourGram := func(p tune.Problem) bool { return len(strings.Fields(p.Reference)) >= bleu.Order }
	if c.MetricOr(t.Metric) == metric.BLEU && !slices.ContainsFunc(t.Problems, hasFourGram) {
		return errors.New("BLEU is always 0 here, since no expected text has four words; leave out --metric")
	}
	if err := decide(ctx, s, trials, c.JobsFlag); err != nil {
		return err
	}
	before := len(trials) - len(failing(trials))
	result, err := c.Fit(ctx, s, t)
	if err != nil {
		return err
	}
	options.Scoring = result.Best.Scoring
	if err := decide(ctx, s, trials, c.JobsFlag); err != nil {
		return err
	}
	for _, trial := range failing(trials) {
		fmt.Fprintln(s.Stderr, display.Printable(trial.Place()+": "+trial.Result.Message))
	}
	fmt.Fprintf(s.Stderr, "Of %s, %d held before and %d now.\n", display.Plural(len(trials), "best line"), before, len(trials)-len(failing(trials)))
	return c.WriteWeights(s, tuning.Reweighted(settings, result.Best.Scoring))
}

func failing(trials []*suite.Trial) []*suite.Trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t *suite.Trial) bool { return t.Result.Outcome == expect.Pass })
}

// bestLines gives the files that have such lines, with no other trials. It refuses a library that it can read
// only in part, since weights for that part could break the rest.
func (c *tuneLibraryCommand) bestLines(ctx context.Context, s *command.Session, flags []command.Overrider) ([]*suite.File, error) {
	sources, err := c.sources(s)
	if err != nil {
		return nil, err
	}
	files, err := loadSuites(ctx, s, sources, c.JobsFlag, false, flags...)
	if err != nil {
		return nil, err
	}
	for _, f := range files {
		f.Trials = slices.DeleteFunc(f.Trials, func(t *suite.Trial) bool { return !t.Ranks() })
		for _, d := range f.Hiding {
			s.Fail(fmt.Errorf("%s:%d: %s", f.Name, f.Checked.Syntax.LineAt(d.Span.Start), d.Message))
		}
		for _, t := range f.Trials {
			if expr, fault := t.Tested(); expr == nil {
				s.Fail(fmt.Errorf("%s: %s", t.Place(), fault))
			}
		}
	}
	files = slices.DeleteFunc(files, func(f *suite.File) bool { return len(f.Trials) == 0 })
	switch {
	case s.Status != command.StatusFine:
		return nil, errors.New("nothing was tuned; mend these faults first, or leave their files out")
	case len(files) == 0:
		return nil, fmt.Errorf("found no best line in %s; write one such as: expect $name best \"its best sentence\"", display.Plural(len(sources), "file"))
	}
	return files, nil
}

// shareOptions gives all files the options of the first, unless some are under other settings.
func shareOptions(s *command.Session, files []*suite.File) error {
	origin := func(f *suite.File) string {
		if f.Settings.Path == "" {
			return f.Name + " is under the defaults"
		}
		return f.Name + " is under " + s.Relative(f.Settings.Path)
	}
	for _, f := range files {
		if f.Settings.Path != files[0].Settings.Path {
			return fmt.Errorf("%s and %s; tune them apart, or name one file of settings with --config", origin(files[0]), origin(f))
		}
		f.Options = files[0].Options
	}
	return nil
}

// problemsOf also names the lines that no weights can make hold.
func problemsOf(ctx context.Context, s *command.Session, trials []*suite.Trial, options realize.Options) (problems []tune.Problem, err error) {
	for _, t := range trials {
		expr, _ := t.Tested()
		verdict, err := t.TextOf(ctx, expr, options, t.Language())
		if err != nil && !errors.Is(err, realize.ErrLimit) {
			return nil, fmt.Errorf("%s: %w", t.Place(), err)
		}
		if err == nil && !verdict.Accepted && t.Verb == "says" {
			s.Warn("%s: no weights can help, since no text of `%s` has this prose", t.Place(), t.Declaration.Source(t.Target.Span))
		} else if err == nil && !verdict.Accepted {
			s.Warn("%s: no weights can help, since `%s` cannot produce this text: %s", t.Place(), t.Declaration.Source(t.Target.Span), expect.Mismatch(verdict))
		}
		problems = append(problems, tune.Expecting(t.Place(), expr, cmp.Or(verdict.Text, t.Sentence.Text)))
	}
	return problems, nil
}
