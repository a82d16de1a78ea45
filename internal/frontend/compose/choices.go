package compose

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/widl-lang/widl/analysis"
)

// Choices gathers the arguments of an [Or] whose weights are shares of their sum. The zero value is ready.
type Choices struct {
	nodes   []*Node
	weights []float64
}

// Add takes a sequence of terms as one choice, or as more weight for an equal one. It adds nothing if the weight is 0, or a term is nil.
func (c *Choices) Add(weight float64, terms ...*Node) {
	joined := Join(terms...)
	if weight <= 0 || joined == nil {
		return
	}
	if at := slices.IndexFunc(c.nodes, joined.equals); at >= 0 {
		c.weights[at] += weight
	} else {
		c.nodes, c.weights = append(c.nodes, joined), append(c.weights, weight)
	}
}

// equals takes two names for different, unless they are one node.
func (n *Node) equals(other *Node) bool {
	if n == other || n.err != nil || other.err != nil {
		return n == other
	}
	a, b := n.expr, other.expr
	return a.Kind == b.Kind && a.Kind != analysis.Reference && a.Text == b.Text && n.distribution == other.distribution &&
		slices.EqualFunc(a.Weights, b.Weights, slices.Equal) && slices.EqualFunc(n.args, other.args, (*Node).equals)
}

// Or gives a lone choice as it is, and nil for none.
func (c *Choices) Or() *Node {
	switch len(c.nodes) {
	case 0:
		return nil
	case 1:
		return c.nodes[0]
	}
	choices := make([]Choice, len(c.nodes))
	for i, share := range shares(c.weights) {
		choices[i] = Choice{c.nodes[i], share}
	}
	return Or(choices...)
}

// shares keeps two digits of each, which is all that a reader wants. The largest takes what is left of 1.
func shares(weights []float64) []analysis.Weights {
	rounded := func(share float64, format byte, digits int) float64 {
		share, _ = strconv.ParseFloat(strconv.FormatFloat(share, format, digits, 64), 64)
		return share
	}
	rows, largest := make([]analysis.Weights, len(weights)), slices.Index(weights, slices.Max(weights))
	total, left := 0.0, 1.0
	for _, weight := range weights {
		total += weight
	}
	for i, weight := range weights {
		if i != largest {
			rows[i] = analysis.Weights{rounded(weight/total, 'g', 2)}
			left -= rows[i][0]
		}
	}
	rows[largest] = analysis.Weights{rounded(left, 'f', 7)}
	return rows
}

// Join is a [Sequence] with no [Eps] and no sequence within it. It is nil if any term is.
func Join(terms ...*Node) *Node {
	var flat []*Node
	for _, term := range terms {
		switch {
		case term == nil:
			return nil
		case term.err != nil:
			return term
		case term.expr.Kind == analysis.Sequence:
			flat = append(flat, term.args...)
		case term.expr.Kind != analysis.Epsilon:
			flat = append(flat, term)
		}
	}
	return Sequence(flat...)
}

// Permutations takes its arguments, each whole, in one of some distinct orders. Their weights are shares of their sum.
func Permutations(args []*Node, orders [][]int, weights []float64) *Node {
	if len(orders) == 1 {
		var terms []*Node
		for _, i := range orders[0] {
			terms = append(terms, args[i])
		}
		return Join(terms...)
	}
	rows, entries := shares(weights), make([]string, len(orders))
	for i, order := range orders {
		for _, index := range order {
			entries[i] += strconv.Itoa(index+1) + " "
		}
		entries[i] += "->" + spellWeights(rows[i])
	}
	n := assemble(analysis.Parts{Kind: analysis.Interleave, Orders: orders, Weights: rows}, args...)
	n.distribution = strings.Join(entries, ", ")
	return n
}

// Part names a node privately, after any text, so that it is written and searched once however often it is used. It gives back nil, a
// name, and a few plain words.
func Part(about string, body *Node) *Node {
	const mostWords, longestName = 3, 40
	isOperator := func(n *Node) bool { return len(n.args) > 0 }
	if body == nil || body.err != nil || body.expr.Kind == analysis.Reference ||
		body.expr.Kind != analysis.Choice && len(body.args) <= mostWords && !slices.ContainsFunc(body.args, isOperator) {
		return body
	}
	name := []rune(PrivateName(about))
	return Named(string(name[:min(len(name), longestName)]), "", body)
}

// PrivateName is made of the letters and digits of any text.
func PrivateName(about string) string {
	return "_" + strings.Join(strings.FieldsFunc(about, func(r rune) bool { return !unicode.IsLetter(r) && (r < '0' || r > '9') }), "-")
}
