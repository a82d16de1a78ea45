package analysis

import (
	"slices"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// choiceWeights gives a row for each choice of an "or", or nil.
func (b *builder) choiceWeights(node *parser.Operator) []Weights {
	n := len(node.Arguments)
	weighted := slices.IndexFunc(node.Arguments, func(a parser.Argument) bool { return a.Weights != nil })
	if weighted >= 0 && node.Subscript != nil {
		b.add(errorAt(spanOf(node.Arguments[weighted].Weights), ruleRepeatedEntry, "this `or` already has weights in its braces; give them there or after the choices, not both"))
		return nil
	}
	switch subscript := node.Subscript.(type) {
	case *parser.Reference:
		return b.namedChoices(subscript, n)
	case *parser.Distribution:
		return b.subscriptChoices(subscript, n)
	}
	if weighted >= 0 {
		return b.inlineChoices(node)
	}
	return slices.Repeat([]Weights{{1 / float64(n)}}, n)
}

func (b *builder) inlineChoices(node *parser.Operator) []Weights {
	rows, weights := make([][]parser.Number, len(node.Arguments)), make([]Weights, len(node.Arguments))
	for i, argument := range node.Arguments {
		if argument.Weights == nil {
			found := errorAt(argument.Span, ruleMissingWeight, "this choice has no weight; an `or` weights all of its choices or none")
			found.Fix = b.remainderInline(node)
			b.add(found)
			return nil
		}
		rows[i], weights[i] = argument.Weights, valuesOf(argument.Weights)
	}
	if !b.checkWeights(node.Keyword, rows) {
		return nil
	}
	return weights
}

func (b *builder) namedChoices(name *parser.Reference, n int) []Weights {
	var found finding
	switch d := b.meaningOf(name).distribution; {
	case d == nil:
		return nil
	case d.choices == nil:
		found = errorAt(name.Span, ruleWrongKind, "%s weights the orders of an `interleave`, not the choices of an `or`", display.Quote(name.String()))
	case len(d.choices) < n:
		found = errorAt(name.Span, ruleMissingWeight, "%s weights only %s, but this `or` has %d", display.Quote(name.String()), display.Plural(len(d.choices), "choice"), n)
	case len(d.choices) > n:
		found = errorAt(name.Span, ruleBadChoice, "%s weights %d choices, but this `or` has only %d", display.Quote(name.String()), len(d.choices), n)
	default:
		return d.choices
	}
	b.add(found.concerning(name))
	return nil
}

func (b *builder) subscriptChoices(node *parser.Distribution, n int) []Weights {
	for _, entry := range node.Entries {
		if order := orderOf(entry); cannotBeChoice(entry) || n > 1 && len(order) == n && firstMisfit(order) < 0 {
			b.add(errorAt(entry.Key, ruleWrongKind, "%s belongs to an `interleave`; an `or` weights each choice by its number, as in `{1 -> 0.7, 2 -> 0.3}`", b.quoteKey(entry)))
			return nil
		}
	}
	return b.readChoices(node, n)
}

// readChoices reads entries of one index each, for n choices or anyCount.
func (b *builder) readChoices(node *parser.Distribution, n int) []Weights {
	byIndex, faults := make(map[int]Weights, len(node.Entries)), len(b.findings)
	for _, entry := range node.Entries {
		switch index := indexValue(entry.Indices[0]); {
		case index == 0:
			b.add(errorAt(entry.Key, ruleBadChoice, "there is no choice 0; choices count from 1"))
		case n != anyCount && index > n:
			b.add(errorAt(entry.Key, ruleBadChoice, "there is no choice %s; this `or` has only %d", b.quoteKey(entry), n))
		case byIndex[index] != nil:
			b.add(errorAt(entry.Key, ruleRepeatedEntry, "choice %d already has a weight", index))
		default:
			byIndex[index] = valuesOf(entry.Weights)
		}
	}
	if len(b.findings) > faults {
		return nil
	}
	weights := make([]Weights, max(n, len(node.Entries)))
	for i := range weights {
		if weights[i] = byIndex[i+1]; weights[i] == nil {
			found := errorAt(node.Span, ruleMissingWeight, "choice %d has no weight; to rule it out, write `%[1]d -> 0`", i+1)
			found.Fix = b.remainderInBraces(node, n, byIndex)
			b.add(found)
			return nil
		}
	}
	if !b.checkWeights(node.Span, rowsOf(node)) {
		return nil
	}
	return weights
}

func (b *builder) quoteKey(entry *parser.Entry) string {
	return display.Quote(parser.Normalize(b.statement.Source(entry.Key)))
}
