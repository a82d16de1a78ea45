package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/parser"
)

// This file makes the fixes that bring a sum of weights to 1. They change probabilities, so none is safe.

// rescale keeps the proportions of a column, and its zeros. It gives nil if no printed numbers can.
func (b *builder) rescale(rows [][]parser.Number, column int) *parser.Fix {
	var positive []parser.Number
	percent := true
	for _, row := range rows {
		if number := row[column]; number.Value > 0 {
			positive = append(positive, number)
			percent = percent && strings.HasSuffix(b.statement.Source(number.Span), "%")
		}
	}
	if len(positive) == 0 {
		return nil
	}
	values := valuesOf(positive)
	spelled := slices.Repeat([]string{spellShare(1, len(values), percent)}, len(values))
	if slices.Min(values) != slices.Max(values) {
		if spelled = apportion(values, percent); spelled == nil {
			return nil
		}
	}
	fix := &parser.Fix{Title: "Rescale the weights to sum to 1"}
	for i, number := range positive {
		fix.Edits = append(fix.Edits, parser.Edit{Span: number.Span, Text: spelled[i]})
	}
	return fix
}

// apportion rounds by largest remainders, so that the decimals sum to exactly 1. The smallest value keeps two
// digits.
func apportion(values []float64, percent bool) []string {
	const mostPlaces = 14
	sum, places := 0.0, 4
	for _, value := range values {
		sum += value
	}
	for least := slices.Min(values) / sum; least*math.Pow10(places) < 10; places++ {
		if places == mostPlaces {
			return nil
		}
	}
	whole := math.Pow10(places)
	units, remainders, byRemainder, left := make([]float64, len(values)), make([]float64, len(values)), make([]int, len(values)), whole
	for i, value := range values {
		units[i], remainders[i] = math.Modf(value / sum * whole)
		byRemainder[i], left = i, left-units[i]
	}
	if left < 0 || int(left) > len(values) {
		return nil
	}
	slices.SortStableFunc(byRemainder, func(a, b int) int { return cmp.Compare(remainders[b], remainders[a]) })
	for _, i := range byRemainder[:int(left)] {
		units[i]++
	}
	spelled := make([]string, len(values))
	for i := range spelled {
		spelled[i] = spellDecimal(units[i], whole, percent)
	}
	return spelled
}

func spellDecimal(units, whole float64, percent bool) string {
	if percent {
		return strconv.FormatFloat(units/(whole/100), 'f', -1, 64) + "%"
	}
	return strconv.FormatFloat(units/whole, 'f', -1, 64)
}

// spellShare spells total/among as a short decimal where that is exact, and else as a fraction.
func spellShare(total float64, among int, percent bool) string {
	const short, long, mostDenominator = 1e6, 1e12, 1000
	numerator := func(denominator float64) (rounded float64, exact bool) {
		scaled := total / float64(among) * denominator
		return math.Round(scaled), scaled > 0.5 && math.Abs(scaled-math.Round(scaled)) < 1e-13*denominator
	}
	if units, exact := numerator(short); exact {
		return spellDecimal(units, short, percent)
	}
	for denominator := 3.0; denominator <= mostDenominator; denominator++ {
		if units, exact := numerator(denominator); exact {
			return fmt.Sprintf("%.0f/%.0f", units, denominator)
		}
	}
	return strings.TrimSuffix(fmt.Sprintf("%s/%d", spellDecimal(math.Round(total*long), long, false), among), "/1")
}

// remainder spells an arrow with equal shares of what some rows leave over, or is empty if they leave nothing.
func (b *builder) remainder(rows [][]parser.Number, among int) string {
	first := rows[0][0]
	spelled := " ->"
	if strings.HasSuffix(strings.TrimSpace(b.statement.Text[:first.Start]), "→") {
		spelled = " →"
	}
	for column := range min(len(rows[0]), maxColumns) {
		left := 1.0
		for _, row := range rows {
			if len(row) != len(rows[0]) {
				return ""
			}
			left -= row[column].Value
		}
		if left < 1e-9 {
			return ""
		}
		spelled += " " + spellShare(left, among, strings.HasSuffix(b.statement.Source(first.Span), "%"))
	}
	return spelled
}

const remainderTitle = "Give the remainder to the choices with no weight"

func (b *builder) remainderInline(node *parser.Operator) *parser.Fix {
	var rows [][]parser.Number
	var edits []parser.Edit
	for _, argument := range node.Arguments {
		if argument.Weights != nil {
			rows = append(rows, argument.Weights)
		} else {
			edits = append(edits, parser.Edit{Span: parser.Span{Start: argument.End, End: argument.End}})
		}
	}
	share := b.remainder(rows, len(edits))
	if share == "" {
		return nil
	}
	for i := range edits {
		edits[i].Text = share
	}
	return &parser.Fix{Title: remainderTitle, Edits: edits}
}

func (b *builder) remainderInBraces(node *parser.Distribution, n int, weighted map[int]Weights) *parser.Fix {
	if n == anyCount {
		return nil
	}
	share := b.remainder(rowsOf(node), n-len(weighted))
	if share == "" {
		return nil
	}
	var entries strings.Builder
	for index := 1; index <= n; index++ {
		if weighted[index] == nil {
			fmt.Fprintf(&entries, ", %d%s", index, share)
		}
	}
	end := node.Entries[len(node.Entries)-1].End
	return &parser.Fix{Title: remainderTitle, Edits: []parser.Edit{{Span: parser.Span{Start: end, End: end}, Text: entries.String()}}}
}
