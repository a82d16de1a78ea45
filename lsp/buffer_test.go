package lsp

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// A buffer is a document as the editor holds it. It works out positions with none of the server's code.
type buffer struct {
	*editor
	id      protocol.TextDocumentIdentifier
	text    string
	version int32
}

func (e *editor) open(name, text string) *buffer {
	b := &buffer{editor: e, id: protocol.TextDocumentIdentifier{URI: e.uri(name)}, text: text, version: 1}
	e.buffers[name] = b
	item := protocol.TextDocumentItem{URI: b.id.URI, LanguageID: "widl", Version: b.version, Text: text}
	e.notify(protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{TextDocument: item})
	return b
}

func (b *buffer) close() {
	b.notify(protocol.MethodTextDocumentDidClose, &protocol.DidCloseTextDocumentParams{TextDocument: b.id})
}

func (b *buffer) position(offset int) protocol.Position {
	lines := strings.Split(strings.ReplaceAll(strings.ReplaceAll(b.text[:offset], "\r\n", "\n"), "\r", "\n"), "\n")
	last := lines[len(lines)-1]
	if b.utf8 {
		return at(len(lines)-1, len(last))
	}
	return at(len(lines)-1, len(utf16.Encode([]rune(last))))
}

func (b *buffer) offset(position protocol.Position) int {
	for offset := range b.text {
		if b.position(offset) == position {
			return offset
		}
	}
	expect(b.t, "a position from the server", position, b.position(len(b.text)))
	return len(b.text)
}

func at(line, character int) protocol.Position {
	return protocol.Position{Line: uint32(line), Character: uint32(character)}
}

func (b *buffer) between(start, end int) protocol.Range {
	return protocol.Range{Start: b.position(start), End: b.position(end)}
}

func (b *buffer) index(part string) int {
	b.t.Helper()
	index := strings.Index(b.text, part)
	if index < 0 {
		b.t.Fatalf("%q is not in %q", part, b.text)
	}
	return index
}

// selection covers the first occurrence of a text, and cursor stands before it.
func (b *buffer) selection(part string) protocol.Range {
	return b.between(b.index(part), b.index(part)+len(part))
}

func (b *buffer) cursor(part string) protocol.Range { return b.between(b.index(part), b.index(part)) }

func (b *buffer) under(r protocol.Range) string { return b.text[b.offset(r.Start):b.offset(r.End)] }

// splice changes the buffer and gives the event that would tell the server.
func (b *buffer) splice(start, end int, text string) protocol.TextDocumentContentChangeEvent {
	change := &protocol.TextDocumentContentChangePartial{Range: b.between(start, end), Text: text}
	b.text = b.text[:start] + text + b.text[end:]
	return change
}

func (b *buffer) send(changes ...protocol.TextDocumentContentChangeEvent) {
	b.version++
	id := protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: b.id, Version: b.version}
	b.notify(protocol.MethodTextDocumentDidChange, &protocol.DidChangeTextDocumentParams{TextDocument: id, ContentChanges: changes})
}

func (b *buffer) replace(old, text string) {
	b.send(b.splice(b.index(old), b.index(old)+len(old), text))
}

func (b *buffer) replaceAll(text string) {
	b.text = text
	b.send(&protocol.TextDocumentContentChangeWholeDocument{Text: text})
}

// apply carries out the part of a workspace edit that concerns this buffer.
func (b *buffer) apply(edit *protocol.WorkspaceEdit) {
	edits := edit.Changes[b.id.URI]
	for _, change := range edit.DocumentChanges {
		if change, ok := change.(*protocol.TextDocumentEdit); ok && change.TextDocument.URI == b.id.URI {
			expect(b.t, "the version of an edit", *change.TextDocument.Version, b.version)
			for _, element := range change.Edits {
				edits = append(edits, *element.(*protocol.TextEdit))
			}
		}
	}
	slices.SortStableFunc(edits, func(x, y protocol.TextEdit) int { return b.offset(x.Range.Start) - b.offset(y.Range.Start) })
	var changes []protocol.TextDocumentContentChangeEvent
	for _, e := range slices.Backward(edits) {
		changes = append(changes, b.splice(b.offset(e.Range.Start), b.offset(e.Range.End), e.NewText))
	}
	b.send(changes...)
}

// published gives the latest diagnostics for a URI, or nil.
func (e *editor) published(address uri.URI) *protocol.PublishDiagnosticsParams {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, m := range slices.Backward(e.received) {
		if m.method == protocol.MethodTextDocumentPublishDiagnostics {
			if params := must(decode[protocol.PublishDiagnosticsParams](m.params)); params.URI == uri.MustParse(string(address)) {
				return params
			}
		}
	}
	return nil
}

// diagnostics waits for those of the buffer's version.
func (b *buffer) diagnostics() (found []protocol.Diagnostic) {
	b.t.Helper()
	b.await(fmt.Sprint("diagnostics of version ", b.version), func() bool {
		params := orZero(b.published(b.id.URI))
		found = params.Diagnostics
		return params.Version == protocol.NewOptional(b.version)
	})
	return found
}

// awaitRules waits until the latest diagnostics are of exactly these rules.
func (b *buffer) awaitRules(rules ...string) {
	b.t.Helper()
	var got []string
	defer func() { expect(b.t, "the rules", fmt.Sprint(got), fmt.Sprint(rules)) }()
	b.await("diagnostics", func() bool {
		params := b.published(b.id.URI)
		got = nil
		for _, d := range orZero(params).Diagnostics {
			got = append(got, fmt.Sprint(d.Code))
		}
		return params != nil && slices.Equal(got, rules)
	})
}

func (b *buffer) positionParams(position protocol.Position) protocol.TextDocumentPositionParams {
	return protocol.TextDocumentPositionParams{TextDocument: b.id, Position: position}
}

// hoverOnce gives what the server has ready, which depends on the machine's load.
func (b *buffer) hoverOnce(position protocol.Position) *protocol.Hover {
	b.t.Helper()
	return ask[*protocol.Hover](b.editor, protocol.MethodTextDocumentHover, b.positionParams(position))
}

// hover asks until there is no more to wait for.
func (b *buffer) hover(position protocol.Position) (hover *protocol.Hover) {
	b.t.Helper()
	b.poll(fmt.Sprint("the whole hover at ", position), func() bool {
		hover = b.hoverOnce(position)
		return !strings.Contains(textOf(hover), "Hover again")
	})
	return hover
}

func (b *buffer) hoverText(part string) string {
	b.t.Helper()
	return textOf(b.hover(b.cursor(part).Start))
}

func textOf(hover *protocol.Hover) string {
	if hover == nil {
		return ""
	}
	return hover.Contents.(*protocol.MarkupContent).Value
}

func (b *buffer) actions(r protocol.Range) []protocol.CodeAction {
	b.t.Helper()
	return ask[[]protocol.CodeAction](b.editor, protocol.MethodTextDocumentCodeAction, &protocol.CodeActionParams{TextDocument: b.id, Range: r})
}

// perform chooses the code action whose title starts in a given way. Some are offered only once a search has ended.
func (b *buffer) perform(r protocol.Range, title string) {
	b.t.Helper()
	var actions []protocol.CodeAction
	b.poll(fmt.Sprintf("the action %q at %v", title, r), func() bool {
		actions = slices.DeleteFunc(b.actions(r), func(a protocol.CodeAction) bool { return !strings.HasPrefix(a.Title, title) })
		return len(actions) > 0
	})
	if actions[0].Edit != nil {
		b.apply(actions[0].Edit)
	}
	if actions[0].Command.Command != "" {
		b.execute(actions[0].Command)
	}
}

func (e *editor) execute(command protocol.Command) {
	e.t.Helper()
	ask[any](e, protocol.MethodWorkspaceExecuteCommand, &protocol.ExecuteCommandParams{Command: command.Command, Arguments: command.Arguments})
}

func (b *buffer) hintParams() *protocol.InlayHintParams {
	return &protocol.InlayHintParams{TextDocument: b.id, Range: b.between(0, len(b.text))}
}

// screen is [buffer.previewScreen] without the previews.
func (b *buffer) screen() string {
	b.t.Helper()
	return b.withHints(slices.DeleteFunc(b.inlayHints(), func(hint protocol.InlayHint) bool {
		return strings.HasPrefix(fmt.Sprint(hint.Label), previewMark)
	}))
}

// previewScreen gives the text with its inlay hints in place, each between « and ».
func (b *buffer) previewScreen() string {
	b.t.Helper()
	return b.withHints(b.inlayHints())
}

func (b *buffer) inlayHints() []protocol.InlayHint {
	b.t.Helper()
	return ask[[]protocol.InlayHint](b.editor, protocol.MethodTextDocumentInlayHint, b.hintParams())
}

func (b *buffer) withHints(hints []protocol.InlayHint) string {
	slices.SortStableFunc(hints, func(x, y protocol.InlayHint) int { return b.offset(x.Position) - b.offset(y.Position) })
	screen := b.text
	for _, hint := range slices.Backward(hints) {
		offset := b.offset(hint.Position)
		screen = fmt.Sprintf("%s«%s»%s", screen[:offset], hint.Label, screen[offset:])
	}
	return screen
}

// proved looks again if the machine was so busy that a brief search ran out of time.
func (b *buffer) proved(look func() string) (screen string) {
	b.t.Helper()
	b.poll("a proof", func() bool {
		screen = look()
		return !strings.Contains(screen, "(not proved)")
	})
	return screen
}

// awaitScreen asks for hints once, and then only on a refresh, as an editor does.
func (b *buffer) awaitScreen(part string) {
	b.t.Helper()
	b.awaitHints(b.screen, part)
}

func (b *buffer) awaitPreview(part string) string {
	b.t.Helper()
	return b.awaitHints(b.previewScreen, part)
}

func (b *buffer) awaitHints(look func() string, part string) (screen string) {
	b.t.Helper()
	defer func() {
		if !strings.Contains(screen, part) {
			b.t.Logf("the screen shows:\n%s", screen)
		}
	}()
	seen := -1
	b.await(part, func() bool {
		if refreshes := len(b.messages(protocol.MethodWorkspaceInlayHintRefresh)); refreshes > seen {
			seen, screen = refreshes, look()
		}
		return strings.Contains(screen, part)
	})
	return screen
}
