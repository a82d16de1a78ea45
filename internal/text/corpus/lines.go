package corpus

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/parser"
)

// A Line is a line of a text.
type Line struct {
	// Number counts from 1.
	Number int
	// Words are in NFC, and lack the <s> and </s> that some toolkits put around them.
	Words []string
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "")

// Lines splits a text into lines, and those at white space. It keeps empty lines, so that parallel texts
// stay aligned. The name is for errors.
func Lines(name, text string) (iter.Seq[Line], error) {
	text = lineEnds.Replace(text)
	number := 0
	for line := range strings.Lines(text) {
		// UTF-16 with no byte-order mark can be valid UTF-8, but for its zeros.
		if number++; !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return nil, fmt.Errorf("%s:%d: the file is not UTF-8 text", name, number)
		}
	}
	return func(yield func(Line) bool) {
		number := 0
		for line := range strings.Lines(text) {
			if number++; !yield(Line{number, wordsOf(line)}) {
				return
			}
		}
	}, nil
}

func wordsOf(line string) []string {
	words := strings.Fields(parser.Normalize(line))
	if len(words) > 0 && words[0] == "<s>" {
		words = words[1:]
	}
	if last := len(words) - 1; last >= 0 && words[last] == "</s>" {
		words = words[:last]
	}
	return words
}
