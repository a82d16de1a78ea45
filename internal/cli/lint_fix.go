package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/lint/report"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/workspace"
)

type fixOutcome struct {
	fixes int
	// printed says that standard output holds a text or a diff, so that findings must go elsewhere.
	printed bool
}

// A draft is a source on its way through the fixes.
type draft struct {
	source
	before, after string
	fixes         int
	// read is false until before is set, and imports says that a fix elsewhere may bring out more here.
	read, imports bool
}

// fixAll writes, prints or compares the fixed sources, and gives a view in which they are fixed.
func (c *lintCommand) fixAll(ctx context.Context, s *session, sources []source) (*workspace.Snapshot, fixOutcome, error) {
	drafts := make([]*draft, len(sources))
	for i, from := range sources {
		drafts[i] = &draft{source: from}
	}
	base, done := s.workspace.Snapshot(), fixOutcome{printed: c.Diff}
	texts, err := c.fixDrafts(ctx, s, drafts)
	if err != nil {
		return nil, done, err
	}
	for _, d := range drafts {
		switch {
		case !c.Diff && base.Unsaved(d.path):
			fmt.Fprint(s.out, d.after)
			done.printed = true
		case d.after == d.before:
		case c.Diff:
			fmt.Fprint(s.out, rewrite.Diff(d.name, d.before, d.after))
			s.foundFault()
		default:
			// The file may be a link to one that was just fixed under its other name.
			if now, err := workspace.ReadFile(d.path); err == nil && now == d.after {
				continue
			}
			if err := rewrite.File(d.path, d.before, d.after); err != nil {
				s.fail(err)
				delete(texts, d.path)
				continue
			}
		}
		done.fixes += d.fixes
	}
	return base.With(texts), done, nil
}

// fixDrafts works in sweeps, in each of which all files see the same versions of their imports, so that the
// result does not depend on the order of the jobs. It gives the changed texts by path.
func (c *lintCommand) fixDrafts(ctx context.Context, s *session, drafts []*draft) (map[string]string, error) {
	const mostSweeps = 10
	texts := map[string]string{}
	for sweep, changed := 0, true; changed && sweep < mostSweeps; sweep++ {
		snapshot := s.workspace.Snapshot().With(texts).Frozen()
		changed = false
		fix := func(ctx context.Context, d *draft) (*draft, error) {
			if sweep > 0 && !d.imports {
				return nil, nil
			}
			return c.fixDraft(ctx, s, snapshot, d), ctx.Err()
		}
		err := parallel.Map(ctx, c.jobsFor(len(drafts)), slices.Values(drafts), fix, func(d *draft) error {
			if d != nil {
				texts[d.path], changed = d.after, true
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return texts, nil
}

// fixDraft gives the draft if it changed. What goes wrong here is reported when the file is linted.
func (c *lintCommand) fixDraft(ctx context.Context, s *session, snapshot *workspace.Snapshot, d *draft) *draft {
	file, err := snapshot.Check(d.path)
	if err != nil {
		return nil
	}
	if !d.read {
		d.before, d.after, d.read, d.imports = file.Syntax.Text, file.Syntax.Text, true, len(file.Imports()) > 0
	}
	// Settings that cannot be read may have turned a rule off.
	settings, err := c.settings(s, d.path)
	if err != nil {
		return nil
	}
	text, fixes, err := snapshot.Fix(ctx, file, settings, c.UnsafeFixes)
	if err != nil || fixes == 0 {
		return nil
	}
	d.after, d.fixes = text, d.fixes+fixes
	return d
}

func (c *lintCommand) summarizeFixes(s *session, done fixOutcome, files []report.File) {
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
		fmt.Fprintf(s.stderr, "%s %s.\n", verb, display.Plural(done.fixes, "problem"))
	}
	offer := func(count int, more bool, flag string) {
		if count > 0 && more {
			fmt.Fprintf(s.stderr, "%d more can be fixed with %s.\n", count, flag)
		} else if count > 0 {
			fmt.Fprintf(s.stderr, "%d can be fixed with %s.\n", count, flag)
		}
	}
	offer(safe, done.fixes > 0, "--fix")
	offer(unsafe, done.fixes+safe > 0, "--unsafe-fixes")
}
