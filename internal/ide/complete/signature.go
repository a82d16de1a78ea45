package complete

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/text/display"
)

const (
	shownArguments = 7
	shownEntries   = 6
	argumentLength = 20
)

// A Signature is the operator around a cursor. All of it is plain text.
type Signature struct {
	Label string
	// Arguments are those near the cursor. Each is a part of the label. That of an operator starts with its number.
	Arguments []string
	Active    int
	// Note says what weight the active argument gets.
	Note string
}

// SignatureAt describes the innermost operator, form or use whose arguments hold an offset.
func SignatureAt(file *analysis.File, offset int) (signature Signature, found bool) {
	if _, commented := lexical.CommentAt(file.Syntax, offset); commented {
		return Signature{}, false
	}
	cursor := lexical.CursorAt(file.Syntax, offset)
	for open := cursor.Bracket; open >= 0; open = cursor.Tokens[open].Within {
		switch call, found := cursor.Tokens.CallOf(open); {
		case found && cursor.Tokens[call.Keyword].Kind == scanner.Form:
			return formSignature(cursor.Tokens, call, open, offset), true
		case found && call.Arguments == open:
			return signatureOf(file, cursor.Tokens, call, offset), true
		}
		if used := usedTemplate(file, cursor.Tokens, open); used != nil {
			return useSignature(used, cursor.Tokens, open, offset), true
		}
	}
	return Signature{}, false
}

func signatureOf(file *analysis.File, tokens lexical.Tokens, call lexical.Call, offset int) Signature {
	arguments := tokens.Items(call.Arguments)
	active := slices.IndexFunc(arguments, func(a lexical.Item) bool { return a.Holds(offset) })
	if last := len(arguments) - 1; active < last && len(arguments[last].Key) == 0 {
		arguments = arguments[:last]
	}
	first := max(min(active-shownArguments/2, len(arguments)-shownArguments), 0)
	end := min(first+shownArguments, len(arguments))
	s := Signature{Active: active - first}
	for i := first; i < end; i++ {
		text := "…"
		if key := arguments[i].Key; len(key) > 0 {
			text = display.OneLine(key[:min(len(key), argumentLength+1)].String(), argumentLength)
		}
		s.Arguments = append(s.Arguments, fmt.Sprintf("%d: %s", i+1, text))
	}
	if s.Label = strings.Join(s.Arguments, ", "); first > 0 {
		s.Label = "…, " + s.Label
	}
	if end < len(arguments) {
		s.Label += ", …"
	}
	s.Label = tokens[call.Keyword].Text + "(" + s.Label + ")"

	switch entries, hasBraces := entriesOf(file, tokens, call), call.Subscript >= 0; tokens[call.Keyword].Kind {
	case scanner.Or:
		s.Note = fmt.Sprintf("Choice %d of %d %s.", active+1, len(arguments), choiceWeight(arguments, active, entries, hasBraces))
	case scanner.Interleave:
		s.Note = fmt.Sprintf("Argument %d of %d. %s", active+1, len(arguments), orderWeights(len(arguments), active, entries, hasBraces))
	default:
		s.Note = "A lock takes one argument, and nothing may come between its words. It changes no weight."
	}
	return s
}

// entriesOf follows a name in the braces.
func entriesOf(file *analysis.File, tokens lexical.Tokens, call lexical.Call) []lexical.Item {
	entries := tokens.Items(call.Subscript)
	if len(entries) == 1 && !entries[0].HasArrow {
		if d := lexical.Resolve(file, entries[0].Key.String()); d != nil {
			if named := lexical.ScanDeclaration(d.Declaration); named.At(2).Kind == scanner.OpenBrace {
				entries = named.Items(2)
			}
		}
	}
	return slices.DeleteFunc(entries, func(entry lexical.Item) bool { return len(entry.Value) == 0 })
}

func choiceWeight(arguments []lexical.Item, active int, entries []lexical.Item, hasBraces bool) string {
	weights := arguments[active].Value
	for _, entry := range entries {
		if number, _ := strconv.Atoi(entry.Key.String()); number == active+1 {
			weights = entry.Value
		}
	}
	switch {
	case len(weights) > 0:
		return "has weight " + display.OneLine(weights.String(), detailLength)
	case hasBraces || slices.ContainsFunc(arguments, func(a lexical.Item) bool { return a.HasArrow }):
		return "has no weight yet"
	case len(arguments) == 1:
		return "has weight 1"
	}
	return fmt.Sprintf("has weight 1/%d, an equal share", len(arguments))
}

func orderWeights(arguments, active int, entries []lexical.Item, hasBraces bool) string {
	if !hasBraces {
		return "Every merge has the same weight."
	} else if len(entries) == 0 {
		return "No order has a weight yet."
	}
	var parts []string
	for _, entry := range entries[:min(len(entries), shownEntries)] {
		part := display.OneLine(entry.Key.String(), detailLength) + ": " + display.OneLine(entry.Value.String(), detailLength)
		if place := slices.Index(entry.Order(arguments), strconv.Itoa(active+1)); place >= 0 {
			part += fmt.Sprintf(", with this argument in place %d", place+1)
		}
		parts = append(parts, part)
	}
	if len(entries) > shownEntries {
		parts = append(parts, fmt.Sprintf("and %d more", len(entries)-shownEntries))
	}
	return "The weights go to its orders:\n" + strings.Join(parts, "\n")
}
