package library

import (
	"context"
	"fmt"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/lint/report"
	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/workspace"
)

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
