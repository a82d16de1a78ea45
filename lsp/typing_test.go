package lsp

import (
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

func init() { markers["subject"] = markSubject }

func markSubject(m mark) string {
	subject := ask[*subjectResult](m.editor, "widl/subject", &inquiryParams{TextDocument: m.id, Range: m.place})
	if subject == nil {
		return "nothing"
	}
	return fmt.Sprintf("%s at %s, sentence %q, guessed %t", orZero(subject.Name), m.describe(subject.Location), orZero(subject.Sentence), subject.Guessed)
}

func TestWhatTypingAidsLeaveIsRemoved(t *testing.T) {
	e := start(t, nil)
	for i, c := range []struct{ typed, want string }{
		{"x = or(\n  a,\n)‸\n)\ny = b\n", "x = or(\n  a,\n)\ny = b\n"},
		{"x = the or(\r\n  a,\r\n)‸\r\n) fell\r\n", "x = the or(\r\n  a,\r\n) fell\r\n"},
		{"d = {\n  1 -> 1,\n}‸\n}", "d = {\n  1 -> 1,\n}"},
		{"x = or(\n  or(\n    a,\n  )‸\n  )\n  b,\n)\n", "x = or(\n  or(\n    a,\n  )\n  b,\n)\n"},
		{"x = or(\n  a,\n)\n‸\n)\n", "x = or(\n  a,\n)\n\n"},
		{"x =\n  or(\n    a,\n  )\n  ‸\n", "x =\n  or(\n    a,\n  )\n\n"},
		{"x = or(\n  lock(a b)‸\n)\nbroken = (\n", ""},
		{"x = or(\n  ‸\n)\n", ""},
		{"x = or(\n  a,\n  ‸\n", ""},
		{"x =\n  ‸", ""},
	} {
		before, after, _ := strings.Cut(c.typed, "‸")
		b := e.open(fmt.Sprint(i, ".widl"), before+after)
		params := &protocol.DocumentOnTypeFormattingParams{TextDocument: b.id, Position: b.position(len(before)), Ch: ")"}
		b.apply(&protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{b.id.URI: ask[[]protocol.TextEdit](e, protocol.MethodTextDocumentOnTypeFormatting, params)}})
		if c.want == "" {
			c.want = before + after
		}
		expect(t, c.typed, b.text, c.want)
	}
}
