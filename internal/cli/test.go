package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/internal/config"
	"github.com/widl-lang/widl/internal/expect"
	"github.com/widl-lang/widl/internal/parallel"
	"github.com/widl-lang/widl/internal/report"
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
	if c.Update && (c.Expr != nil || slices.Contains(c.Paths, "-")) {
		return errors.New("--update rewrites files, so it cannot take -e or standard input")
	}
	sources, err := c.sources(s)
	if err != nil {
		return err
	}
	suites, err := c.load(ctx, s, sources)
	if err != nil {
		return err
	}
	if err := c.decide(ctx, s, suites); err != nil {
		return err
	}
	var files []report.File
	var total tally
	for _, suite := range suites {
		files = append(files, suite.report(s, c.Update && suite.update(s), &total))
	}
	if total.failed+total.undecided+total.syntaxErrors > 0 {
		s.foundFault()
	}
	if err := c.reporter(s).Report(s.out, files); err != nil {
		return err
	}
	if err := s.out.Flush(); err != nil {
		return err
	}
	switch {
	case len(files) > 0 && (c.Format == "text" || c.Format == "github"):
		fmt.Fprintf(s.stderr, "Tested %s: %s.\n", report.Plural(len(files), "file"), total)
	case len(files) == 0 && len(sources) > 0 && s.status == statusFine:
		return fmt.Errorf("found no expectation in %s; write one such as: expect $name best \"its best sentence\"", report.Plural(len(sources), "file"))
	}
	return nil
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
	check := func(_ context.Context, from source) (checked, error) {
		file, err := s.workspace.Snapshot().Check(from.path)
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
	var pool realize.Options
	for _, suite := range suites {
		for _, t := range suite.trials {
			trials, pool.Memory = append(trials, t), max(pool.Memory, t.options.Memory)
		}
	}
	if len(trials) == 0 {
		return nil
	}
	jobs := shareMemory(&pool, c.jobsFor(len(trials)))
	run := func(ctx context.Context, t *trial) (_ *trial, err error) {
		options := *t.options
		options.Memory = min(options.Memory, pool.Memory)
		t.result, err = t.Decide(ctx, options)
		return t, err
	}
	bar := s.startProgress("Testing", len(trials))
	defer bar.close()
	return parallel.Map(ctx, jobs, slices.Values(trials), run, func(*trial) error {
		bar.step()
		return nil
	})
}
