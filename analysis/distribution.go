package analysis

import (
	"math"
	"slices"
	"strconv"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// A distribution is a named distribution, checked once for all its uses. Only "{1 -> p}" suits both "or" and
// interleave.
type distribution struct {
	// choices is nil unless it suits an "or".
	choices []Weights
	// order is nil unless it suits an interleave.
	order *order
}

// anyCount stands for the number of arguments where there is no operator to give it.
const anyCount = 0

func (b *builder) namedDistribution(node *parser.Distribution) *distribution {
	if looksLikeOrder(node) {
		if order := b.readOrder(node, anyCount); order != nil {
			return &distribution{order: order}
		}
		return nil
	}
	d := &distribution{choices: b.readChoices(node, anyCount)}
	switch len(d.choices) {
	case 0:
		return nil
	case 1:
		d.order = newOrder(len(d.choices[0]))
		d.order.list([]int{0}, d.choices[0])
	}
	return d
}

// cannotBeChoice reports whether an entry's form shows that it weights merges.
func cannotBeChoice(entry *parser.Entry) bool { return len(entry.Indices) != 1 }

// looksLikeOrder tells "{12 -> …, 21 -> …}" from a list of choices, which would start at 1.
func looksLikeOrder(node *parser.Distribution) bool {
	return slices.ContainsFunc(node.Entries, cannotBeChoice) ||
		!slices.ContainsFunc(node.Entries, func(entry *parser.Entry) bool { return len(entry.Indices[0]) == 1 })
}

// indexValue reads a run of digits. One too long for an int gives the largest, which is out of any range.
func indexValue(digits string) int {
	value, _ := strconv.Atoi(digits)
	return value
}

func valuesOf(numbers []parser.Number) Weights {
	weights := make(Weights, len(numbers))
	for i, number := range numbers {
		weights[i] = number.Value
	}
	return weights
}

func spanOf(numbers []parser.Number) parser.Span {
	return parser.Span{Start: numbers[0].Start, End: numbers[len(numbers)-1].End}
}

func rowsOf(node *parser.Distribution) [][]parser.Number {
	rows := make([][]parser.Number, len(node.Entries))
	for i, entry := range node.Entries {
		rows[i] = entry.Weights
	}
	return rows
}

// checkWeights checks the rows of one operator, and reports a wrong sum at whole. It gives false if
// they are of no use; weights that are merely wrong are used as written.
func (b *builder) checkWeights(whole parser.Span, rows [][]parser.Number) bool {
	columns := len(rows[0])
	for _, row := range rows {
		if len(row) > maxColumns {
			b.add(errorAt(spanOf(row), ruleLimit, "these %d columns of weights are more than the limit of %d", len(row), maxColumns))
			return false
		}
		if len(row) != columns {
			b.add(errorAt(spanOf(row), ruleColumnMismatch, "this arrow has %s, but the first has %d; each needs one for every column", display.Plural(len(row), "weight"), columns))
			return false
		}
	}
	for column := range columns {
		b.checkColumn(whole, rows, column)
	}
	return true
}

func (b *builder) checkColumn(whole parser.Span, rows [][]parser.Number, column int) {
	// The slack makes a sum written as exactly 0.98 or 1.02 count as within the tolerance, despite rounding.
	const exact, rounded, slack = 1e-6, 0.02, 1e-10
	sum, inRange := 0.0, true
	for _, row := range rows {
		number := row[column]
		if sum += number.Value; number.Value > 1 {
			found := errorAt(number.Span, ruleWeightRange, "a weight is a probability, so %s is too large; the most is 1, or 100%%", display.Quote(b.statement.Source(number.Span)))
			if inRange {
				// The fix covers the whole column, so one copy is enough.
				found.Fix, inRange = b.rescale(rows, column), false
			}
			b.add(found)
		}
	}
	off := math.Abs(sum - 1)
	if !inRange || off <= exact+slack {
		return
	}
	subject := "these weights"
	if len(rows[0]) > 1 {
		subject = "the weights in column " + strconv.Itoa(column+1)
	}
	found := errorAt(whole, ruleWeightSum, "%s sum to %.8g, not 1", subject, sum)
	if off <= rounded+slack {
		found = warningAt(whole, ruleRoundedSum, "%s sum to %.8g, not quite 1; they are used as written", subject, sum)
	}
	found.Fix = b.rescale(rows, column)
	b.add(found)
}
