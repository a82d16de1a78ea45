package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/lint/report"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

func init() { register[testCommand]("test", "Check the expect lines of files.") }

type testCommand struct {
	pathsFlags
	reporterFlag
	Update bool `help:"Rewrite the text of each failing best line, where the best is proved."`
	configFlag
	jobsFlag
	scoringFlags
	searchFlags
}

// A trial is an expectation with what it takes to decide it, and then its result.
type trial struct {
	expect.Expectation
	options *realize.Options
	result  expect.Result
}

func (c *testCommand) Run(ctx context.Context, s *session) error {
	files, total, err := c.test(ctx, s)
	if err := c.report(s, s.out, s.outStyle, files, err); err != nil {
		return err
	}
	if len(files) > 0 && (c.Format == "text" || c.Format == "github") {
		fmt.Fprintf(s.stderr, "Tested %s: %s.\n", display.Plural(len(files), "file"), total)
	}
	return nil
}

func (c *testCommand) test(ctx context.Context, s *session) (files []report.File, total tally, err error) {
	if c.Update && (c.Expr != nil || slices.Contains(c.Paths, "-")) {
		return nil, total, errors.New("--update rewrites files, so it cannot take -e or standard input")
	}
	sources, err := c.sources(s)
	if err != nil {
		return nil, total, err
	}
	suites, err := c.load(ctx, s, sources)
	if err == nil {
		err = c.decide(ctx, s, suites)
	}
	if err != nil {
		return nil, total, err
	}
	for _, suite := range suites {
		files = append(files, suite.report(s, c.Update && suite.update(s), &total))
	}
	if total.failed+total.undecided+total.syntaxErrors > 0 {
		s.foundFault()
	}
	if len(files) == 0 && len(sources) > 0 && s.status == statusFine {
		err = fmt.Errorf("found no expectation in %s; write one such as: expect $name best \"its best sentence\"", display.Plural(len(sources), "file"))
	}
	return files, total, err
}

// load checks the files, and gives those with something to report. A file whose settings or models cannot be
// read is left out, since other ones would give other sentences.
func (c *testCommand) load(ctx context.Context, s *session, sources []source) ([]*suite, error) {
	var suites []*suite
	optionsOf := map[*config.Config]*realize.Options{}
	prepare := func(found *suite) error {
		settings, err := c.settings(s, found.path)
		if err != nil {
			return err
		}
		expectations := expect.In(found.file)
		if optionsOf[settings] == nil && len(expectations) > 0 {
			options, err := c.options(ctx, s, found.path, c.scoringFlags, c.searchFlags)
			if err != nil {
				return err
			}
			optionsOf[settings] = &options
		}
		for _, e := range expectations {
			found.trials = append(found.trials, &trial{Expectation: e, options: optionsOf[settings]})
		}
		found.hiding = expect.Hidden(found.file, &settings.Lint)
		if len(found.trials) > 0 || len(found.hiding) > 0 {
			suites = append(suites, found)
		}
		return nil
	}
	type checked struct {
		*suite
		trouble error
	}
	snapshot := s.workspace.Snapshot().Frozen()
	check := func(_ context.Context, from source) (checked, error) {
		file, err := snapshot.Check(from.path)
		return checked{&suite{source: from, file: file}, err}, nil
	}
	err := parallel.Map(ctx, c.jobsFor(len(sources)), slices.Values(sources), check, func(found checked) error {
		if found.trouble == nil {
			found.trouble = prepare(found.suite)
		}
		if found.trouble != nil {
			s.fail(found.trouble)
		}
		return nil
	})
	return suites, err
}

func (c *testCommand) decide(ctx context.Context, s *session, suites []*suite) error {
	var trials []*trial
	// All searches share the largest memory limit, and none gets more than its own.
	var memory int64
	for _, suite := range suites {
		for _, t := range suite.trials {
			trials, memory = append(trials, t), max(memory, t.options.Memory)
		}
	}
	if len(trials) == 0 {
		return nil
	}
	ctx, jobs := shareMemory(ctx, memory, c.jobsFor(len(trials)))
	run := func(ctx context.Context, t *trial) (_ *trial, err error) {
		t.result, err = t.Decide(ctx, *t.options)
		return t, err
	}
	bar := s.startProgress("Testing", len(trials))
	defer bar.close()
	return parallel.Map(ctx, jobs, slices.Values(trials), run, func(*trial) error {
		bar.step()
		return nil
	})
}
