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
	"github.com/widl-lang/widl/internal/system/rewrite"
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

type fixOutcome struct {
	fixes int
	// printed says that standard output holds a text or a diff, so that findings must go elsewhere.
	printed bool
}

// fixAll writes, prints or compares the fixed sources, and gives a view in which they are fixed.
func (c *lintCommand) fixAll(ctx context.Context, s *command.Session, sources []workspace.Source) (*workspace.Snapshot, fixOutcome, error) {
	var paths []string
	for _, from := range sources {
		paths = append(paths, from.Path)
	}
	base, done, texts := s.Workspace.Snapshot(), fixOutcome{printed: c.Diff}, map[string]string{}
	drafts, err := c.linter.FixFiles(ctx, base, paths, c.UnsafeFixes, c.JobsFor(len(paths)))
	if err != nil {
		return nil, done, err
	}
	for i, d := range drafts {
		switch {
		case !c.Diff && base.Unsaved(d.Path):
			fmt.Fprint(s.Out, d.After)
			done.printed = true
		case d.Fixes == 0:
		case c.Diff:
			fmt.Fprint(s.Out, rewrite.Diff(sources[i].Name, d.Before, d.After))
			s.FoundFault()
		default:
			// The file may be a link to one that was just fixed under its other name.
			if now, err := workspace.ReadFile(workspace.Host, d.Path); err == nil && now == d.After {
				continue
			}
			if err := rewrite.File(d.Path, d.Before, d.After); err != nil {
				s.Fail(err)
				continue
			}
		}
		if done.fixes += d.Fixes; d.Fixes > 0 {
			texts[d.Path] = d.After
		}
	}
	return base.With(texts), done, nil
}

func (c *lintCommand) summarizeFixes(s *command.Session, done fixOutcome, files []report.File) {
	safe, unsafe := 0, 0
	for _, file := range files {
		for _, finding := range file.Findings {
			if lint.Fixable(finding.Diagnostic, false) {
				safe++
			} else if lint.Fixable(finding.Diagnostic, true) {
				unsafe++
			}
		}
	}
	if done.fixes > 0 {
		verb := "Fixed"
		if c.Diff {
			verb = "Would fix"
		}
		fmt.Fprintf(s.Stderr, "%s %s.\n", verb, display.Plural(done.fixes, "problem"))
	}
	offer := func(count int, more bool, flag string) {
		if count > 0 && more {
			fmt.Fprintf(s.Stderr, "%d more can be fixed with %s.\n", count, flag)
		} else if count > 0 {
			fmt.Fprintf(s.Stderr, "%d can be fixed with %s.\n", count, flag)
		}
	}
	offer(safe, done.fixes > 0, "--fix")
	offer(unsafe, done.fixes+safe > 0, "--unsafe-fixes")
}
