package application

import (
	"fmt"
	"math"
	"strconv"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/tune/eval/wordorder"
)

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
