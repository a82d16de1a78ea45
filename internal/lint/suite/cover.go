package suite

import (
	"context"
	"fmt"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/lint/cover"
	"github.com/widl-lang/widl/internal/system/memshare"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/text/display"
)

// PlanCover gives the files their subjects, and lists the trials of all.
func PlanCover(files []*File, forListing bool) (trials []*cover.Trial) {
	for _, f := range files {
		f.Subjects = cover.Plan(f.Checked, *f.Options, f.Settings.Language, forListing)
		for _, subject := range f.Subjects {
			trials = append(trials, subject.Trials...)
		}
	}
	return trials
}

// Cover runs the trials that [PlanCover] gave, calls step after each, and leaves the findings for the files' reports.
func Cover(ctx context.Context, files []*File, trials []*cover.Trial, jobs int, step func()) error {
	var memory int64
	for _, f := range files {
		memory = max(memory, f.Options.Memory)
	}
	ctx, jobs = memshare.ForJobs(ctx, memory, jobs)
	err := parallel.Map(ctx, jobs, slices.Values(trials), func(ctx context.Context, t *cover.Trial) (*cover.Trial, error) {
		return t, t.Run(ctx)
	}, func(*cover.Trial) error {
		step()
		return nil
	})
	if err != nil {
		return err
	}
	reach := cover.NewReach()
	for _, f := range files {
		reach.Add(f.Checked, f.Subjects)
	}
	for _, f := range files {
		f.coverage = &coverage{}
		f.coverage.findings, f.coverage.reached, f.coverage.branches = reach.Unreached(f.Checked)
		for _, subject := range f.Subjects {
			f.coverage.findings = append(f.coverage.findings, subject.Findings()...)
			for _, t := range subject.Trials {
				if f.coverage.tried++; t.Failed() {
					f.coverage.failed++
				}
			}
		}
		// A template that is broken cannot be tried, and must not pass for that.
		for _, d := range lint.Errors(f.Checked, f.Settings) {
			if index, inside := f.Checked.Syntax.DeclarationAt(d.Span.Start); inside && f.Checked.Definitions[index].Body != nil && f.Checked.Definitions[index].IsExpression() {
				f.coverage.findings = append(f.coverage.findings, d)
			}
		}
	}
	return nil
}

type coverage struct {
	findings                         []analysis.Diagnostic
	tried, failed, reached, branches int
}

func (c *coverage) add(other *coverage) {
	c.findings = append(c.findings, other.findings...)
	c.tried, c.failed, c.reached, c.branches = c.tried+other.tried, c.failed+other.failed, c.reached+other.reached, c.branches+other.branches
}

// Covered reports whether `--cover` found nothing that is at least as grave as a severity.
func (t Tally) Covered(severity analysis.Severity) bool {
	return !slices.ContainsFunc(t.coverage.findings, func(d analysis.Diagnostic) bool { return d.Severity <= severity })
}

// Coverage sums up what `--cover` found.
func (t Tally) Coverage() string {
	c := t.coverage
	return fmt.Sprintf("Tried %s of values, of which %s failed. Expectations reach %s of %s branches.",
		display.Plural(c.tried, "combination"), display.Int(c.failed), display.Int(c.reached), display.Int(c.branches))
}
