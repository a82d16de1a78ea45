// Package suite runs the `expect` lines of many files, for `widl test` and `widl tune library`. Start at [Load].
package suite

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint/cover"
	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/system/memshare"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

// A File holds its expectations in source order.
type File struct {
	workspace.Source
	Checked  *analysis.File
	Settings *config.Config
	// Options are shared by the files that share their settings. They are nil if there is nothing to search.
	Options *realize.Options
	Trials  []*Trial
	// Hiding holds the faults that may hide an expectation: syntax errors, and mistyped expect lines.
	Hiding []analysis.Diagnostic
	// Subjects and coverage are set only for `--cover`.
	Subjects []*cover.Subject
	coverage *coverage
}

// A Trial is an expectation and, once it is decided, its result.
type Trial struct {
	expect.Expectation
	Result expect.Result
	file   *File
}

// Place names the trial's file and line.
func (t *Trial) Place() string { return fmt.Sprintf("%s:%d", t.file.Name, t.line()) }

// Language is that of the trial's settings.
func (t *Trial) Language() language.Tag { return t.file.Settings.Language }

func (t *Trial) line() int { return t.File.Syntax.LineAt(t.Declaration.Offset) }

// Load checks files, and gives all or only those with something to report. A file whose settings or models cannot be
// read goes to fail and is left out, since other ones would give other sentences.
func Load(
	ctx context.Context, view *workspace.Snapshot, sources []workspace.Source, jobs int, all bool,
	loadOptions func(*config.Config) (realize.Options, error), fail func(error),
) (files []*File, err error) {
	optionsOf := map[*config.Config]*realize.Options{}
	prepare := func(f *File) (err error) {
		if f.Checked, err = view.Check(f.Path); err != nil {
			return err
		}
		if f.Settings, err = view.Config(f.Path); err != nil {
			return err
		}
		for _, e := range expect.In(f.Checked) {
			f.Trials = append(f.Trials, &Trial{Expectation: e, file: f})
		}
		if optionsOf[f.Settings] == nil && (all || len(f.Trials) > 0) {
			options, err := loadOptions(f.Settings)
			if err != nil {
				return err
			}
			optionsOf[f.Settings] = &options
		}
		f.Options, f.Hiding = optionsOf[f.Settings], expect.Hidden(f.Checked, &f.Settings.Lint)
		return nil
	}
	view = view.Frozen()
	err = parallel.Map(ctx, jobs, slices.Values(sources), func(_ context.Context, from workspace.Source) (*File, error) {
		_, _ = view.Check(from.Path) // The frozen view keeps the result for prepare.
		return &File{Source: from}, nil
	}, func(f *File) error {
		if err := prepare(f); err != nil {
			fail(err)
		} else if all || len(f.Trials)+len(f.Hiding) > 0 {
			files = append(files, f)
		}
		return nil
	})
	return files, err
}

// Trials lists those of all files.
func Trials(files []*File) (trials []*Trial) {
	for _, f := range files {
		trials = append(trials, f.Trials...)
	}
	return trials
}

// Decide sets the result of each trial, and calls step after each.
func Decide(ctx context.Context, trials []*Trial, jobs int, step func()) error {
	// All searches share the largest memory limit, and none gets more than its own.
	var memory int64
	for _, t := range trials {
		memory = max(memory, t.file.Options.Memory)
	}
	ctx, jobs = memshare.ForJobs(ctx, memory, jobs)
	return parallel.Map(ctx, jobs, slices.Values(trials), func(ctx context.Context, t *Trial) (_ *Trial, err error) {
		t.Result, err = t.Decide(ctx, *t.file.Options, t.Language())
		return t, err
	}, func(*Trial) error {
		step()
		return nil
	})
}
