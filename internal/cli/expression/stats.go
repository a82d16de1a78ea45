package expression

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
)

type statsCommand struct {
	sourceFlags
	command.FormatFlag
}

type statsJSON struct {
	Name string `json:"name"`
	Line int    `json:"line"`
	// Size is a string, since most readers of JSON would round it.
	Size     string          `json:"size"`
	Width    int             `json:"width"`
	Shortest int             `json:"shortest"`
	Longest  int             `json:"longest"`
	Nop      int             `json:"nop"`
	Vertices *big.Int        `json:"vertices"`
	Mass     terminal.Number `json:"mass"`
}

func (c *statsCommand) Run(s *command.Session) error {
	picked, err := c.open(s)
	if err != nil || len(picked.expressions) == 0 {
		return err
	}
	table := [][]string{{"name", "line", "size", "width", "shortest", "longest", "nop", "vertices", "mass"}}
	counted := vertexCounts{}
	for _, e := range picked.expressions {
		m, vertices := e.Metrics(), counted.of(e.Expr)
		if !c.JSON() {
			table = append(table, []string{
				cmp.Or(e.name, "-"), strconv.Itoa(e.line), formatSize(m.Size), strconv.Itoa(m.Width),
				strconv.Itoa(m.Shortest), strconv.Itoa(m.Longest), strconv.Itoa(m.Nop), formatVertices(vertices),
				strconv.FormatFloat(m.Mass, 'g', 6, 64),
			})
			continue
		}
		row := statsJSON{e.name, e.line, m.Size.String(), m.Width, m.Shortest, m.Longest, m.Nop, vertices, terminal.Number(m.Mass)}
		if err := terminal.WriteJSON(s.Out, row); err != nil {
			return err
		}
	}
	if !c.JSON() {
		terminal.WriteTable(s.Out, s.OutStyle, table)
	}
	return nil
}

// formatSize gives only the first digits of a count that has too many to take in.
func formatSize(count *big.Int) string {
	const mostDigits = 15
	if digits := count.String(); len(digits) > mostDigits {
		return fmt.Sprintf("%s.%se+%d", digits[:1], digits[1:4], len(digits)-1)
	}
	return display.Grouped(count)
}

func formatVertices(count *big.Int) string {
	if count.IsInt64() {
		return count.String()
	}
	return formatSize(count)
}

// vertexCounts gives [analysis.Metrics.Vertices] exactly, where shared names take it past what an int holds.
type vertexCounts map[*analysis.Expr]*big.Int

func (known vertexCounts) of(e *analysis.Expr) *big.Int {
	if known[e] == nil {
		count := big.NewInt(2)
		if e.Kind == analysis.Sequence || e.Kind == analysis.Reference {
			count.SetInt64(0)
		}
		for _, arg := range e.Args {
			count.Add(count, known.of(arg))
		}
		known[e] = count
	}
	return known[e]
}
