package lsp

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/parser"
)

// eachExampleLibrary runs a test on each library of templates, with all its files open.
func eachExampleLibrary(t *testing.T, test func(t *testing.T, buffers []*buffer)) {
	for _, library := range []string{"billing", "plurals", "restaurants"} {
		t.Run(library, func(t *testing.T) {
			t.Parallel()
			folder, files := os.DirFS("../examples/"+library), map[string]string{"widl.toml": ""}
			for _, name := range must(fs.Glob(folder, "*.*")) {
				files[name] = string(must(fs.ReadFile(folder, name)))
			}
			e := start(t, files)
			var buffers []*buffer
			for _, name := range slices.Sorted(maps.Keys(files)) {
				if path.Ext(name) == ".widl" {
					buffers = append(buffers, e.open(name, files[name]))
				}
			}
			test(t, buffers)
		})
	}
}

var exhaustive = flag.Bool("exhaustive", false, "try every place in the example templates, and not a seeded sample")

// placeRequests all find their parameters among those of [buffer.probe].
var placeRequests = []string{
	protocol.MethodTextDocumentCompletion, protocol.MethodTextDocumentSignatureHelp, protocol.MethodTextDocumentDefinition,
	protocol.MethodTextDocumentDocumentHighlight, protocol.MethodTextDocumentPrepareRename, protocol.MethodTextDocumentHover,
	protocol.MethodTextDocumentReferences, protocol.MethodTextDocumentRename, protocol.MethodTextDocumentCodeAction,
	protocol.MethodTextDocumentSelectionRange, protocol.MethodTextDocumentOnTypeFormatting, protocol.MethodTextDocumentSemanticTokensRange,
	protocol.MethodTextDocumentInlayHint, protocol.MethodTextDocumentFoldingRange, protocol.MethodTextDocumentDocumentSymbol,
	protocol.MethodTextDocumentCodeLens, "widl/subject", "widl/structure", "widl/realizations", "widl/samples", "widl/explain",
}

// probe makes requests about a span. They may be refused, but may not panic or name a place outside a file.
func (b *buffer) probe(methods []string, start, end int) {
	place := b.between(start, end)
	params := protocol.LSPAny(must(json.Marshal(map[string]any{
		"textDocument": b.id, "range": place, "position": place.End, "positions": []protocol.Position{place.End},
		"context": map[string]any{"diagnostics": []any{}}, "newName": "renamed", "ch": "]", "text": "a word", "k": 1, "count": 1, "quick": true,
	})))
	for _, method := range methods {
		var answer protocol.LSPAny
		var decoded any
		if err := b.call(method, params, &answer); err != nil && !strings.Contains(err.Error(), "internal error") && !strings.Contains(err.Error(), "bad parameters") {
			continue
		} else if err != nil {
			b.t.Fatalf("%s after %q: %v", method, b.text[:end], err)
		}
		if json.Unmarshal(answer, &decoded) == nil && !b.holdsRanges(decoded) {
			b.t.Fatalf("%s after %q names a place outside its file: %s", method, b.text[:end], answer)
		}
	}
}

// holdsRanges checks each range in decoded JSON against the buffer that the nearest `uri` names.
func (b *buffer) holdsRanges(decoded any) bool {
	switch decoded := decoded.(type) {
	case []any:
		return !slices.ContainsFunc(decoded, func(item any) bool { return !b.holdsRanges(item) })
	case map[string]any:
		document, _ := decoded["textDocument"].(map[string]any)
		for _, other := range b.buffers {
			if address := string(other.id.URI); decoded["uri"] == address || document["uri"] == address {
				b = other
			}
		}
		if line, isPosition := decoded["line"].(float64); isPosition {
			lines := strings.Split(b.text, "\n")
			return int(line) < len(lines) && int(decoded["character"].(float64)) <= len([]rune(lines[int(line)]))
		}
		return b.holdsRanges(slices.Collect(maps.Values(decoded)))
	}
	return true
}

func TestMessagesKeepFormsAndBreakLinks(t *testing.T) {
	const forms = "`if[$x](a)` or `case[$n](one: a)`"
	expect(t, "forms", inert(forms), forms)
	expect(t, "links", inert("[a](command:b) [c](https://d)"), "[a] (command:b) [c] (https://d)")
}

// An edit beside a declaration can give it a new tree with the same text.
func TestATemplateOutlastsACommentBesideIt(t *testing.T) {
	b := start(t, nil).open("a.widl", "a[n: 1] = $n or(rain, storm)\n")
	b.diagnostics()
	b.replace("storm)", "storm) # why")
	expectIn(t, "the hover", markHover(mark{buffer: b, place: b.cursor("or(")}), "Picks one of its 2 choices")
}

func TestEveryPlaceInTemplates(t *testing.T) {
	t.Parallel()
	eachExampleLibrary(t, func(_ *testing.T, buffers []*buffer) {
		rng := rand.New(rand.NewPCG(1, 2))
		requests := func() []string {
			return slices.DeleteFunc(slices.Clone(placeRequests), func(string) bool { return !*exhaustive && rng.IntN(6) > 0 })
		}
		places := func(text string) (offsets []int) {
			for offset := range text {
				if *exhaustive || rng.IntN(12) == 0 {
					offsets = append(offsets, offset)
				}
			}
			return offsets
		}
		for _, b := range buffers {
			whole, offsets := b.text, places(b.text)
			for i, offset := range offsets {
				if rng.IntN(3) == 0 {
					b.probe(requests(), offsets[max(i-rng.IntN(30), 0)], offset)
				}
				b.probe(requests(), offset, offset)
			}
			// An editor closes brackets as they are typed, and the text below may already be there.
			for _, offset := range places(whole) {
				_, below, _ := strings.Cut(whole[offset:], "\n\n")
				b.replaceAll(whole[:offset] + []string{"", "]", ")\n\n" + below, "\n\n" + below}[rng.IntN(4)])
				b.probe(requests(), offset, offset)
			}
			b.replaceAll(whole)
		}
	})
}

// faultsOf gives the errors and the expectations that do not pass.
func faultsOf(buffers []*buffer) (faults []string) {
	for _, b := range buffers {
		b.send()
		for _, d := range b.diagnostics() {
			if d.Severity == protocol.DiagnosticSeverityError {
				faults = append(faults, fmt.Sprint(d.Message))
			}
		}
		for _, test := range ask[[]expectationItem](b.editor, methodExpectations, &expectationsParams{TextDocument: b.id, Run: true}) {
			if test.Outcome != "pass" {
				faults = append(faults, test.Message)
			}
		}
	}
	return faults
}

func TestRefactoredTemplatesSayTheSame(t *testing.T) {
	t.Parallel()
	eachExampleLibrary(t, func(t *testing.T, buffers []*buffer) {
		rng, tried, originals := rand.New(rand.NewPCG(3, 4)), map[string]int{}, map[*buffer]string{}
		for _, b := range buffers {
			originals[b] = b.text
		}
		seen := map[string]bool{}
		try := func(b *buffer, kind string, edit *protocol.WorkspaceEdit) {
			if b.applyEverywhere(edit); !seen[b.text] {
				seen[b.text] = true
				tried[kind]++
				if faults := faultsOf(buffers); faults != nil {
					t.Errorf("%s gave %q in\n%s", kind, faults, newLines(originals[b], b.text))
				}
			}
			for other, text := range originals {
				other.replaceAll(text)
			}
		}
		for _, b := range buffers {
			tokens := lexical.Scan(b.text, parser.Span{End: len(b.text)})
			for i, token := range tokens {
				if !*exhaustive && rng.IntN(3) > 0 {
					continue
				}
				var renaming protocol.WorkspaceEdit
				params := &protocol.RenameParams{TextDocumentPositionParams: b.positionParams(b.position(token.End)), NewName: "renamed"}
				if token.Kind != scanner.Close && b.call(protocol.MethodTextDocumentRename, params, &renaming) == nil {
					try(b, "rename", &renaming)
				}
				selection := mark{buffer: b, place: b.between(token.Start, max(tokens.At(i+rng.IntN(5)-1).End, token.Start))}
				for _, action := range selection.actionsOfKind(protocol.CodeActionKindRefactorExtract) {
					try(b, "extract", action.Edit)
				}
			}
		}
		if tried["rename"] < 5 || tried["extract"] < 5 {
			t.Errorf("too few changes were tried: %v", tried)
		}
	})
}
