package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/cli/parallel"
	"github.com/widl-lang/widl/internal/report"
)

func init() { register[lintCommand]("lint", "Check files for errors and doubtful weights.") }

type lintCommand struct {
	pathsFlags
	reporterFlag
	Strict bool `help:"Fail on warnings too."`
	configFlag
	jobsFlag
}

// reporterFlag is the --format of the commands that report findings.
type reporterFlag struct {
	Format string `enum:"text,json" default:"text" placeholder:"text|json" help:"Print for people, or one JSON array."`
}

func (f reporterFlag) reporter(s *session) report.Reporter {
	return map[string]report.Reporter{
		"text": report.Text{Style: s.outStyle},
		"json": report.JSON{},
	}[f.Format]
}

// A linted file has a report unless it could not be read. Its troubles do not stop the other files.
type linted struct {
	report   *report.File
	troubles []error
}

func (c *lintCommand) Run(ctx context.Context, s *session) error {
	sources, err := c.sources(s)
	if err != nil {
		return err
	}
	var files []report.File
	told := map[string]bool{}
	lint := func(_ context.Context, from source) (linted, error) { return c.lint(s, from), nil }
	err = parallel.Map(ctx, c.jobsFor(len(sources)), slices.Values(sources), lint, func(result linted) error {
		for _, trouble := range result.troubles {
			// Many files share one widl.toml.
			if !told[trouble.Error()] {
				told[trouble.Error()] = true
				s.fail(trouble)
			}
		}
		if result.report != nil {
			files = append(files, *result.report)
		}
		return nil
	})
	if err != nil {
		return err
	}
	counts := report.Count(files)
	if counts[analysis.Error] > 0 || c.Strict && counts[analysis.Warning] > 0 {
		s.foundFault()
	}
	if err := c.reporter(s).Report(s.out, files); err != nil {
		return err
	}
	if err := s.out.Flush(); err != nil {
		return err
	}
	if c.Format == "text" && len(files) > 0 {
		fmt.Fprintf(s.stderr, "Checked %s: %s.\n", report.Plural(len(files), "file"), counts)
	}
	return nil
}

func (c *lintCommand) lint(s *session, from source) linted {
	file, err := s.workspace.Snapshot().Check(from.path)
	if err != nil {
		return linted{troubles: []error{err}}
	}
	result := linted{report: new(report.NewFile(from.name, file, file.Diagnostics, s.relative))}
	if _, err := c.settings(s, from.path); err != nil {
		result.troubles = append(result.troubles, err)
	}
	return result
}
