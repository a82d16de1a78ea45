package navigate

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/parser"
)

// A Renaming is what a rename changes in one file.
type Renaming struct {
	Path, Text string
	Edits      []parser.Edit
}

// Rename gives the edits that call a symbol by another name everywhere. It refuses rather than change
// what any file means.
func (s View) Rename(ctx context.Context, symbol *Symbol, name string) ([]Renaming, error) {
	name = norm.NFC.String(strings.TrimPrefix(strings.TrimSpace(name), "$"))
	switch taken := findSymbol(symbol.Path, symbol.Syntax, name, declaresNamespace(symbol.Declaration)); {
	case symbol.member != nil && symbol.member.isValue && name != "" && name != symbol.Label:
		return s.renameMember(ctx, symbol, parser.Normalize(name))
	case !parser.IsName(name) && name != symbol.Label:
		return nil, fmt.Errorf("%q is not a name: start with a letter or `_`, and go on with letters, digits, `_` and `-`", name)
	case name == symbol.Label:
		return nil, nil
	case symbol.member != nil:
		return s.renameMember(ctx, symbol, name)
	case taken != nil:
		return nil, fmt.Errorf("`%s` is already declared at %s:%d", name, filepath.Base(taken.Path), taken.Syntax.LineAt(taken.Offset))
	}
	all, err := s.References(ctx, symbol)
	if err != nil {
		return nil, err
	}
	if len(all) > 1 && strings.HasPrefix(name, "_") {
		user := all[1]
		return nil, fmt.Errorf("`%s` would be private to its file, but %s:%d uses it", name, filepath.Base(user.Path), user.Syntax.LineAt(user.Spans[0].Start))
	}
	renamings := make([]Renaming, len(all))
	for i, found := range all {
		renamings[i] = Renaming{Path: found.Path, Text: found.Syntax.Text}
		for _, span := range found.Spans {
			edit := symbol.respelling(span, name)
			// A "-" before a ">" makes an arrow, and nothing else joins a name to what follows it.
			if strings.HasSuffix(name, "-") && strings.HasPrefix(found.Syntax.Text[span.End:], ">") {
				edit.Text += " "
			}
			before, possible := keptFromValues(found.Syntax, span, name)
			if !possible {
				return nil, fmt.Errorf("`%s` is the name of a value at %s:%d", name, filepath.Base(found.Path), found.Syntax.LineAt(span.Start))
			}
			renamings[i].Edits = append(append(renamings[i].Edits, before...), edit)
		}
	}
	return renamings, nil
}

func (s *Symbol) respelling(span parser.Span, name string) parser.Edit {
	if node, isImport := s.Body.(*parser.Import); isImport && node.Alias == nil && span == s.Span {
		return parser.Edit{Span: parser.Span{Start: span.End, End: span.End}, Text: " as " + name}
	}
	return parser.Edit{Span: span, Text: name}
}
