package application

import (
	"fmt"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/tune/metric"
)

// comparisonFlags are those of an experiment that judges systems against references.
type comparisonFlags struct {
	command.FormatFlag
	command.JobsFlag
	Seed uint64 `default:"1" placeholder:"N" help:"Seed the bootstrap that gives the intervals (1)."`
}

// A comparison is a table of systems by metrics.
type comparison struct {
	// noun names what was judged, such as "sentence".
	noun       string
	references []string
	metrics    []metric.Metric
	// details are further columns, which have no interval.
	details []detailColumn
	systems []comparedSystem
}

type detailColumn struct {
	heading, key string
	figure       func(system comparedSystem, references []string) float64
}

var (
	wordsColumn  = detailColumn{"words", "words", func(s comparedSystem, _ []string) float64 { return wordsIn(s.outputs) / float64(len(s.outputs)) }}
	lengthColumn = detailColumn{"length%", "length", func(s comparedSystem, references []string) float64 {
		return 100 * wordsIn(s.outputs) / wordsIn(references)
	}}
	errorsColumn = detailColumn{"est.errors%", "estimatedSearchErrors", func(s comparedSystem, _ []string) float64 { return s.errors }}
	provedColumn = detailColumn{"proved%", "proved", func(s comparedSystem, _ []string) float64 { return s.proved }}
)

func timeColumn(heading string) detailColumn {
	return detailColumn{heading, "ms", func(s comparedSystem, _ []string) float64 { return s.milliseconds }}
}

// A comparedSystem has an output for each reference. A figure that does not apply to it is NaN.
type comparedSystem struct {
	name                         string
	outputs                      []string
	errors, proved, milliseconds float64
}

type comparedSystemJSON struct {
	System  string                     `json:"system"`
	Count   int                        `json:"count"`
	Metrics map[string]estimateJSON    `json:"metrics"`
	Details map[string]terminal.Number `json:"details,omitempty"`
}

type estimateJSON struct {
	Score terminal.Number `json:"score"`
	Low   terminal.Number `json:"low"`
	High  terminal.Number `json:"high"`
}

// printComparison scores each system, and prints a table or a line of JSON for each.
func (f comparisonFlags) printComparison(s *command.Session, c comparison) error {
	if f.JSON() {
		return f.writeComparisonJSON(s, c)
	}
	heading := []string{"system"}
	for _, m := range c.metrics {
		heading = append(heading, metric.Title(m), "95% interval")
	}
	for _, column := range c.details {
		heading = append(heading, column.heading)
	}
	cells := [][]string{heading}
	for _, system := range c.systems {
		row := []string{system.name}
		for _, m := range c.metrics {
			e := metric.Bootstrap(m, metric.CountAll(m, system.outputs, c.references), f.Seed)
			row = append(row, m.Format(e.Score), m.Format(e.Low)+" to "+m.Format(e.High))
		}
		for _, column := range c.details {
			row = append(row, formatShare(column.figure(system, c.references)))
		}
		cells = append(cells, row)
	}
	terminal.WriteTable(s.Out, s.OutStyle, cells)
	fmt.Fprintf(s.Out, "\n%s.\n", display.Plural(len(c.references), c.noun))
	return nil
}

func (f comparisonFlags) writeComparisonJSON(s *command.Session, c comparison) error {
	for _, system := range c.systems {
		line := comparedSystemJSON{system.name, len(c.references), map[string]estimateJSON{}, map[string]terminal.Number{}}
		for _, m := range c.metrics {
			e := metric.Bootstrap(m, metric.CountAll(m, system.outputs, c.references), f.Seed)
			line.Metrics[m.Name()] = estimateJSON{terminal.Number(e.Score), terminal.Number(e.Low), terminal.Number(e.High)}
		}
		for _, column := range c.details {
			line.Details[column.key] = terminal.Number(column.figure(system, c.references))
		}
		if err := terminal.WriteJSON(s.Out, line); err != nil {
			return err
		}
	}
	return nil
}

func wordsIn(texts []string) (words float64) {
	for _, text := range texts {
		words += float64(len(strings.Fields(text)))
	}
	return words
}
