package analysis

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// An order is the distribution of an interleave, with its weights as written.
type order struct {
	columns int
	listed  []listedPermutation
	// positiveListed and listedSum are the number and the weight of those with no 0 in any column.
	positiveListed int
	listedSum      Weights
	// other and shuffle are nil where there is no such entry.
	other, shuffle          Weights
	penalized, proportional bool
}

type listedPermutation struct {
	order   []int
	weights Weights
}

func newOrder(columns int) *order { return &order{columns: columns, listedSum: make(Weights, columns)} }

func (o *order) list(permutation []int, weights Weights) {
	o.listed = append(o.listed, listedPermutation{permutation, weights})
	if weights.positive() {
		o.positiveListed++
		for column, weight := range weights {
			o.listedSum[column] += weight
		}
	}
}

// String spells the entries.
func (o *order) String() string {
	var entries []string
	add := func(key string, weights Weights, function string, hasFunction bool) {
		if key += " ->"; hasFunction {
			key += " " + function
		}
		if weights != nil {
			entries = append(entries, key+" "+strings.Trim(fmt.Sprint(weights), "[]"))
		}
	}
	for _, listed := range o.listed {
		var key []string
		for _, argument := range listed.order {
			key = append(key, strconv.Itoa(argument+1))
		}
		add(strings.Join(key, " "), listed.weights, "", false)
	}
	perms := "perms"
	if len(o.listed) > 0 {
		perms = "other perms"
	}
	add(perms, o.other, "exp_mov_pen", o.penalized)
	add("shuffles", o.shuffle, "proportional", o.proportional)
	return strings.Join(entries, ", ")
}

// hasOthers reports whether any permutation of n arguments is not listed, and has weight.
func (o *order) hasOthers(n int) bool {
	return o.other.positive() && logPermutationsBut(n, len(o.listed)) >= 0
}

// interleaveOrder gives nil if an interleave or a list of n arguments has no subscript, or a broken one.
func (b *builder) interleaveOrder(subscript parser.Node, n int) *order {
	switch subscript := subscript.(type) {
	case *parser.Reference:
		return b.namedOrder(subscript, n)
	case *parser.Distribution:
		notChoice := func(entry *parser.Entry) bool { return cannotBeChoice(entry) || indexValue(entry.Indices[0]) > n }
		if n > 1 && len(subscript.Entries) > 1 && !slices.ContainsFunc(subscript.Entries, notChoice) {
			b.add(errorAt(subscript.Span, ruleWrongKind, "these weights are for the choices of an `or`; an `interleave` weights orders, as in `{2 1 -> 0.7, other perms -> 0.3}`"))
			return nil
		}
		return b.readOrder(subscript, n)
	}
	return nil
}

func (b *builder) namedOrder(name *parser.Reference, n int) *order {
	var found finding
	switch d := b.meaningOf(name).distribution; {
	case d == nil:
		return nil
	case d.order == nil:
		found = errorAt(name.Span, ruleWrongKind, "%s weights the choices of an `or`, not the orders of an `interleave`", display.Quote(name.String()))
	case len(d.order.listed) > 0 && len(d.order.listed[0].order) != n:
		found = errorAt(name.Span, ruleBadPermutation, "%s orders %s, but this `interleave` has %d", display.Quote(name.String()), display.Plural(len(d.order.listed[0].order), "argument"), n)
	default:
		return d.order
	}
	b.add(found.concerning(name))
	return nil
}

// readOrder reads the entries for an interleave of n arguments, or of anyCount.
func (b *builder) readOrder(node *parser.Distribution, n int) *order {
	permutations, sound := b.readKeys(node, n)
	if !sound || !b.checkWeights(node.Span, rowsOf(node)) {
		return nil
	}
	o := newOrder(len(node.Entries[0].Weights))
	for i, entry := range node.Entries {
		weights, uniform := valuesOf(entry.Weights), entry.Function == nil || entry.Function.Text == "uniform"
		switch entry.Kind {
		case parser.Listed:
			o.list(permutations[i], weights)
		case parser.OtherPerms:
			o.other, o.penalized = weights, !uniform
		case parser.Shuffles:
			o.shuffle, o.proportional = weights, !uniform
		}
	}
	return o
}

// readKeys checks what stands before the arrows, and gives the permutation of each entry that lists one.
func (b *builder) readKeys(node *parser.Distribution, n int) (permutations [][]int, sound bool) {
	permutations = make([][]int, len(node.Entries))
	seen, faults, yardstick := map[string]bool{}, len(b.findings), "this `interleave` has"
	for i, entry := range node.Entries {
		permutations[i] = orderOf(entry)
		if entry.Kind == parser.Listed {
			if !b.checkPermutation(entry, permutations[i], n, yardstick) {
				continue
			}
			if n == anyCount {
				n, yardstick = len(permutations[i]), b.quoteKey(entry)+" orders"
			}
		}
		key := []byte{byte(entry.Kind)}
		for _, argument := range permutations[i] {
			key = binary.AppendVarint(key, int64(argument))
		}
		if seen[string(key)] {
			b.add(errorAt(entry.Key, ruleRepeatedEntry, "%s already has a weight", b.quoteKey(entry)))
		}
		seen[string(key)] = true
	}
	return permutations, len(b.findings) == faults
}

func (b *builder) checkPermutation(entry *parser.Entry, permutation []int, n int, yardstick string) bool {
	const mostWithoutSpaces = 9
	fail := func(format string, args ...any) bool {
		b.add(errorAt(entry.Key, ruleBadPermutation, "%s "+format, append([]any{b.quoteKey(entry)}, args...)...))
		return false
	}
	switch misfit := firstMisfit(permutation); {
	case len(entry.Indices) == 1 && max(n, len(permutation)) > mostWithoutSpaces:
		return fail("needs spaces between its numbers, as there are more than nine arguments")
	case n != anyCount && len(permutation) != n:
		return fail("orders %s, but %s %d", display.Plural(len(permutation), "argument"), yardstick, n)
	case misfit < 0:
		return true
	case permutation[misfit] < 0 || permutation[misfit] >= len(permutation):
		return fail("is not a permutation: it must hold each number from 1 to %d once", len(permutation))
	default:
		return fail("is not a permutation: it holds %d twice", permutation[misfit]+1)
	}
}

// orderOf reads an entry's numbers as arguments that count from 0. A lone run of digits is split.
func orderOf(entry *parser.Entry) []int {
	var order []int
	if len(entry.Indices) == 1 {
		for _, digit := range entry.Indices[0] {
			order = append(order, int(digit-'1'))
		}
		return order
	}
	for _, digits := range entry.Indices {
		order = append(order, indexValue(digits)-1)
	}
	return order
}

// firstMisfit gives the place of the first argument that is repeated or out of range, or -1.
func firstMisfit(order []int) int {
	seen := make([]bool, len(order))
	for i, argument := range order {
		if argument < 0 || argument >= len(order) || seen[argument] {
			return i
		}
		seen[argument] = true
	}
	return -1
}
