package parser

import (
	"errors"
	"fmt"
	"strings"

	"github.com/widl-lang/widl/internal/syntax/scanner"
)

// A Notation is a way to spell operators.
type Notation uint8

// The notations.
const (
	AsWritten Notation = iota // each operator stays as its writer spelled it
	ASCII                     // or, interleave, lock, eps and ->
	Thesis                    // ∨, ‖, ×, ε and →, with · between terms
)

// FormatOptions adjust [Format]. The zero value keeps the writer's notation.
type FormatOptions struct {
	Notation Notation
}

// Format gives a file's text in the standard layout, with the same meaning and the same comments. It keeps
// a byte-order mark, and ends every line as the first one ends. For a file with syntax errors it returns
// the first, as an [*Error].
func Format(file *File, options FormatOptions) (string, error) {
	if file == nil {
		return "", errors.New("there is no file to format")
	}
	if len(file.Errors) > 0 {
		return "", file.Errors[0]
	}
	reader := pieceReader{text: file.Text, comments: file.Comments, notation: options.Notation}
	out := printer{out: make([]byte, 0, len(file.Text)+len(file.Text)/8), lineEnding: lineEndingOf(file.Text)}
	for _, declaration := range file.Declarations {
		pieces, depth := reader.read(declaration)
		out.declaration(pieces, depth < MaxNesting && !mayHaveBoundary(declaration.Body))
	}
	out.writeComments(reader.commentsBefore(len(file.Text)), 0, len(out.out) > 0)
	text := string(out.out)
	if strings.HasPrefix(file.Text, byteOrderMark) {
		text = byteOrderMark + text
	}
	// Indentation or a last comma can carry a file past a limit.
	if text != file.Text && len(text) > MaxAtoms {
		if errs := Reparse(file, text).Errors; len(errs) > 0 {
			return "", fmt.Errorf("once formatted, %s", errs[0].Message)
		}
	}
	return text, nil
}

func lineEndingOf(text string) string {
	if end, next := scanner.EndOfLine(text, 0); next > end {
		return text[end:next]
	}
	return "\n"
}

// mayHaveBoundary looks for markers such as <s> and </s>, which may not stand within parentheses.
func mayHaveBoundary(body Node) bool {
	sequence, ok := body.(*Sequence)
	if !ok {
		return false
	}
	first, _ := sequence.Terms[0].(*Atom)
	last, _ := sequence.Terms[len(sequence.Terms)-1].(*Atom)
	return first != nil && strings.HasPrefix(first.Text, "<") || last != nil && strings.HasSuffix(last.Text, ">")
}
