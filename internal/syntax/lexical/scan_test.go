package lexical

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

func TestScanAgreesWithTheParser(t *testing.T) {
	pieces := []string{"a", "é", "$", "$b", ".", "-", "5", "#", " ", "\u00a0", "\r\n", `"x\" #"`, "OR(a, b)", "×(a)", "||(a,", ")", "·", "∨(a→1)", "or(b->1)"}
	rng := rand.New(rand.NewPCG(1, 2))
	compared := 0
	for range 10_000 {
		var text strings.Builder
		for range 1 + rng.IntN(6) {
			text.WriteString(pieces[rng.IntN(len(pieces))])
		}
		for _, d := range parser.Parse(text.String()).Declarations {
			if d.Body == nil {
				continue
			}
			tokens := ScanDeclaration(d)
			expect := func(span parser.Span, kinds ...scanner.Kind) {
				compared++
				if !slices.ContainsFunc(tokens, func(token Token) bool { return token.Span == span && slices.Contains(kinds, token.Kind) }) {
					t.Fatalf("in %q, %q is not among %v", d.Text, d.Source(span), tokens)
				}
			}
			parser.Walk(d.Body, func(node parser.Node) bool {
				switch node := node.(type) {
				case *parser.Atom:
					expect(node.Span, scanner.Word, scanner.Quoted)
				case *parser.Reference:
					expect(node.Span, scanner.Reference)
				case *parser.Operator:
					expect(node.Keyword, [...]scanner.Kind{parser.Lock: scanner.Lock, parser.Or: scanner.Or, parser.Interleave: scanner.Interleave}[node.Kind])
				}
				return true
			})
		}
	}
	if compared < 10_000 {
		t.Errorf("only %d tokens were compared", compared)
	}
}
