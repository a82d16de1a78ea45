package explain

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/text/display"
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
		writeSteps(&out, "this text, by "+model.Name, model.Kind, model.Steps)
		if e.Outcome != Best {
			writeSteps(&out, "the best, by "+model.Name, model.Kind, model.BestSteps)
		}
	}
	return out.String()
}

func writeFeatures(out *strings.Builder, c *Comparison) {
	rows := [][]string{{"feature", "weight", "this text", "the best", "difference"}}
	for _, f := range c.Features {
		value := display.Score
		if f.Kind == "words" || f.Kind == "phrases" {
			value = shortest
		}
		rows = append(rows, []string{f.Name, shortest(f.Weight), value(f.Value), value(f.BestValue), display.Score(f.Difference)})
	}
	rows = append(rows, []string{"score", "", display.Score(c.Score), display.Score(c.BestScore), display.Score(c.Score - c.BestScore)})
	out.WriteByte('\n')
	writeTable(out, rows, 1)
}

func shortest(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func writeSteps(out *strings.Builder, title, kind string, steps []Step) {
	rows := [][]string{{"  word", "n-gram", "log10", "back-off", ""}}
	if kind != "" {
		rows[0][1], rows[0][3] = "context", ""
	}
	for _, step := range steps {
		mark, backoff, note := "  ", "", ""
		if step.Differs {
			mark = "* "
		}
		if step.Backoff != 0 {
			backoff = display.Score(step.Backoff)
		}
		if step.Unknown {
			note = "unknown word"
		}
		rows = append(rows, []string{mark + step.Word, step.Gram, display.Score(step.Log10), backoff, note})
	}
	fmt.Fprintf(out, "\n  %s:\n", display.Printable(title))
	writeTable(out, rows, 2)
}

func writeTable(out *strings.Builder, rows [][]string, textColumns int) {
	for _, line := range display.Table(rows, textColumns) {
		out.WriteString("  " + line + "\n")
	}
}
