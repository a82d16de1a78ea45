package lexical

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

// A Call is an operator or a form with its brackets, as indices of tokens. What is missing is -1.
type Call struct{ Keyword, Head, Subscript, Arguments int }

// CallOf gives the operator or the form that an opening bracket belongs to.
func (t Tokens) CallOf(open int) (call Call, found bool) {
	call = Call{Keyword: open - 1, Head: -1, Subscript: -1, Arguments: -1}
	for _, kind := range []scanner.Kind{scanner.OpenBrace, scanner.OpenSquare} {
		if before := t.At(call.Keyword); before.Kind == scanner.Close && t.At(before.Partner).Kind == kind {
			call.Keyword = before.Partner - 1
		}
	}
	next := call.Keyword + 1
	take := func(kind scanner.Kind) (index int) {
		if t.At(next).Kind != kind {
			return -1
		}
		if index, next = next, t[next].Partner+1; next == 0 {
			next = len(t)
		}
		return index
	}
	call.Head, call.Subscript, call.Arguments = take(scanner.OpenSquare), take(scanner.OpenBrace), take(scanner.Open)
	keyword := t.At(call.Keyword).Kind
	return call, (keyword.IsOperator() || keyword == scanner.Form) && open >= 0 && (open == call.Head || open == call.Subscript || open == call.Arguments)
}

// An Item is what stands between two commas: an argument or an entry. It may be empty.
type Item struct {
	// Room reaches from one comma or bracket to the next.
	Room parser.Span
	// Key is what stands before the arrow, or all if there is none. Value is what follows it.
	Key, Value Tokens
	HasArrow   bool
}

// Holds reports whether a cursor is in the item.
func (i Item) Holds(offset int) bool { return i.Room.Start <= offset && offset <= i.Room.End }

// Items divides the contents of a bracket.
func (t Tokens) Items(open int) []Item {
	if open < 0 {
		return nil
	}
	var items []Item
	first, arrow := open+1, -1
	for i := first; ; i++ {
		last := i == len(t) || i == t[open].Partner
		if !last && t[i].Within == open && t[i].Kind == scanner.Arrow && arrow < 0 {
			arrow = i
		}
		if !last && (t[i].Within != open || t[i].Kind != scanner.Comma) {
			continue
		}
		item := Item{Room: parser.Span{Start: t[first-1].End, End: parser.MaxFileSize}, Key: t[first:i]}
		if i < len(t) {
			item.Room.End = t[i].Start
		}
		if arrow >= 0 {
			item.Key, item.Value, item.HasArrow = t[first:arrow], t[arrow+1:i], true
		}
		if items, first, arrow = append(items, item), i+1, -1; last {
			return items
		}
	}
}

// String spells tokens on one line, with a space wherever anything parts them.
func (t Tokens) String() string {
	var text strings.Builder
	for i, token := range t {
		if i > 0 && t[i-1].End < token.Start {
			text.WriteByte(' ')
		}
		text.WriteString(token.Text)
	}
	return text.String()
}

// Order gives the numbers of an entry's key. With up to nine arguments, they need no spaces.
func (i Item) Order(arguments int) []string {
	if len(i.Key) == 1 && arguments <= 9 {
		return strings.Split(i.Key[0].Text, "")
	}
	return strings.Fields(i.Key.String())
}

// Resolve gives the declaration that a name such as "a" or "ns.a" stands for, or nil.
func Resolve(file *analysis.File, name string) *analysis.Definition {
	name = norm.NFC.String(name)
	reference := &parser.Reference{Name: parser.Name{Text: name}}
	if namespace, rest, qualified := strings.Cut(name, "."); qualified {
		reference.Namespace, reference.Name.Text = &parser.Name{Text: namespace}, rest
	}
	_, definition := file.Resolve(reference)
	return definition
}

// ScanDeclaration gives tokens whose spans count from the start of the declaration.
func ScanDeclaration(d parser.Declaration) Tokens { return Scan(d.Text, parser.Span{End: len(d.Text)}) }

// PartAt spans the smallest expression that a token is part of: a word or a name, or else a whole operator.
// It is false for a declaration's own name, and where a bracket is not closed.
func (t Tokens) PartAt(i int) (span parser.Span, found bool) {
	token := t.At(i)
	open := token.Within
	switch {
	case token.Kind.IsOperator() || token.Kind == scanner.Form:
		open = i + 1
	case token.Kind.Opens():
		open = i
	case token.Kind == scanner.Close:
		open = token.Partner
	case token.Kind == scanner.Word || token.Kind == scanner.Quoted || token.Kind == scanner.Reference:
		before := i
		for t.At(before).Kind == scanner.Word {
			before--
		}
		if isWeight := t.At(before).Kind == scanner.Arrow || t.At(open).Kind == scanner.OpenBrace; !isWeight {
			return token.Span, t.At(i+1).Kind != scanner.Equals
		}
	}
	call, isCall := t.CallOf(open)
	if closing := t.At(call.Arguments).Partner; isCall && closing >= 0 {
		return parser.Span{Start: t[call.Keyword].Start, End: t[closing].End}, true
	}
	return span, false
}
