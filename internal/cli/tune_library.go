package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/tune"
	"github.com/widl-lang/widl/internal/tune/bleu"
	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

func init() {
	registerTuning[struct {
		Library tuneLibraryCommand `cmd:"" default:"withargs" help:"Make the \"expect … best\" lines of files hold. \"widl tune PATH…\" does the same."`
	}]()
}

type tuneLibraryCommand struct {
	pathsFlags
	tuneFlags
	configFlag
	scoringFlags
	algorithmFlags
	wordLimitFlag
}

func (c *tuneLibraryCommand) Run(ctx context.Context, s *session) error {
	// The files are read and judged by the test command's own code, so that the two cannot disagree.
	test := testCommand{configFlag: c.configFlag, jobsFlag: c.jobsFlag, scoringFlags: c.scoringFlags, searchFlags: c.searchFlags()}
	test.wordLimitFlag = c.wordLimitFlag
	suites, err := c.bestLines(ctx, s, &test)
	if err != nil {
		return err
	}
	settings, err := c.commonSettings(s, suites)
	if err != nil {
		return err
	}
	options := suites[0].trials[0].options
	t := tuning{settings: overridden(settings, []overrider{test.scoringFlags, test.searchFlags}), options: *options, metric: metric.Exact, tight: true}
	if err := c.checkWeightsOutput(s, t.settings); err != nil {
		return err
	}
	if t.problems, err = problemsOf(ctx, s, suites, *options); err != nil {
		return err
	}
	hasFourGram := func(p tune.Problem) bool { return len(strings.Fields(p.Reference)) >= bleu.Order }
	if c.metricOr(t.metric) == metric.BLEU && !slices.ContainsFunc(t.problems, hasFourGram) {
		return errors.New("BLEU is always 0 here, since no expected text has four words; leave out --metric")
	}

	if err := test.decide(ctx, s, suites); err != nil {
		return err
	}
	before, _ := outcomes(suites)
	result, err := c.fit(ctx, s, t)
	if err != nil {
		return err
	}
	options.Scoring = result.Best.Scoring
	if err := test.decide(ctx, s, suites); err != nil {
		return err
	}
	after, failures := outcomes(suites)
	for _, failure := range failures {
		fmt.Fprintln(s.stderr, display.Printable(failure))
	}
	fmt.Fprintf(s.stderr, "Of %s, %d held before and %d now.\n", display.Plural(len(t.problems), "best line"), before, after)
	return c.writeWeights(s, reweighted(t.settings, result.Best.Scoring))
}

// bestLines gives the files that have such lines, with no other trials. It refuses a library that it can read
// only in part, since weights for that part could break the rest.
func (c *tuneLibraryCommand) bestLines(ctx context.Context, s *session, test *testCommand) ([]*suite, error) {
	sources, err := c.sources(s)
	if err != nil {
		return nil, err
	}
	suites, err := test.load(ctx, s, sources)
	if err != nil {
		return nil, err
	}
	for _, u := range suites {
		u.trials = slices.DeleteFunc(u.trials, func(t *trial) bool { return t.Verb != "best" })
		for _, d := range u.hiding {
			s.fail(fmt.Errorf("%s:%d: %s", u.name, u.file.Syntax.LineAt(d.Span.Start), d.Message))
		}
		for _, t := range u.trials {
			if t.expr() == nil {
				result, _ := t.Decide(ctx, *t.options) // With no expression there is no search to fail.
				s.fail(fmt.Errorf("%s: %s", u.placeOf(t), result.Message))
			}
		}
	}
	suites = slices.DeleteFunc(suites, func(u *suite) bool { return len(u.trials) == 0 })
	switch {
	case s.status != statusFine:
		return nil, errors.New("nothing was tuned; mend these faults first, or leave their files out")
	case len(suites) == 0:
		return nil, fmt.Errorf("found no best line in %s; write one such as: expect $name best \"its best sentence\"", display.Plural(len(sources), "file"))
	}
	return suites, nil
}

func (t *trial) expr() *analysis.Expr {
	if _, definition := t.File.Resolve(t.Target); definition != nil {
		return definition.Expr
	}
	return nil
}

func (u *suite) placeOf(t *trial) string {
	return fmt.Sprintf("%s:%d", u.name, u.file.Syntax.LineAt(t.Declaration.Offset))
}

// commonSettings gives the settings of all the files, and has all trials share their options.
func (c *tuneLibraryCommand) commonSettings(s *session, suites []*suite) (*config.Config, error) {
	origin := func(settings *config.Config) string {
		if settings.Path == "" {
			return "the defaults"
		}
		return s.relative(settings.Path)
	}
	first, err := c.settings(s, suites[0].path)
	if err != nil {
		return nil, err
	}
	for _, u := range suites {
		settings, err := c.settings(s, u.path)
		if err != nil {
			return nil, err
		}
		if settings.Path != first.Path {
			return nil, fmt.Errorf("%s is under %s and %s is under %s; tune them apart, or name one file of settings with --config",
				suites[0].name, origin(first), u.name, origin(settings))
		}
		for _, t := range u.trials {
			t.options = suites[0].trials[0].options
		}
	}
	return first, nil
}

// problemsOf also names the lines that no weights can make hold.
func problemsOf(ctx context.Context, s *session, suites []*suite, options realize.Options) ([]tune.Problem, error) {
	var problems []tune.Problem
	for _, u := range suites {
		for _, t := range u.trials {
			verdict, err := realize.Score(ctx, t.expr(), t.Sentence.Text, options)
			if err != nil && !errors.Is(err, realize.ErrLimit) {
				return nil, fmt.Errorf("%s: %w", u.placeOf(t), err)
			}
			if err == nil && !verdict.Accepted {
				s.warn("%s: no weights can help, since `%s` cannot produce this text: %s",
					u.placeOf(t), t.Declaration.Source(t.Target.Span), expect.Mismatch(verdict))
			}
			problems = append(problems, tune.Expecting(u.placeOf(t), t.expr(), t.Sentence.Text))
		}
	}
	return problems, nil
}

// outcomes counts the trials that hold, and says why each other one does not.
func outcomes(suites []*suite) (held int, failures []string) {
	for _, u := range suites {
		for _, t := range u.trials {
			if t.result.Outcome == expect.Pass {
				held++
			} else {
				failures = append(failures, u.placeOf(t)+": "+t.result.Message)
			}
		}
	}
	return held, failures
}
