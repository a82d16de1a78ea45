package refactor

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// weigh writes out the weights that the innermost choice or interleave has by default.
func (s *site) weigh() Change {
	for _, node := range slices.Backward(s.path) {
		operator, ok := node.(*parser.Operator)
		if !ok || operator.Kind == parser.Lock {
			continue
		}
		weighted := slices.ContainsFunc(operator.Arguments, func(a parser.Argument) bool { return a.Weights != nil })
		if weighted || operator.Subscript != nil || len(operator.Arguments) < 2 || slices.ContainsFunc(operator.Arguments, template.Spreads) {
			break
		}
		arrow := " " + lexical.NotationAt(s.file.Syntax, s.Offset).Arrow + " "
		if operator.Kind == parser.Or {
			return Change{Kind: Weigh, Title: "Add explicit weights", Edits: s.weighChoices(operator, arrow)}
		}
		return Change{Kind: Weigh, Title: "Add explicit weights", Edits: s.weighMerges(operator, arrow)}
	}
	return Change{}
}

func (s *site) weighChoices(operator *parser.Operator, arrow string) (edits []parser.Edit) {
	weight := arrow + exactly(1, int64(len(operator.Arguments)))
	for _, argument := range operator.Arguments {
		edit := insertion(s.Offset+argument.End, weight)
		// A comment that touched a bracket would become part of the number.
		if s.Text[argument.End] == '#' {
			edit.Text += " "
		}
		edits = append(edits, edit)
	}
	return edits
}

// weighMerges gives nil unless each argument has a fixed number of units. Only then is the share of the
// permutations an exact fraction.
func (s *site) weighMerges(operator *parser.Operator, arrow string) []parser.Edit {
	const mostMerges = 1_000_000
	e := locate.OperatorOf(s.Definition, operator)
	if e == nil || !s.IsPlain(operator) {
		return nil
	}
	merges, permutations, units := int64(1), int64(1), int64(0)
	for i, argument := range e.Args {
		least, most := argument.Units()
		if least != most || most == 0 {
			return nil
		}
		for own := range int64(most) {
			if units++; merges*units/(own+1) > mostMerges {
				return nil
			}
			merges = merges * units / (own + 1)
		}
		permutations *= int64(i + 1)
	}
	entries := "perms" + arrow + exactly(permutations, merges)
	if merges > permutations {
		entries += ", shuffles" + arrow + "proportional " + exactly(merges-permutations, merges)
	}
	return []parser.Edit{insertion(s.Offset+operator.Keyword.End, "{"+entries+"}")}
}

// exactly writes a fraction as a decimal only where a short one loses nothing.
func exactly(numerator, denominator int64) string {
	const mostDigits = 4
	value := big.NewRat(numerator, denominator)
	if digits, exact := value.FloatPrec(); exact && digits <= mostDigits {
		return value.FloatString(digits)
	}
	return fmt.Sprint(value)
}
