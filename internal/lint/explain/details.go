package explain

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/lint/report"
)

// Details lays the comparison out as plain-text tables, with an empty line before each. There is none
// for a text that is rejected in any spelling, and a text that is the best is not set beside itself.
func (e *Explanation) Details() string {
	if e.Reading != nil {
		return e.Reading.Details()
	}
	c := e.Comparison
	if c == nil {
		return ""
	}
	var out strings.Builder
	if e.Outcome != Best {
		writeFeatures(&out, c)
	}
	for _, model := range c.Models {
		writeSteps(&out, "this text, by "+model.Name, model.Steps)
		if e.Outcome != Best {
			writeSteps(&out, "the best, by "+model.Name, model.BestSteps)
		}
	}
	return out.String()
}

func writeFeatures(out *strings.Builder, c *Comparison) {
	rows := [][]string{{"feature", "weight", "this text", "the best", "difference"}}
	for _, f := range c.Features {
		value := decimal
		if f.Kind == "words" || f.Kind == "phrases" {
			value = shortest
		}
		rows = append(rows, []string{f.Name, shortest(f.Weight), value(f.Value), value(f.BestValue), decimal(f.Difference)})
	}
	rows = append(rows, []string{"score", "", decimal(c.Score), decimal(c.BestScore), decimal(c.Score - c.BestScore)})
	out.WriteByte('\n')
	writeTable(out, rows, 1)
}

func shortest(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func writeSteps(out *strings.Builder, title string, steps []Step) {
	rows := [][]string{{"  word", "n-gram", "log10", "back-off", ""}}
	for _, step := range steps {
		mark, backoff, note := "  ", "", ""
		if step.Differs {
			mark = "* "
		}
		if step.Backoff != 0 {
			backoff = decimal(step.Backoff)
		}
		if step.Unknown {
			note = "unknown word"
		}
		rows = append(rows, []string{mark + step.Word, step.Gram, decimal(step.Log10), backoff, note})
	}
	fmt.Fprintf(out, "\n  %s:\n", report.Printable(title))
	writeTable(out, rows, 2)
}

// writeTable aligns the first columns, which hold text, to the left, and the rest to the right.
func writeTable(out *strings.Builder, rows [][]string, textColumns int) {
	// One very long word should not pad every line.
	const widest = 60
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = report.Printable(row[i])
			widths[i] = max(widths[i], min(utf8.RuneCountInString(row[i]), widest))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if i < textColumns {
				fmt.Fprintf(&line, "  %-*s", widths[i], cell)
			} else {
				fmt.Fprintf(&line, "  %*s", widths[i], cell)
			}
		}
		out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
}
