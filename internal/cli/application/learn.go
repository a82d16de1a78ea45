package application

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/frontend/learn"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

type examplesArgument struct {
	Examples string `arg:"" help:"JSON Lines of {\"values\", \"text\"}, or CSV with a text column; - for standard input."`
}

// learnLibrary gives the learner too.
func (a examplesArgument) learnLibrary(ctx context.Context, s *command.Session, method learn.Method, jobs command.JobsFlag) (*learn.Learner, *learn.Library, error) {
	examples, err := corpus.ReadRecords(s.Texts(), a.Examples, learn.ReadExamples)
	if err != nil {
		return nil, nil, err
	}
	bar := s.StartSpinner("aligning")
	learner := learn.NewLearner(examples)
	library, err := learner.Learn(ctx, learn.Options{Method: method, Jobs: jobs.JobsFor(math.MaxInt), Stage: func(name string, steps int) func() {
		bar.Close()
		bar = s.StartProgress(name, max(steps, 1))
		return bar.Step
	}})
	bar.Close()
	for _, note := range learner.Notes {
		s.Note("%s", note)
	}
	return learner, library, err
}

type learnCommand struct {
	examplesArgument
	command.FolderFlags
	Method learn.Method `enum:"fragments,voting" default:"fragments" placeholder:"NAME" help:"fragments (the default), or the weaker voting of trigrams."`
	command.JobsFlag
}

func (c *learnCommand) Run(ctx context.Context, s *command.Session) error {
	if err := c.CheckFree(learn.SourceName, learn.ModelName, config.FileName); err != nil {
		return err
	}
	_, library, err := c.learnLibrary(ctx, s, c.Method, c.JobsFlag)
	if err != nil {
		return err
	}
	var model strings.Builder
	settings, err := library.Settings.FormatScore(".")
	if err = errors.Join(err, library.Model.WriteARPA(&model)); err == nil {
		err = c.WriteFiles(map[string]string{learn.SourceName: library.Source, learn.ModelName: model.String(), config.FileName: settings})
	}
	if err == nil {
		path := display.Printable(filepath.Join(c.Output, learn.SourceName))
		fmt.Fprintf(s.Out, "Wrote %s, of %s, with its model and settings.\n", path, display.Plural(strings.Count(library.Source, "\n"), "line"))
		fmt.Fprintf(s.Out, "Next, read it, and try `widl say %s --name main --data RECORDS`.\n", path)
	}
	return err
}

type evalLearnCommand struct {
	examplesArgument
	Tests  string        `arg:"" help:"Other examples, each with its text or a list of references."`
	Method *learn.Method `enum:"fragments,voting" placeholder:"NAME" help:"Judge only fragments or voting, and not both."`
	comparisonFlags
}

func (c *evalLearnCommand) Run(ctx context.Context, s *command.Session) error {
	if c.Examples == "-" && c.Tests == "-" {
		return errors.New("standard input can give the examples or the tests, but not both")
	}
	tests, err := corpus.ReadRecords(s.Texts(), c.Tests, learn.ReadExamples)
	if err != nil {
		return err
	}
	learner, library, err := c.learnLibrary(ctx, s, learn.Fragments, c.JobsFlag)
	if err != nil {
		return err
	}
	table, shares := comparison{noun: "record", metrics: []metric.Metric{metric.ProseBLEU}}, map[string][2]float64{}
	judge := func(name string, text func(*learn.Example) string) {
		system, given, faults := comparedSystem{name: name}, 0.0, [2]float64{}
		for _, e := range tests {
			output := text(e)
			v := learner.Judge(e, output)
			system.outputs, given = append(system.outputs, output), given+float64(v.Given)
			for i, keys := range [][]string{v.Missed, v.Added} {
				if faults[i] += float64(len(keys)); keys != nil && name == string(learn.Fragments) {
					s.Note("%s:%d: %s %s: %s", corpus.Name(c.Tests), e.Line, [...]string{"missed", "added"}[i], strings.Join(keys, ", "), display.Printable(output))
				}
			}
		}
		table.systems, shares[name] = append(table.systems, system), [2]float64{100 * faults[0] / given, 100 * faults[1] / given}
	}
	judge("nearest-example", learner.Nearest())
	if c.Method == nil || *c.Method == learn.Voting {
		judge(string(learn.Voting), learner.Voted())
	}
	if c.Method == nil || *c.Method == learn.Fragments {
		judge(string(learn.Fragments), func(e *learn.Example) string {
			text, err := library.Say(ctx, e.Values)
			if err != nil && ctx.Err() == nil {
				s.Warn("%s:%d: %v", corpus.Name(c.Tests), e.Line, err)
			}
			return text
		})
	}
	for _, e := range tests {
		var lines []string
		for _, text := range e.Texts {
			lines = append(lines, parser.Normalize(text))
		}
		table.references = append(table.references, strings.Join(lines, "\n"))
	}
	for i, name := range []string{"missed", "added"} {
		table.details = append(table.details, detailColumn{name + "%", name, func(system comparedSystem, _ []string) float64 { return shares[system.name][i] }})
	}
	if table.details = append(table.details, wordsColumn); ctx.Err() != nil {
		return ctx.Err()
	}
	return c.printComparison(s, table)
}
