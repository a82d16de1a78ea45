package lint

import (
	"regexp"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

var hashWord = register(Rule{
	Name:    "hash-word",
	Level:   Warning,
	Summary: "What looks like a word that starts with `#` is a comment, and hides the rest of its line.",
	Reason: "A `#` starts a comment wherever it starts a word, so `#4471` or `#tag` and all that follows it are left out " +
		"of the text. If you mean a comment, put a space after the `#`.",
	Fix:  "Unsafe: quotes the word.",
	Bad:  "late = your order #4471 has shipped",
	Good: `late = your order "#4471" has shipped`,

	overrules: true,
})

// hashedWord matches a comment's start that has no space after its sign, or a sign that ends its line.
var hashedWord = regexp.MustCompile(`^#(?:[\pL\pN$][^\s\pZ,()"]*|$)`)

// hashWords looks at comments, which lie outside the declarations that other rules see.
func hashWords(file *analysis.File) (found []analysis.Diagnostic) {
	syntax := file.Syntax
	for _, comment := range syntax.Comments {
		text := syntax.Text[comment.Start:comment.End]
		word := hashedWord.FindString(text)
		if verb, _ := directive(text); word == "" || verb != "" {
			continue
		}
		index, inside := syntax.DeclarationAt(comment.Start)
		if standsAlone(syntax, comment) {
			// Arguments are often commented out with no space, but seldom start with a digit.
			if !inside || !strings.ContainsAny(word[1:min(len(word), 2)], "0123456789") {
				continue
			}
		} else if !inside {
			index--
		}
		if file.Definitions[index].IsExpression() {
			span := parser.Span{Start: comment.Start, End: comment.Start + len(word)}
			d := diagnostic(hashWord, span, "`#` starts a comment, so %s and the rest of its line are left out; quote it, or put a space after the `#`", display.Quote(word))
			d.Fix = &parser.Fix{Title: "Quote the word", Edits: []parser.Edit{quoting(span, word)}}
			found = append(found, d)
		}
	}
	return found
}

// quoting puts a text in quotes, in place of a span.
func quoting(span parser.Span, text string) parser.Edit {
	return parser.Edit{Span: span, Text: `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`}
}
