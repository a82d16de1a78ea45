package compose

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/widl-lang/widl/parser"
)

// spell leaves a word bare only if it is plainly one, to the parser, the linter and a reader.
func spell(text string) string {
	plain := func(r rune) bool {
		return unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) || strings.ContainsRune(".'-?!:;%&", r)
	}
	switch text {
	case "eps", "ε", "import", "expect":
	default:
		if !strings.ContainsFunc(text, func(r rune) bool { return !plain(r) }) {
			return text
		}
	}
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			fmt.Fprintf(&quoted, `\u%04x`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}

// SpellInTemplate also quotes a word that could be taken for a label.
func SpellInTemplate(word string) string {
	if spelled := spell(word); spelled[0] == '"' || !strings.Contains(word, ":") {
		return spelled
	}
	return `"` + word + `"`
}

// CommentLines keeps any text a comment, and never a directive to the linter.
func CommentLines(comment string) string {
	var lines strings.Builder
	for line := range strings.Lines(comment) {
		line = parser.Normalize(strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, line))
		if strings.HasPrefix(line, "widl:") {
			line = `"` + line + `"`
		}
		lines.WriteString(strings.TrimSpace("# "+line) + "\n")
	}
	return lines.String()
}
