package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/internal/lint/report"
	"github.com/widl-lang/widl/internal/lint/suite"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

type testCommand struct {
	pathsFlags
	reporterFlag
	Update bool `help:"Rewrite the text of each failing best line, where the best is proved."`
	configFlag
	jobsFlag
	scoringFlags
	searchFlags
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

func (c *testCommand) test(ctx context.Context, s *session) (files []report.File, total suite.Tally, err error) {
	if c.Update && (c.Expr != nil || slices.Contains(c.Paths, "-")) {
		return nil, total, errors.New("--update rewrites files, so it cannot take -e or standard input")
	}
	sources, err := c.sources(s)
	if err != nil {
		return nil, total, err
	}
	suites, err := loadSuites(ctx, s, sources, c.jobsFlag, c.scoringFlags, c.searchFlags)
	if err == nil {
		err = decide(ctx, s, suite.Trials(suites), c.jobsFlag)
	}
	if err != nil {
		return nil, total, err
	}
	for _, file := range suites {
		files = append(files, file.Report(s.relative, c.Update && update(s, file), &total))
	}
	if !total.Clean() {
		s.foundFault()
	}
	if len(files) == 0 && len(sources) > 0 && s.status == statusFine {
		err = fmt.Errorf("found no expectation in %s; write one such as: expect $name best \"its best sentence\"", display.Plural(len(sources), "file"))
	}
	return files, total, err
}

func loadSuites(ctx context.Context, s *session, sources []workspace.Source, jobs jobsFlag, flags ...overrider) ([]*suite.File, error) {
	return suite.Load(ctx, s.workspace.Snapshot(), sources, jobs.jobsFor(len(sources)), func(settings *config.Config) (realize.Options, error) {
		return s.load(ctx, overridden(settings, flags...))
	}, s.fail)
}

func decide(ctx context.Context, s *session, trials []*suite.Trial, jobs jobsFlag) error {
	if len(trials) == 0 {
		return nil
	}
	bar := s.startProgress("Testing", len(trials))
	defer bar.close()
	return suite.Decide(ctx, trials, jobs.jobsFor(len(trials)), bar.step)
}

// update reports whether it rewrote the file.
func update(s *session, file *suite.File) bool {
	updated, err := file.Update()
	if err != nil {
		s.fail(err)
	}
	for _, t := range updated {
		s.note("%s: now expects %s", t.Place(), t.Result.Update.Edits[0].Text)
	}
	return updated != nil
}
