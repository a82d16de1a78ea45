package application

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/system/memshare"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/tune/eval"
	"github.com/widl-lang/widl/internal/tune/eval/wordorder"
	"github.com/widl-lang/widl/internal/workspace/config"
)

type evalOrderCommand struct {
	Text     string       `arg:"" help:"A file with a sentence on each line, or - for standard input."`
	MinWords config.Count `group:"Sentences:" default:"3" placeholder:"N" help:"Leave out shorter sentences (3)."`
	MaxWords config.Count `group:"Sentences:" default:"25" placeholder:"N" help:"Leave out longer sentences (25)."`
	First    uint         `group:"Sentences:" default:"500" placeholder:"N" help:"Take only the first N of those that remain, or 0 for all (500)."`
	command.FormatFlag
	command.ConfigFlag
	command.JobsFlag
	command.ModelFlags
	Search []eval.Method `group:"Search:" default:"L,G,auto" placeholder:"ROW" help:"The rows: L, G, auto, astar, bfs, ksteps[:STEPS], beam[:SIZE or RATIO] (L,G,auto)."`
	command.BeamFlags
}

func (c *evalOrderCommand) Run(ctx context.Context, s *command.Session) error {
	switch {
	case len(c.Search) == 0:
		return errors.New("--search needs at least one row")
	case c.MaxWords > wordorder.MaxWords:
		return fmt.Errorf("--max-words is above the limit of %d", wordorder.MaxWords)
	case c.MinWords > c.MaxWords:
		return fmt.Errorf("--min-words is %d, which is above --max-words, %d", c.MinWords, c.MaxWords)
	}
	name, lines, err := s.ReadLines(c.Text)
	if err != nil {
		return err
	}
	sentences, err := c.choose(s, name, lines)
	if err != nil {
		return err
	}
	settings, err := s.Settings(c.Text, nil, c.ModelFlags, c.BeamFlags)
	if err != nil {
		return err
	}
	experiment := wordorder.Experiment{Methods: c.Search}
	if experiment.Options, err = s.LoadForWords(ctx, settings); err != nil {
		return err
	}
	experiment.Unfold = !slices.ContainsFunc(sentences, func(e corpus.Line) bool { return len(e.Words) > wordorder.MostUnfolded })
	ctx, jobs := memshare.ForJobs(ctx, experiment.Options.Memory, c.JobsFor(len(sentences)))

	try := func(ctx context.Context, sentence corpus.Line) (wordorder.Trial, error) {
		trial, err := experiment.Run(ctx, sentence.Words)
		if err != nil {
			err = fmt.Errorf("%s:%d: %w", name, sentence.Number, err)
		}
		return trial, err
	}
	table, bar := experiment.NewTable(), s.StartProgress("bags", len(sentences))
	err = parallel.Map(ctx, jobs, slices.Values(sentences), try, func(trial wordorder.Trial) error {
		table.Add(trial)
		bar.Step()
		return nil
	})
	if bar.Close(); err != nil {
		return err
	}
	if c.JSON() {
		return writeOrderJSON(s, table)
	}
	printOrderTable(s, table)
	return nil
}

// choose gives the sentences that the flags ask for, and says what it leaves out.
func (c *evalOrderCommand) choose(s *command.Session, name string, all iter.Seq[corpus.Line]) ([]corpus.Line, error) {
	var chosen []corpus.Line
	var fitting, unfit, punctuated int
	for sentence := range all {
		switch length := config.Count(len(sentence.Words)); {
		case length == 0:
		case length < c.MinWords || length > c.MaxWords:
			unfit++
		default:
			if fitting++; c.First == 0 || uint(fitting) <= c.First {
				chosen = append(chosen, sentence)
				if last := sentence.Words[length-1]; strings.TrimRight(last, ".!?") != last {
					punctuated++
				}
			}
		}
	}
	lengths := fmt.Sprintf("%d to %d words (see --min-words and --max-words)", c.MinWords, c.MaxWords)
	if fitting == 0 {
		return nil, fmt.Errorf("%s has no line of %s", name, lengths)
	}
	if unfit > 0 {
		s.Note("leaving out %s not of %s", display.Plural(unfit, "sentence"), lengths)
	}
	if len(chosen) < fitting {
		s.Note("taking the first %d of %d sentences (--first 0 takes all)", len(chosen), fitting)
	}
	if 2*punctuated > len(chosen) {
		s.Note("most sentences end in punctuation, which counts as a word or a part of one; the thesis removes it")
	}
	return chosen, nil
}
