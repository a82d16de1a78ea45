package lexical

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

// A Notation spells what is added to a file.
type Notation struct{ Or, Interleave, Lock, Arrow string }

// NotationAt follows the operators and arrows that are nearest to an offset.
func NotationAt(file *parser.File, offset int) Notation {
	const reach = 20
	var operator, arrow string
	index, _ := file.DeclarationAt(offset)
	for step := 0; step <= 2*reach && (operator == "" || arrow == ""); step++ {
		i := index + step/2
		if step%2 == 1 {
			i = index - 1 - step/2
		}
		if i < 0 || i >= len(file.Declarations) {
			continue
		}
		for _, token := range ScanDeclaration(file.Declarations[i]) {
			if token.Kind.IsOperator() {
				operator = cmp.Or(operator, token.Text)
			} else if token.Kind == scanner.Arrow {
				arrow = cmp.Or(arrow, token.Text)
			}
		}
	}
	if operator != "" && operator[0] >= utf8.RuneSelf {
		return Notation{"∨", "‖", "×", cmp.Or(arrow, "→")}
	}
	return Notation{"or", "interleave", "lock", cmp.Or(arrow, "->")}
}

// LineEnding gives that of a file's first line.
func LineEnding(file *parser.File) string {
	return cmp.Or(file.Text[file.Line(1).End:file.Line(2).Start], "\n")
}

// SpellOrder writes a permutation as the language does, counting from 1.
func SpellOrder(order []int) string {
	numbers := make([]string, len(order))
	for i, argument := range order {
		numbers[i] = strconv.Itoa(argument + 1)
	}
	return strings.Join(numbers, " ")
}
