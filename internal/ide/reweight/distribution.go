package reweight

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// A distribution is one set of weights in the source, written or implied. Every use of a name shares it.
type distribution struct {
	file        *analysis.File
	declaration *analysis.Definition
	// operator is nil for a named distribution, and braces is nil where there are none.
	operator *parser.Operator
	braces   *parser.Distribution
	entries  []*entry
}

// An entry weights a choice, a permutation, the other permutations or the shuffles.
type entry struct {
	of   *distribution
	kind parser.EntryKind
	// order is a listed permutation, or a choice's one index. Both count from 0.
	order   []int
	weights []float64
	// numbers is nil if the weights are yet to be written.
	numbers []parser.Number
	// name is for the summary.
	name string
}

// operatorAt gives the operator whose weights a site has, or nil. Values can drop or add arguments, and a `pick` or a
// `form` passes on the weights of an `or` that it lists.
func operatorAt(site locate.Site) (operator *parser.Operator) {
	parser.Walk(site.Definition.Body, func(node parser.Node) bool {
		holds := node.Range().Contains(site.Span)
		if node.Range() != site.Span {
			return holds
		}
		if form, isForm := node.(*parser.Form); isForm && form.Kind == parser.Pick && len(form.Names) == 1 {
			node = form.Head
		} else if isForm && form.Kind == parser.Inflect {
			node = form.Arguments[0].Body
		}
		operator, _ = node.(*parser.Operator)
		return false
	})
	if operator == nil || !site.IsPlaced() || (operator.Kind == parser.Or) != (site.Kind == analysis.Choice) ||
		operator.Kind == parser.Lock || slices.ContainsFunc(operator.Arguments, template.Spreads) {
		return nil
	}
	if len(operator.Arguments) != len(site.Args) && (operator.Kind != parser.Or || operator.Span != site.Span) {
		return nil
	}
	return operator
}

// writtenIndex gives the place in an `or` of one of its site's choices, or -1.
func writtenIndex(operator *parser.Operator, site locate.Site, index int) int {
	if len(operator.Arguments) == len(site.Args) {
		return index
	}
	return slices.IndexFunc(operator.Arguments, func(argument parser.Argument) bool { return argument.Contains(site.Args[index].Span) })
}

func valuesOf(numbers []parser.Number) []float64 {
	values := make([]float64, len(numbers))
	for i, number := range numbers {
		values[i] = number.Value
	}
	return values
}

// distributionAt gives nil for one that is not known, unless it is to be learned.
func (p *problem) distributionAt(site locate.Site, learn bool) *distribution {
	d := &distribution{file: site.File, declaration: site.Definition, operator: operatorAt(site)}
	if d.operator == nil {
		p.unweighted = p.unweighted || learn && len(site.Args) > 1
		return nil
	}
	var written parser.Node = d.operator
	d.braces, _ = d.operator.Subscript.(*parser.Distribution)
	if name, ok := d.operator.Subscript.(*parser.Reference); ok {
		d.file, d.declaration = site.File.Resolve(name)
		d.operator, d.braces, written = nil, d.declaration.Body.(*parser.Distribution), d.declaration.Body
	}
	// Equal declarations may share their syntax.
	key := place{d.file, d.declaration.Offset + written.Range().Start}
	if p.distributions[key] == nil && learn && len(site.Args) > 1 {
		d.readEntries(site.Expr)
		p.distributions[key] = d
	}
	return p.distributions[key]
}

type place struct {
	file   *analysis.File
	offset int
}

func (d *distribution) readEntries(e *analysis.Expr) {
	add := func(kind parser.EntryKind, order []int, weights []float64, numbers []parser.Number) {
		d.entries = append(d.entries, &entry{of: d, kind: kind, order: order, weights: weights, numbers: numbers})
	}
	switch {
	case d.braces != nil:
		listed := e.Merges().Listed
		for _, written := range d.braces.Entries {
			var order []int
			if e.Kind == analysis.Choice {
				index, _ := strconv.Atoi(written.Indices[0])
				order = []int{index - 1}
			} else if written.Kind == parser.Listed {
				order, listed = listed[0].Order, listed[1:]
			}
			add(written.Kind, order, valuesOf(written.Weights), written.Weights)
		}
	case e.Kind == analysis.Choice && len(e.Args) < len(d.operator.Arguments):
		// The expression's weights were scaled when values dropped a choice.
		for i, argument := range d.operator.Arguments {
			weights := valuesOf(argument.Weights)
			if len(weights) == 0 {
				weights = slices.Repeat([]float64{1 / float64(len(d.operator.Arguments))}, len(e.Weights[0]))
			}
			add(parser.Listed, []int{i}, weights, argument.Weights)
		}
	case e.Kind == analysis.Choice:
		for i, argument := range d.operator.Arguments {
			add(parser.Listed, []int{i}, e.Weights[i], argument.Weights)
		}
	default:
		// All merges of a plain interleave weigh the same, as they do under these entries.
		merges, logOrders := e.Merges(), logFactorial(len(e.Args))
		var perms, shuffles []float64
		for _, log10 := range merges.Other {
			share := min(math.Pow(10, log10+logOrders), 1)
			perms, shuffles = append(perms, share), append(shuffles, 1-share)
		}
		if add(parser.OtherPerms, nil, perms, nil); merges.Shuffle != nil {
			add(parser.Shuffles, nil, shuffles, nil)
		}
	}
}

func logFactorial(n int) float64 {
	natural, _ := math.Lgamma(float64(n + 1))
	return natural / math.Ln10
}

func (d *distribution) find(matches func(*entry) bool) *entry {
	if i := slices.IndexFunc(d.entries, func(e *entry) bool { return slices.Min(e.weights) > 0 && matches(e) }); i >= 0 {
		return d.entries[i]
	}
	return nil
}

func (d *distribution) choice(site locate.Site, index int) *entry {
	const longestName = 40
	operator := operatorAt(site)
	index = writtenIndex(operator, site, index)
	chosen := d.find(func(e *entry) bool { return e.order[0] == index })
	if chosen != nil {
		chosen.name = "`" + display.OneLine(parser.Normalize(site.Definition.Source(operator.Arguments[index].Body.Range())), longestName) + "`"
	}
	return chosen
}

// merge gives the entry for the order of an interleave's arguments, which leaves out those with no words. A
// wanted permutation gets an entry of its own, so that it can rise alone.
func (d *distribution) merge(site locate.Site, order []int, shuffled, wanted bool) *entry {
	ofKind := func(kind parser.EntryKind) *entry { return d.find(func(e *entry) bool { return e.kind == kind }) }
	agrees := func(e *entry) bool {
		return e.kind == parser.Listed && slices.Equal(order, slices.DeleteFunc(slices.Clone(e.order), func(i int) bool { return !slices.Contains(order, i) }))
	}
	others, merges := ofKind(parser.OtherPerms), site.Merges()
	if listed := d.find(agrees); listed != nil && !shuffled {
		return listed
	} else if shuffled || others == nil || merges.Other == nil {
		return ofKind(parser.Shuffles)
	} else if !wanted {
		return others
	}
	own := &entry{of: d, order: slices.Clone(order)}
	for i := range site.Args {
		if !slices.Contains(own.order, i) {
			own.order = slices.Insert(own.order, slices.Index(own.order, i-1)+1, i)
		}
	}
	rest := make([]float64, len(others.weights))
	for column, total := range others.weights {
		share := math.Pow(10, merges.Other.Column(column)+locate.MovementPenalty(merges, own.order))
		own.weights, rest[column] = append(own.weights, share), total-share
	}
	if rest[0] < 1e-9*others.weights[0] || own.weights[0] == 0 {
		return others // It is the only one that is not listed.
	}
	others.weights, d.entries = rest, slices.Insert(d.entries, 0, own)
	return own
}

// key is what stands before the arrow of an entry for merges.
func (e *entry) key() string {
	switch e.kind {
	case parser.OtherPerms:
		return "other perms"
	case parser.Shuffles:
		return "shuffles"
	}
	return lexical.SpellOrder(e.order)
}

// edits write the weights as they are after some rises.
func (d *distribution) edits(rises odds) (edits []parser.Edit) {
	arrow := " " + lexical.NotationAt(d.file.Syntax, d.declaration.Offset).Arrow + " "
	edit := func(span parser.Span, text string) {
		edits = append(edits, parser.Edit{Span: d.declaration.Locate(span), Text: text})
	}
	var added []string
	for i, spelled := range d.spell(rises) {
		e, weights := d.entries[i], strings.Join(spelled, " ")
		switch {
		case e.numbers != nil:
			for column, number := range e.numbers {
				if e.weights[column] > 0 {
					edit(number.Span, spelled[column])
				}
			}
		case d.braces == nil && d.operator.Kind == parser.Or:
			end := d.operator.Arguments[i].End
			// A comment that touched a bracket would become part of the number.
			if d.declaration.Text[end] == '#' {
				weights += " "
			}
			edit(parser.Span{Start: end, End: end}, arrow+weights)
		case e.kind == parser.Shuffles:
			added = append(added, e.key()+arrow+"proportional "+weights)
		default:
			added = append(added, e.key()+arrow+weights)
		}
	}
	if list := strings.Join(added, ", "); list != "" && d.braces != nil {
		start := d.braces.Entries[0].Start
		edit(parser.Span{Start: start, End: start}, list+", ")
	} else if list != "" {
		end := d.operator.Keyword.End
		edit(parser.Span{Start: end, End: end}, "{"+list+"}")
	}
	return edits
}

// spell rounds the new weights in favour of those that rise, and keeps the sum of each column.
func (d *distribution) spell(rises odds) [][]string {
	// Many entries need more digits, or their rounding would add up.
	digits := 2 + int(math.Ceil(math.Log10(max(float64(len(d.entries))/5, 1))))
	percent := slices.ContainsFunc(d.entries, func(e *entry) bool {
		return e.numbers != nil && strings.HasSuffix(d.declaration.Source(e.numbers[0].Span), "%")
	})
	spelled := make([][]string, len(d.entries))
	for column := range d.entries[0].weights {
		values, left, taker := make([]float64, len(d.entries)), 0.0, 0
		// What rounding leaves over goes to a weight that rises, unless that is too small to take it.
		claim := func(i int) float64 {
			if rises[d.entries[i]] > 0 && values[i] >= 0.05 {
				return 1 + values[i]
			}
			return values[i]
		}
		logSum := d.logSum(rises, column)
		for i, e := range d.entries {
			values[i] = rounded(e.weights[column]*math.Pow(10, rises[e]-logSum), digits, rises[e] > 0)
			if left += e.weights[column] - values[i]; claim(i) > claim(taker) {
				taker = i
			}
		}
		values[taker] = math.Round((values[taker]+left)*1e7) / 1e7
		for i, value := range values {
			spelled[i] = append(spelled[i], spellWeight(value, percent))
		}
	}
	return spelled
}

func rounded(value float64, digits int, up bool) float64 {
	if value == 0 {
		return 0
	}
	unit := math.Pow(10, math.Floor(math.Log10(value))+1-float64(digits))
	if up {
		return math.Ceil(value/unit-1e-9) * unit
	}
	return math.Floor(value/unit+1e-9) * unit
}

func spellWeight(value float64, percent bool) string {
	if percent && value >= 1e-6 {
		return fmt.Sprintf("%.7g%%", 100*value)
	}
	return fmt.Sprintf("%.7g", value)
}

// logSum gives the log10 of the factor by which some rises would grow the sum of a column.
func (d *distribution) logSum(rises odds, column int) float64 {
	before, after := 0.0, 0.0
	for _, e := range d.entries {
		weight := e.weights[column]
		if before += weight; rises[e] > 0 {
			weight *= math.Pow(10, rises[e])
		}
		after += weight
	}
	return math.Log10(after / before)
}
