package hover

import (
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/parser"
)

// isolated lets a sound part of a broken declaration be looked at. It gives a draft of the file in which the
// word, name or operator at an offset is all that is left of that declaration, and everything keeps its
// offset. It is false if the declaration is sound, or nothing stands there.
func isolated(s *ide.Snapshot, file *analysis.File, offset int) (*analysis.File, bool) {
	d := locate.DefinitionIn(file, parser.Span{Start: offset, End: offset + 1})
	if d == nil || d.Expr != nil || !d.IsExpression() {
		return nil, false
	}
	cursor := lexical.CursorAt(file.Syntax, offset+1)
	part, found := cursor.Tokens.PartAt(cursor.Last)
	if !found || offset < part.Start || offset >= part.End {
		return nil, false
	}
	text, all := file.Syntax.Text, d.Range()
	blanked := text[:all.Start] + strings.Repeat(" ", part.Start-all.Start) + text[part.Start:part.End] + strings.Repeat(" ", all.End-part.End) + text[all.End:]
	draft, err := s.Scratch().With(map[string]string{file.Path: blanked}).Check(file.Path)
	return draft, err == nil
}
