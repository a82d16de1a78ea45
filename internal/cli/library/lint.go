package library

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/lint/report"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/workspace"
)

type lintCommand struct {
	pathsFlags
	reporterFlag
	Strict      bool `help:"Fail on warnings too."`
	Fix         bool `help:"Apply the fixes that cannot change what a file means."`
	UnsafeFixes bool `help:"Apply the other fixes too."`
	Diff        bool `help:"Change nothing. Show what the fixes would change, and fail if anything would."`
	command.ConfigFlag
	command.JobsFlag

	linter lint.Linter
}

// reporterFlag is the --format of the commands that report findings.
type reporterFlag struct {
	Format reportFormat `default:"text" placeholder:"FORMAT" help:"Print as text, or as json, github, sarif or junit."`
}

// report writes what was found, and with it every failure of the run, the one that ended it included.
func (f reporterFlag) report(s *command.Session, to io.Writer, style terminal.Style, files []report.File, last error) error {
	if last != nil {
		s.Fail(last)
	}
	if err := s.Out.Flush(); err != nil {
		return err
	}
	if err := report.For(string(f.Format), style).Report(to, report.Run{Files: files, Failures: s.Failures}); err != nil {
		return err
	}
	return s.Out.Flush()
}

type reportFormat string

// Validate is called by kong.
func (f reportFormat) Validate() error {
	if !slices.Contains(report.Formats(), string(f)) {
		return fmt.Errorf("%q is not one of %s", string(f), strings.Join(report.Formats(), ", "))
	}
	return nil
}

// A linted file has a report unless it could not be read. Its trouble does not stop the other files.
type linted struct {
	report            *report.File
	trouble, modelErr error
}

func (c *lintCommand) Run(ctx context.Context, s *command.Session) error {
	files, done, err := c.check(ctx, s)
	counts := report.Count(files)
	if counts[analysis.Error] > 0 || c.Strict && counts[analysis.Warning] > 0 {
		s.FoundFault()
	}
	if done.printed {
		err = c.report(s, s.Stderr, s.ErrStyle, files, err)
	} else {
		err = c.report(s, s.Out, s.OutStyle, files, err)
	}
	if err == nil && c.Format == "text" && len(files) > 0 {
		// A run that fails for another reason must not say that there are no problems.
		outcome := ""
		if counts[analysis.Error]+counts[analysis.Warning]+counts[analysis.Hint] > 0 || s.Status == command.StatusFine {
			outcome = ": " + counts.String()
		}
		fmt.Fprintf(s.Stderr, "Checked %s%s.\n", display.Plural(len(files), "file"), outcome)
		c.summarizeFixes(s, done, files)
	}
	return err
}

func (c *lintCommand) check(ctx context.Context, s *command.Session) (files []report.File, done fixOutcome, err error) {
	sources, err := c.sources(s)
	if err != nil {
		return nil, done, err
	}
	snapshot := s.Workspace.Snapshot()
	if c.Fix || c.UnsafeFixes || c.Diff {
		if snapshot, done, err = c.fixAll(ctx, s, sources); err != nil {
			return nil, done, err
		}
	}
	files, err = c.lintAll(ctx, s, snapshot.Frozen(), sources)
	return files, done, err
}

func (c *lintCommand) lintAll(ctx context.Context, s *command.Session, snapshot *workspace.Snapshot, sources []workspace.Source) ([]report.File, error) {
	var files []report.File
	lint := func(ctx context.Context, from workspace.Source) (linted, error) {
		file, err := snapshot.Check(from.Path)
		if err != nil {
			return linted{trouble: err}, ctx.Err()
		}
		settings, trouble := snapshot.Config(from.Path)
		diagnostics, modelErr := c.linter.File(ctx, snapshot, file, settings)
		return linted{new(report.NewFile(from.Name, file, diagnostics, s.Relative)), trouble, modelErr}, ctx.Err()
	}
	err := parallel.Map(ctx, c.JobsFor(len(sources)), slices.Values(sources), lint, func(result linted) error {
		if result.trouble != nil {
			s.Fail(result.trouble)
		}
		if result.modelErr != nil {
			s.Warn("%s", s.Describe(result.modelErr))
		}
		if result.report != nil {
			files = append(files, *result.report)
		}
		return nil
	})
	return files, err
}
