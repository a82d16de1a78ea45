package complete

import (
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/shape"
	"github.com/widl-lang/widl/parser"
)

const sample = "\uFEFFimport \"a\\\"b.widl\" as l\r\n# widl:ignore a, b\nd = {21 -> .5, other perms -> uniform 1/2,}\n" +
	"x =\n  ‖{d}($l.é · or{1->1,\n2 -> 0}(a, \"b c\"), # é\n  lock((a) $)) {,} ]\nexpect $x best \"a\" )"

const templateSample = `t[a?: {b: [1]}, c: "d"] = if[$a](each[e: $a.b](case[$e](one: form[a]($c))))
u = pick[v, w: or(x, eps)](case[$v](x: list[and, serial: true]{}($t[a: {b: []}, c: $w])))
expect $t[c: "e"] says "E"`

// Every prefix and suffix of a file is what some writer has half written.
func TestEveryCursorInHalfWrittenText(t *testing.T) {
	t.Run("plain", func(t *testing.T) { tryEveryCursor(t, sample) })
	t.Run("templates", func(t *testing.T) { tryEveryCursor(t, templateSample) })
}

func tryEveryCursor(t *testing.T, sample string) {
	offered := 0
	for cut := range sample {
		for _, text := range []string{sample[:cut], sample[cut:]} {
			file, _ := new(analysis.Checker).Check("a.widl", func(string) (*parser.File, error) { return parser.Parse(text), nil })
			shape.Folds(file.Syntax)
			shape.Highlights(file, parser.Span{End: len(text)})
			for offset := range text + " " {
				cursor := parser.Span{Start: offset, End: offset}
				list := At(Request{File: file, Offset: offset, Language: func() language.Tag { return language.English }})
				offered += len(list.Items)
				if len(list.Items) > 0 && (!list.Span.Contains(cursor) || strings.ContainsAny(text[list.Span.Start:list.Span.End], "\r\n")) {
					t.Fatalf("in %q at %d, the items replace %v", text, offset, list.Span)
				}
				if s, found := SignatureAt(file, offset); found && !strings.Contains(s.Label, s.Arguments[s.Active]) {
					t.Fatalf("in %q at %d, the signature is %v", text, offset, s)
				}
				if spans := shape.Selections(file.Syntax, offset); !spans[0].Contains(cursor) {
					t.Fatalf("in %q at %d, the selections are %v", text, offset, spans)
				}
			}
		}
	}
	if offered == 0 {
		t.Error("nothing was ever offered")
	}
}
