// Package shape tells an editor how a file is laid out: what to colour, fold and select.
package shape

import (
	"cmp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

// A Class says what a piece of text is. Plain words and brackets have none.
type Class uint8

// The classes.
const (
	Plain Class = iota
	Comment
	Keyword
	Operator
	Function
	Number
	Quoted
	Namespace
	Expression
	Distribution
	// Value is an input, a field, or a name that a form binds.
	Value
)

// A Highlight lies on one line.
type Highlight struct {
	parser.Span
	Class Class
	// Declares says that a name is declared here.
	Declares bool
}

// Highlights gives those that overlap a span, in source order. Half-written declarations have them too.
func Highlights(file *analysis.File, visible parser.Span) []Highlight {
	var all []Highlight
	add := func(h Highlight) {
		if h.Class != Plain && h.Start < h.End && h.Start < visible.End && visible.Start < h.End {
			all = append(all, h)
		}
	}
	first, _ := file.Syntax.DeclarationAt(visible.Start)
	for _, d := range file.Syntax.Declarations[first:] {
		if d.Offset >= visible.End {
			break
		}
		highlight(lexical.Scan(file.Syntax.Text, d.Range()), add)
	}
	for _, comment := range file.Syntax.Comments {
		add(Highlight{Span: comment, Class: Comment})
	}
	slices.SortFunc(all, func(a, b Highlight) int { return cmp.Compare(a.Start, b.Start) })
	return all
}

func highlight(tokens lexical.Tokens, add func(Highlight)) {
	isImport := tokens.At(0).Text == "import" && tokens.At(1).Kind == scanner.Quoted
	isExpect := tokens.At(0).Text == "expect" && tokens.At(1).Kind == scanner.Reference
	inWeights, scopes := false, tokens.Scopes()
	for i, token := range tokens {
		h, inBraces := Highlight{Span: token.Span}, tokens.At(token.Within).Kind == scanner.OpenBrace
		inWeights = token.Kind == scanner.Arrow || inWeights && token.Kind == scanner.Word
		switch {
		case token.Kind == scanner.Quoted:
			h.Class = Quoted
		case token.Kind == scanner.Reference && scopes.Reads(i):
			h.Class = Value
		case token.Kind == scanner.Key && tokens.At(token.Within).Kind != scanner.Open:
			h.Class, h.Declares = Value, scopes.Declares(i)
		case token.Kind == scanner.Reference:
			h.Class = Expression
		case token.Kind.IsOperator() || token.Kind == scanner.Form:
			h.Class = Keyword
		case token.Kind == scanner.Arrow || token.Kind == scanner.Equals || token.Kind == scanner.Dot:
			h.Class = Operator
		case token.Kind != scanner.Word:
		case isImport && i == 3:
			h.Class, h.Declares = Namespace, true
		case isImport && (i == 0 || token.Text == "as"), isExpect && (i == 0 || token.Within < 0 && slices.Contains(verbs, token.Text)):
			h.Class = Keyword
		case scopes.Declares(i):
			h.Class, h.Declares = Value, true
		case i == 0 && (tokens.At(1).Kind == scanner.Equals || tokens.DeclaresInputs()):
			if h.Class, h.Declares = Expression, true; tokens.At(2).Kind == scanner.OpenBrace {
				h.Class = Distribution
			}
		case inBraces && token.Within == i-1 && tokens[i-1].Partner == i+1 && parser.IsName(strings.Replace(token.Text, ".", "", 1)):
			h.Class = Distribution
		case (inBraces || inWeights) && strings.IndexByte(".0123456789", token.Text[0]) >= 0:
			h.Class = Number
		case inBraces:
			h.Class = entryWords[token.Text]
		case token.Text == "eps" || token.Text == "ε":
			h.Class = Keyword
		}
		if dot := strings.IndexByte(token.Text, '.'); dot >= 0 && (h.Class == Expression || h.Class == Distribution) {
			add(Highlight{Span: parser.Span{Start: h.Start, End: h.Start + dot}, Class: Namespace})
			h.Start += dot + 1
		}
		add(h)
	}
}

var (
	verbs      = []string{"accepts", "rejects", "best", "says"}
	entryWords = map[string]Class{
		"other": Keyword, "perms": Keyword, "shuffles": Keyword,
		"uniform": Function, "exp_mov_pen": Function, "proportional": Function,
	}
)
