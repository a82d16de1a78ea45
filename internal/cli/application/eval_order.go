package application

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/frontend/eval"
	"github.com/widl-lang/widl/internal/frontend/eval/wordorder"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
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
	ctx, jobs := frontend.ForJobs(ctx, experiment.Options, c.JobsFor(len(sentences)))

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

type orderRowJSON struct {
	Search                string          `json:"search"`
	Bags                  int             `json:"bags"`
	Judged                int             `json:"judged"`
	ID                    terminal.Number `json:"id"`
	BLEU                  terminal.Number `json:"bleu"`
	SearchErrors          terminal.Number `json:"searchErrors"`
	EstimatedSearchErrors terminal.Number `json:"estimatedSearchErrors"`
	Unfolded              terminal.Number `json:"unfolded"`
	Proved                terminal.Number `json:"proved"`
	Stopped               int             `json:"stopped"`
	Milliseconds          terminal.Number `json:"ms"`
}

func writeOrderJSON(s *command.Session, table *wordorder.Table) error {
	for _, r := range table.Rows() {
		err := terminal.WriteJSON(s.Out, orderRowJSON{
			r.Method, table.Bags, table.Judged, terminal.Number(r.ID), terminal.Number(r.BLEU), terminal.Number(r.SearchErrors),
			terminal.Number(r.EstimatedSearchErrors), terminal.Number(r.Unfolded), terminal.Number(r.Proved), r.Stopped,
			terminal.Number(r.MeanTime.Microseconds()) / 1000,
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func printOrderTable(s *command.Session, table *wordorder.Table) {
	cells := [][]string{{"search", "ID%", "BLEU", "errors%", "est.errors%", "unfolded%", "proved%", "ms/bag"}}
	var doubts []string
	for _, r := range table.Rows() {
		row := []string{r.Method}
		for _, share := range []float64{r.ID, r.BLEU, r.SearchErrors, r.EstimatedSearchErrors, r.Unfolded, r.Proved} {
			row = append(row, formatShare(share))
		}
		cells = append(cells, append(row, strconv.FormatFloat(1000*r.MeanTime.Seconds(), 'f', 2, 64)))
		if r.Stopped > 0 {
			doubts = append(doubts, fmt.Sprintf("%s met --timeout or --memory on %s, where its row counts what it had by then.",
				r.Method, display.Plural(r.Stopped, "bag")))
		}
	}
	terminal.WriteTable(s.Out, s.OutStyle, cells)

	fmt.Fprintf(s.Out, "\n%s. ", display.Plural(table.Bags, "bag"))
	switch table.Judged {
	case table.Bags:
		fmt.Fprintln(s.Out, "Search errors are judged against a proved optimum for each.")
	case 0:
		fmt.Fprintln(s.Out, "None has a proved optimum, so search errors are unknown; try a longer --timeout.")
	default:
		fmt.Fprintf(s.Out, "Search errors cover only the %d with a proved optimum; try a longer --timeout.\n", table.Judged)
	}
	if table.Unfolded < table.Bags {
		fmt.Fprintln(s.Out, "The share unfolded is unknown, since bfs did not unfold every bag in full.")
	}
	for _, doubt := range doubts {
		fmt.Fprintln(s.Out, s.OutStyle.Paint(terminal.Yellow, doubt))
	}
}

// formatShare rounds a percentage, but never to all or none.
func formatShare(share float64) string {
	switch {
	case math.IsNaN(share):
		return "-"
	case share > 0 && share < 0.05:
		return "<0.1"
	case share > 99.9 && share < 100:
		return "99.9"
	}
	return strconv.FormatFloat(share, 'f', 1, 64)
}
