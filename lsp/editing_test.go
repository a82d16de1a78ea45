package lsp

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"
)

func init() {
	maps.Copy(markers, map[string]func(mark) string{
		"accept":     markAccept,
		"complete":   markComplete,
		"fixall":     markFixAll,
		"folds":      markFolds,
		"format":     markFormat,
		"refactors":  markRefactors,
		"selections": markSelections,
		"signature":  markSignature,
		"tokens":     markTokens,
	})
}

func (b *buffer) completions(position protocol.Position) []protocol.CompletionItem {
	b.t.Helper()
	return ask[protocol.CompletionList](b.editor, protocol.MethodTextDocumentCompletion, b.positionParams(position)).Items
}

func completionLabels(items []protocol.CompletionItem) string {
	labels := make([]string, len(items))
	for i, item := range items {
		labels[i] = item.Label
	}
	return "[" + strings.Join(labels, ", ") + "]"
}

// awaitWords returns once the model has loaded, which completion itself never waits for.
func (b *buffer) awaitWords() {
	probe := b.open("probe.widl", "x = sto")
	b.await("words", func() bool { return len(probe.completions(at(0, 7))) > 0 })
	probe.close()
}

func markComplete(m mark) string {
	m.awaitWords()
	return completionLabels(m.completions(m.place.Start))
}

// markAccept prints the line that an item leaves, and what it says of itself.
func markAccept(m mark) string {
	m.awaitWords()
	items := m.completions(m.place.Start)
	i := slices.IndexFunc(items, func(item protocol.CompletionItem) bool { return item.Label == m.args[0] })
	if i < 0 {
		m.t.Fatalf("%q is not among %s", m.args[0], completionLabels(items))
	}
	printed := m.applyTextEdits(*items[i].TextEdit.(*protocol.TextEdit))
	if detail, ok := items[i].Detail.Get(); ok {
		printed += "detail: " + detail + "\n"
	}
	if documentation, ok := items[i].Documentation.(*protocol.MarkupContent); ok {
		printed += fmt.Sprintf("%s: %s", documentation.Kind, documentation.Value)
	}
	return printed
}

// applyTextEdits gives the lines that are new.
func (b *buffer) applyTextEdits(edits ...protocol.TextEdit) string {
	before := b.text
	var changes []protocol.TextDocumentContentChangeEvent
	for _, edit := range slices.Backward(edits) {
		changes = append(changes, b.splice(b.offset(edit.Range.Start), b.offset(edit.Range.End), edit.NewText))
	}
	b.send(changes...)
	return newLines(before, b.text)
}

func markSignature(m mark) string {
	help := ask[*protocol.SignatureHelp](m.editor, protocol.MethodTextDocumentSignatureHelp, m.positionParams(m.place.Start))
	if help == nil {
		return "nothing"
	}
	signature := help.Signatures[0]
	active, _ := help.ActiveParameter.Get()
	argument := string(signature.Parameters[active].Label.(protocol.String))
	return strings.Replace(signature.Label, argument, "«"+argument+"»", 1) + "\n" + signature.Documentation.(*protocol.MarkupContent).Value
}

// markTokens takes a range, or else covers the file.
func markTokens(m mark) string {
	method := protocol.MethodTextDocumentSemanticTokensRange
	if m.place == (protocol.Range{}) {
		method = protocol.MethodTextDocumentSemanticTokensFull
	}
	data := ask[protocol.SemanticTokens](m.editor, method, &protocol.SemanticTokensRangeParams{TextDocument: m.id, Range: m.place}).Data
	var printed strings.Builder
	var start protocol.Position
	for token := range slices.Chunk(data, 5) {
		if token[0] > 0 {
			start = at(int(start.Line+token[0]), 0)
			printed.WriteString("\n")
		}
		start.Character += token[1]
		text := m.under(protocol.Range{Start: start, End: at(int(start.Line), int(start.Character+token[2]))})
		fmt.Fprintf(&printed, "«%s%s %s»", semanticTypes[token[3]+1], strings.Repeat("!", int(token[4])), text)
	}
	return strings.TrimSpace(printed.String())
}

func markFolds(m mark) string {
	var printed strings.Builder
	for _, fold := range ask[[]protocol.FoldingRange](m.editor, protocol.MethodTextDocumentFoldingRange, &protocol.FoldingRangeParams{TextDocument: m.id}) {
		fmt.Fprintf(&printed, "%d-%d %q\n", fold.StartLine+1, fold.EndLine+1, fold.Kind)
	}
	return printed.String()
}

func markSelections(m mark) string {
	params := &protocol.SelectionRangeParams{TextDocument: m.id, Positions: []protocol.Position{m.place.Start}}
	var printed strings.Builder
	for r := ask[[]*protocol.SelectionRange](m.editor, protocol.MethodTextDocumentSelectionRange, params)[0]; r != nil; r = r.Parent {
		fmt.Fprintf(&printed, "%q\n", strings.Replace(m.under(r.Range), m.text, "the file", 1))
	}
	return printed.String()
}

func markFormat(m mark) string {
	edits := ask[[]protocol.TextEdit](m.editor, protocol.MethodTextDocumentFormatting, &protocol.DocumentFormattingParams{TextDocument: m.id})
	if len(edits) == 0 {
		return "nothing"
	}
	var printed strings.Builder
	for _, edit := range edits {
		fmt.Fprintf(&printed, "line %d: %q to %q\n", edit.Range.Start.Line+1, m.under(edit.Range), edit.NewText)
	}
	return printed.String() + m.applyTextEdits(edits...)
}

func (m mark) actionsOfKind(kinds ...protocol.CodeActionKind) []protocol.CodeAction {
	params := &protocol.CodeActionParams{TextDocument: m.id, Range: m.place, Context: protocol.CodeActionContext{Only: kinds}}
	return ask[[]protocol.CodeAction](m.editor, protocol.MethodTextDocumentCodeAction, params)
}

func markRefactors(m mark) string {
	var titles []string
	for _, action := range m.actionsOfKind(protocol.CodeActionKindRefactor) {
		if !strings.HasPrefix(action.Title, "Pin") {
			titles = append(titles, action.Title)
		}
	}
	return "[" + strings.Join(titles, ", ") + "]"
}

func markFixAll(m mark) string {
	actions := m.actionsOfKind(protocol.CodeActionKindSourceFixAll)
	if len(actions) == 0 {
		return "nothing"
	}
	m.apply(actions[0].Edit)
	return m.text
}

func TestEditingAidsSendOnlyWhatIsDeclared(t *testing.T) {
	e := connect(t, map[string]string{"sub/a.widl": ""})
	capabilities := e.initialize(`{"textDocument": {"foldingRange": {"rangeLimit": 1, "foldingRangeKind": {"valueSet": ["imports"]}}}}`)
	expect(t, "semantic tokens", capabilities.SemanticTokensProvider, nil)
	expect[any](t, "code actions", capabilities.CodeActionProvider, protocol.Boolean(true))
	b := e.open("a.widl", "# One\n# Two\nx = (\n  a\n)\ny = $x \nimport \"\"")
	operator := b.completions(at(5, 7))[0]
	expect(t, "an operator", operator.TextEdit.(*protocol.TextEdit).NewText, "or(")
	expect(t, "its format", operator.InsertTextFormat, 0)
	expect[any](t, "documentation", b.completions(at(5, 6))[0].Documentation, protocol.String("One\nTwo"))
	expect(t, "a folder's kind", b.completions(at(6, 8))[0].Kind, 0)
	expect(t, "folds", markFolds(mark{buffer: b}), "1-2 \"\"\n")
}

func TestPunctuationInProseCompletesNothing(t *testing.T) {
	b := start(t, nil).open("a.widl", `x = "so"`)
	params := &protocol.CompletionParams{TextDocumentPositionParams: b.positionParams(at(0, 8))}
	params.Context.TriggerKind = protocol.CompletionTriggerKindTriggerCharacter
	expect(t, "the items", completionLabels(ask[protocol.CompletionList](b.editor, protocol.MethodTextDocumentCompletion, params).Items), "[]")
}

// BenchmarkCompletion times completion once a keystroke has been checked, in 10,000 lines with the English model.
func BenchmarkCompletion(b *testing.B) {
	for name, typed := range map[string]string{"name": "$d", "no name": "$zz", "word": "gove", "entry": "interleave{"} {
		b.Run(name, func(b *testing.B) {
			var text strings.Builder
			for i := range 10_000 {
				fmt.Fprintf(&text, "d%d = the or(rain -> 0.6, storm -> 0.4) interleave(fell, late)\n", i)
			}
			file := start(b, map[string]string{"widl.toml": ""}).open("large.widl", strings.Replace(text.String(), "d5000 = the", "d5000 = "+typed+" ", 1))
			file.awaitWords()
			cursor := at(5000, len("d5000 = "+typed))
			var times []time.Duration
			for b.Loop() {
				end := at(5000, 1000)
				file.send(&protocol.TextDocumentContentChangePartial{Range: protocol.Range{Start: end, End: end}, Text: " "})
				file.diagnostics()
				began := time.Now()
				file.completions(cursor)
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}
