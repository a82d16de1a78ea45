package lexical

import (
	"iter"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

// DeclaresInputs reports whether the tokens start a template.
func (t Tokens) DeclaresInputs() bool {
	return t.At(0).Kind == scanner.Word && t.At(1).Kind == scanner.OpenSquare && t.At(2).Kind == scanner.Key
}

// FormOf gives the form that an opening bracket belongs to.
func (t Tokens) FormOf(open int) (kind parser.FormKind, call Call, found bool) {
	call, found = t.CallOf(open)
	if !found || t[call.Keyword].Kind != scanner.Form {
		return 0, call, false
	}
	return parser.FormKind(scanner.FormNamed(t[call.Keyword].Text)), call, true
}

// Scopes knows which tokens name values, even in a half-written declaration.
type Scopes struct {
	tokens Tokens
	// bound maps the opening parenthesis of a form, or -1 for the whole declaration, to the tokens that bind names there.
	bound    map[int][]int
	declares map[int]bool
}

// Scopes finds the inputs, and the names that forms bind.
func (t Tokens) Scopes() Scopes {
	s := Scopes{tokens: t}
	for i, token := range t {
		if token.Kind != scanner.Key && token.Kind != scanner.Word || t.At(token.Within).Kind != scanner.OpenSquare {
			continue
		}
		kind, call, isForm := t.FormOf(token.Within)
		// Of a pick's several names, only the last has a colon.
		startsItem := t.At(i-1).Kind == scanner.Comma || i-1 == token.Within
		isName := token.Kind == scanner.Key || startsItem && t.At(i+1).Kind == scanner.Comma
		if isName && (isForm && (kind == parser.Each || kind == parser.Pick) || token.Within == 1 && t.DeclaresInputs()) {
			if s.bound == nil {
				s.bound, s.declares = map[int][]int{}, map[int]bool{}
			}
			if s.declares[i] = true; !isForm {
				s.bound[-1] = append(s.bound[-1], i)
			} else if call.Arguments >= 0 {
				s.bound[call.Arguments] = append(s.bound[call.Arguments], i)
			}
		}
	}
	return s
}

// Declares reports whether a token binds a name.
func (s Scopes) Declares(i int) bool { return s.declares[i] }

// Within yields the names that can be read within a bracket, innermost first, each with the token that binds it.
func (s Scopes) Within(bracket int) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for open := bracket; s.bound != nil; open = s.tokens[open].Within {
			for _, i := range s.bound[open] {
				if !yield(norm.NFC.String(strings.TrimSuffix(s.tokens[i].Text, "?")), i) {
					return
				}
			}
			if open < 0 {
				return
			}
		}
	}
}

// Binder gives the token that binds the first name of a path within a bracket, or -1.
func (s Scopes) Binder(path string, bracket int) int {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "$"), ".")
	for name, i := range s.Within(bracket) {
		if name == norm.NFC.String(first) {
			return i
		}
	}
	return -1
}

// Reads reports whether a reference reads a value.
func (s Scopes) Reads(i int) bool { return s.Binder(s.tokens[i].Text, s.tokens[i].Within) >= 0 }
