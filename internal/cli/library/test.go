package library

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/cli/command"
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
	Update bool `help:"Rewrite the text of each failing best or says line, where the best is proved."`
	coverFlags
	command.ConfigFlag
	command.JobsFlag
	command.ScoringFlags
	command.SearchFlags
}

func (c *testCommand) Run(ctx context.Context, s *command.Session) error {
	files, total, err := c.test(ctx, s)
	if err := c.report(s, s.Out, s.OutStyle, files, err); err != nil {
		return err
	}
	if len(files) > 0 && (c.Format == "text" || c.Format == "github") {
		fmt.Fprintf(s.Stderr, "Tested %s: %s.\n", display.Plural(len(files), "file"), total)
		if c.covers() {
			fmt.Fprintln(s.Stderr, total.Coverage())
		}
	}
	return nil
}

func (c *testCommand) test(ctx context.Context, s *command.Session) (files []report.File, total suite.Tally, err error) {
	if c.Update && (c.Expr != nil || slices.Contains(c.Paths, "-")) {
		return nil, total, errors.New("--update rewrites files, so it cannot take -e or standard input")
	}
	if c.List && c.Format != "text" {
		return nil, total, errors.New("--list prints for people, so it takes no other --format")
	}
	sources, err := c.sources(s)
	if err != nil {
		return nil, total, err
	}
	suites, err := loadSuites(ctx, s, sources, c.JobsFlag, c.covers(), c.ScoringFlags, c.SearchFlags)
	if err == nil {
		err = decide(ctx, s, suite.Trials(suites), c.JobsFlag)
	}
	if err == nil && c.covers() {
		err = c.cover(ctx, s, suites, c.JobsFlag)
	}
	if err != nil {
		return nil, total, err
	}
	for _, file := range suites {
		files = append(files, file.Report(s.Relative, c.Update && update(s, file), &total))
	}
	if !total.Clean() || !total.Covered(analysis.Error) || c.Strict && !total.Covered(analysis.Warning) {
		s.FoundFault()
	}
	if len(files) == 0 && len(sources) > 0 && s.Status == command.StatusFine {
		err = fmt.Errorf("found no expectation in %s; write one such as: expect $name best \"its best sentence\"", display.Plural(len(sources), "file"))
	}
	return files, total, err
}

func loadSuites(ctx context.Context, s *command.Session, sources []workspace.Source, jobs command.JobsFlag, all bool, flags ...command.Overrider) ([]*suite.File, error) {
	return suite.Load(ctx, s.Workspace.Snapshot(), sources, jobs.JobsFor(len(sources)), all, func(settings *config.Config) (realize.Options, error) {
		return s.Load(ctx, command.Overridden(settings, flags...))
	}, s.Fail)
}

func decide(ctx context.Context, s *command.Session, trials []*suite.Trial, jobs command.JobsFlag) error {
	if len(trials) == 0 {
		return nil
	}
	bar := s.StartProgress("Testing", len(trials))
	defer bar.Close()
	return suite.Decide(ctx, trials, jobs.JobsFor(len(trials)), bar.Step)
}

// update reports whether it rewrote the file.
func update(s *command.Session, file *suite.File) bool {
	updated, err := file.Update()
	if err != nil {
		s.Fail(err)
	}
	for _, t := range updated {
		s.Note("%s: now expects %s", t.Place(), t.Result.Update.Edits[0].Text)
	}
	return updated != nil
}
