// Package export writes an expression's graphs in the formats of other tools: the WIDL-graph for Graphviz,
// and the unfolded acceptor for OpenFst.
package export

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
)

// DOT writes the WIDL-graph of an expression (thesis Definition 3), with its references expanded. The
// rank of a vertex is the number of boxes around it.
func DOT(w io.Writer, expr *analysis.Expr) error {
	d := drawing{out: bufio.NewWriter(w), numbers: map[*analysis.Expr]int{}}
	fmt.Fprint(d.out, `digraph widl {
  graph [rankdir=LR, ranksep=0.2, labeljust=l, style=rounded, pencolor=gray60]
  node [shape=circle, width=0.35, margin=0, fontsize=9]
  edge [arrowsize=0.6]
`)
	_, end := d.expression(expr)
	fmt.Fprintf(d.out, "  v%d [shape=doublecircle]\n", end)
	if d.legend != nil {
		fmt.Fprintf(d.out, "  label=%s\n", quoted(d.legend...))
	}
	fmt.Fprintln(d.out, "}")
	return d.out.Flush()
}

type drawing struct {
	out      *bufio.Writer
	vertices int
	// numbers name the interleaves' distributions, which the legend spells out.
	numbers map[*analysis.Expr]int
	legend  []string
}

func (d *drawing) vertex() int {
	fmt.Fprintf(d.out, "  v%d\n", d.vertices)
	d.vertices++
	return d.vertices - 1
}

// link draws an edge that reads no word. Its look tells it from a word that is spelled like its label.
func (d *drawing) link(from, to int, label string) {
	fmt.Fprintf(d.out, "  v%d -> v%d [label=%s, style=dashed, color=steelblue, fontcolor=steelblue]\n", from, to, quoted(label))
}

func (d *drawing) expression(e *analysis.Expr) (start, end int) {
	switch e.Kind {
	case analysis.Atom:
		start, end = d.vertex(), d.vertex()
		fmt.Fprintf(d.out, "  v%d -> v%d [label=%s]\n", start, end, quoted(e.Text))
	case analysis.Epsilon:
		start, end = d.vertex(), d.vertex()
		d.link(start, end, "ε")
	case analysis.Sequence, analysis.Reference:
		start, end = d.expression(e.Args[0])
		for _, arg := range e.Args[1:] {
			first, last := d.expression(arg)
			d.link(end, first, "ε")
			end = last
		}
	case analysis.Lock:
		start = d.vertex()
		// A box would inherit the legend, were that not set last.
		fmt.Fprintf(d.out, "  subgraph cluster_%d {\n", start)
		first, last := d.expression(e.Args[0])
		fmt.Fprintln(d.out, "  }")
		end = d.vertex()
		d.link(start, first, "ε")
		d.link(last, end, "ε")
	case analysis.Choice:
		return d.branches(e, "(", ")", func(i int) string { return " " + spellWeights(e.Weights[i]) })
	case analysis.Interleave:
		name := d.distributionOf(e)
		return d.branches(e, "⊢", "⊣", func(int) string { return name })
	}
	return start, end
}

func (d *drawing) branches(e *analysis.Expr, opening, closing string, note func(i int) string) (start, end int) {
	start = d.vertex()
	lasts := make([]int, len(e.Args))
	for i, arg := range e.Args {
		var first int
		first, lasts[i] = d.expression(arg)
		d.link(start, first, opening+strconv.Itoa(i+1)+note(i))
	}
	end = d.vertex()
	for i, last := range lasts {
		d.link(last, end, closing+strconv.Itoa(i+1))
	}
	return start, end
}

// distributionOf gives what follows an interleave's labels: nothing if it is plain.
func (d *drawing) distributionOf(e *analysis.Expr) string {
	merges := e.Merges()
	if merges.Plain {
		return ""
	}
	if d.numbers[e] == 0 {
		d.numbers[e] = len(d.numbers) + 1
		for _, entry := range spellMerges(merges) {
			d.legend = append(d.legend, fmt.Sprintf("δ%d: %s", d.numbers[e], entry))
		}
	}
	return " δ" + strconv.Itoa(d.numbers[e])
}

// Graphviz reads escapes such as \N, and HTML's entities, even in a plain label.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

// quoted spells a label. It joins short strings, since Graphviz reads none of more than 16 KB.
func quoted(lines ...string) string {
	const mostRunes = 1000
	var parts []string
	for _, line := range lines {
		for chunk := range slices.Chunk([]rune(display.Printable(line)), mostRunes) {
			parts = append(parts, dotEscapes.Replace(string(chunk)))
		}
		if len(lines) > 1 {
			parts[len(parts)-1] += `\l`
		}
	}
	return `"` + strings.Join(parts, `" + "`) + `"`
}
