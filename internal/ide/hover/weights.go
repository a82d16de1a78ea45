package hover

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// mostWeightRows is enough for every order of four arguments.
const mostWeightRows = 24

func describeWeighting(ctx context.Context, p *page, file *analysis.File, w locate.Weighting) {
	if w.Named != nil {
		p.source(w.Named.Text)
		describeComments(p, w.NamedIn, w.Named)
	}
	if w.Operator == nil {
		return
	}
	if w.User != nil && w.Named != nil && w.Span == w.Named.Range() && w.NamedIn == file {
		p.text(fmt.Sprintf("As used on line %d:", file.Syntax.LineAt(w.User.Locate(w.Operator.Span).Start)))
	}
	switch {
	case w.Operator.Kind == analysis.Choice:
		describeChoices(p, w)
	case ide.Measure(ctx, w.Operator).Metrics == nil:
		p.text("Working out the shares. " + hoverAgain)
	default:
		describeMerges(p, w)
	}
}

func describeChoices(p *page, w locate.Weighting) {
	rows, weights := [][]string{{"choice", "argument", "probability"}}, w.Operator.Weights
	for i, row := range weights[:min(len(weights), mostWeightRows)] {
		log10s := make(analysis.Weights, len(row))
		for column, weight := range row {
			log10s[column] = math.Log10(weight)
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), quotedArguments(w, []int{i}), chanceCell(log10s, 0)})
	}
	if len(weights) > mostWeightRows {
		rows = append(rows, []string{"…", fmt.Sprintf("%d more", len(weights)-mostWeightRows), ""})
	}
	p.table(rows...)
}

func describeMerges(p *page, w locate.Weighting) {
	merges, n := w.Operator.Merges(), len(w.Operator.Args)
	rows := [][]string{{"order", "arguments", "probability"}}
	for _, listed := range merges.Listed[:min(len(merges.Listed), mostWeightRows)] {
		rows = append(rows, []string{lexical.SpellOrder(listed.Order), quotedArguments(w, listed.Order), chanceCell(listed.Weights, 0)})
	}
	if len(merges.Listed) > mostWeightRows {
		rows = append(rows, []string{"…", fmt.Sprintf("%d more that are listed", len(merges.Listed)-mostWeightRows), ""})
	}
	rows = append(rows, unlistedRows(w, merges, n)...)
	if w.User != nil {
		rows = append(rows, []string{"shuffles", "each merge that breaks into an argument", chanceCell(merges.Shuffle, 0)})
	}
	if p.table(rows...); w.User == nil {
		p.text("This file does not use it, and what each shuffle gets depends on the arguments.")
	}
}

// unlistedRows works out the share of each other permutation, or of all at once if they are many.
func unlistedRows(w locate.Weighting, merges analysis.Merges, n int) (rows [][]string) {
	const mostToSpellOut, mostToCount = 4, 1000
	if n <= mostToSpellOut && merges.Other != nil {
		for _, order := range ordersOf(n) {
			if !slices.ContainsFunc(merges.Listed, func(listed analysis.Permutation) bool { return slices.Equal(listed.Order, order) }) {
				penalty := locate.MovementPenalty(merges, order)
				rows = append(rows, []string{lexical.SpellOrder(order), quotedArguments(w, order), chanceCell(merges.Other, penalty) + " (implicit)"})
			}
		}
		return rows
	}
	others, share := "each of the rest", chanceCell(merges.Other, 0)
	if n <= mostToCount {
		count := new(big.Int).MulRange(1, int64(n))
		if count.Sub(count, big.NewInt(int64(len(merges.Listed)))).Sign() == 0 {
			return nil
		}
		others = "each of " + display.BigPlural(count, "order")
	}
	if merges.Penalized {
		share += " × exp(−movement)"
	}
	return [][]string{{"other perms", others, share}}
}

// ordersOf gives the permutations of n arguments in ascending order.
func ordersOf(n int) [][]int {
	orders := [][]int{{}}
	for range n {
		var longer [][]int
		for _, order := range orders {
			for argument := range n {
				if !slices.Contains(order, argument) {
					longer = append(longer, append(slices.Clone(order), argument))
				}
			}
		}
		orders = longer
	}
	return orders
}

// chanceCell writes each column's probability, given log10 weights and a log10 factor.
func chanceCell(log10s analysis.Weights, factor float64) string {
	if log10s == nil {
		return "0"
	}
	chances := make([]string, len(log10s))
	for column, log10 := range log10s {
		chances[column] = display.Power(log10+factor, 4)
	}
	return strings.Join(chances, " / ")
}

// quotedArguments gives the start of each argument, as written.
func quotedArguments(w locate.Weighting, order []int) string {
	const mostArguments, mostBytesRead, rowCharacters = 6, 400, 72
	if w.User == nil {
		return ""
	}
	shown := order[:min(len(order), mostArguments)]
	var quotes []string
	for _, argument := range shown {
		written := w.User.Source(w.Operator.Args[argument].Span)
		written = parser.Normalize(strings.ToValidUTF8(written[:min(len(written), mostBytesRead)], ""))
		quotes = append(quotes, "“"+display.OneLine(written, rowCharacters/len(shown))+"”")
	}
	if len(shown) < len(order) {
		quotes = append(quotes, "…")
	}
	return strings.Join(quotes, " ")
}
