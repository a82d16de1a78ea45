package compose

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

// Source writes a formatted file that starts with a comment, unless that is empty. It declares each root,
// which should be [Named], and after it the named parts that it is the first to use.
func Source(comment string, roots ...*Node) (string, error) {
	w := writer{names: map[*Node]string{}, taken: map[string]int{}}
	for _, root := range roots {
		if root.err != nil {
			return "", root.err
		}
		// No part may take the name of a root that comes later.
		if root.isRoot {
			w.names[root], w.taken[root.expr.Text] = root.expr.Text, 1
		}
	}
	for _, root := range roots {
		w.declareWithParts(root)
	}
	syntax := parser.Parse(w.String())
	suppression, err := suppressionFor(syntax, w.loneChoice)
	if err != nil {
		return "", err
	}
	text, err := parser.Format(syntax, parser.FormatOptions{})
	if err != nil {
		return "", err
	}
	head := CommentLines(comment) + suppression
	if head != "" && text != "" {
		head += "\n"
	}
	return head + text, nil
}

// weightRules find fault with weights that are not one distribution.
var weightRules = []string{"rounded-sum", "weight-range", "weight-sum"}

// suppressionFor names just the rules that a file breaks, since an idle suppression is a fault too.
func suppressionFor(syntax *parser.File, loneChoice bool) (string, error) {
	file, err := new(analysis.Checker).Check("", func(string) (*parser.File, error) { return syntax, nil })
	if err != nil {
		return "", err
	}
	var broken []string
	if loneChoice {
		broken = append(broken, "single-argument")
	}
	for _, d := range file.Diagnostics {
		if slices.Contains(weightRules, d.Rule) {
			broken = append(broken, d.Rule)
		} else if d.Severity == analysis.Error {
			return "", errors.New(d.Message)
		}
	}
	if broken == nil {
		return "", nil
	}
	slices.Sort(broken)
	return "# widl:ignore-file " + strings.Join(slices.Compact(broken), ", ") + " (these weights need not sum to 1)\n", nil
}

type writer struct {
	strings.Builder
	names map[*Node]string
	// taken holds the last number added to each name in use.
	taken map[string]int
	// pending are the nodes that await their declarations.
	pending []*Node
	// loneChoice says that some `or` is there only to give a weight.
	loneChoice bool
}

func (w *writer) declareWithParts(root *Node) {
	switch {
	case root.isRoot:
		w.pending = append(w.pending, root)
	case root.expr.Kind == analysis.Reference:
		w.nameOf(root)
	default:
		w.WriteString("\n(")
		w.expression(root)
		w.WriteString(")\n")
	}
	for len(w.pending) > 0 {
		n := w.pending[0]
		w.pending = w.pending[1:]
		fmt.Fprintf(w, "\n%s%s = ", CommentLines(n.comment), w.names[n])
		w.expression(n.args[0])
		w.WriteByte('\n')
	}
}

func (w *writer) nameOf(n *Node) string {
	if name, known := w.names[n]; known {
		return name
	}
	base, name := n.expr.Text, n.expr.Text
	for w.taken[name] > 0 {
		w.taken[base]++
		name = base + "-" + strconv.Itoa(w.taken[base])
	}
	w.names[n], w.taken[name], w.pending = name, 1, append(w.pending, n)
	return name
}

func (w *writer) expression(n *Node) {
	switch n.expr.Kind {
	case analysis.Atom:
		w.WriteString(spell(n.expr.Text))
	case analysis.Epsilon:
		w.WriteString("eps")
	case analysis.Reference:
		w.WriteString("$" + w.nameOf(n))
	case analysis.Sequence:
		w.arguments(n, "", " ", "")
	case analysis.Lock:
		w.arguments(n, "lock(", "", ")")
	case analysis.Choice:
		w.loneChoice = w.loneChoice || len(n.args) == 1
		w.arguments(n, "or(", ", ", ")")
	case analysis.Interleave:
		w.arguments(n, strings.Replace("interleave{"+n.distribution+"}(", "{}", "", 1), ", ", ")")
	}
}

func (w *writer) arguments(n *Node, before, between, after string) {
	w.WriteString(before)
	for i, arg := range n.args {
		if i > 0 {
			w.WriteString(between)
		}
		w.expression(arg)
		if n.expr.Kind == analysis.Choice && !n.even {
			w.WriteString(" ->" + spellWeights(n.expr.Weights[i]))
		}
	}
	w.WriteString(after)
}

// spellWeights puts a space before each weight.
func spellWeights(weights analysis.Weights) string {
	var text []byte
	for _, weight := range weights {
		text = strconv.AppendFloat(append(text, ' '), weight, 'g', -1, 64)
	}
	return string(text)
}
