package export

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/realize"
)

const (
	epsilonSymbol = "<eps>"
	// longestSymbol keeps lines within the 8,096 bytes past which OpenFst stops reading, in silence.
	longestSymbol = 8000
)

// FST writes an acceptor in the text format of `fstcompile --acceptor`. A weight is a negated natural
// logarithm, as OpenFst's log semiring has it.
func FST(w io.Writer, acceptor realize.Acceptor) error {
	table, err := newSymbolTable(acceptor)
	if err != nil || len(acceptor.Arcs) == 0 {
		return err
	}
	out := bufio.NewWriter(w)
	for _, arc := range acceptor.Arcs {
		fmt.Fprintf(out, "%d\t%d\t%s", arc.From, arc.To, table.symbols[table.labels[arc.Word]])
		// What is left of a charge that cancels out is rounding error.
		if weight := -arc.Score * math.Ln10; math.Abs(weight) > 1e-12 {
			fmt.Fprint(out, "\t", strconv.FormatFloat(weight, 'g', 10, 64))
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, acceptor.Final)
	return out.Flush()
}

// Symbols writes the symbol table that goes with [FST].
func Symbols(w io.Writer, acceptor realize.Acceptor) error {
	table, err := newSymbolTable(acceptor)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for label, symbol := range table.symbols {
		fmt.Fprintf(out, "%s\t%d\n", symbol, label)
	}
	return out.Flush()
}

type symbolTable struct {
	labels  map[string]int
	symbols []string
}

func newSymbolTable(acceptor realize.Acceptor) (symbolTable, error) {
	table := symbolTable{map[string]int{"": 0}, []string{epsilonSymbol}}
	for _, arc := range acceptor.Arcs {
		if _, known := table.labels[arc.Word]; known {
			continue
		}
		symbol := symbolOf(arc.Word)
		if len(symbol) > longestSymbol {
			return symbolTable{}, fmt.Errorf("the word that begins %.20q is longer than the %d bytes that OpenFst can read", arc.Word, longestSymbol)
		}
		table.labels[arc.Word], table.symbols = len(table.symbols), append(table.symbols, symbol)
	}
	return table, nil
}

// symbolOf gives each word a symbol of its own, and none that of the empty word.
func symbolOf(word string) string {
	if word == epsilonSymbol {
		return `\` + word
	}
	return display.Printable(strings.ReplaceAll(word, `\`, `\\`))
}
