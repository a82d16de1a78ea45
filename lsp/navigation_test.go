package lsp

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

func init() {
	markers["definition"] = markDefinition
	markers["findSymbols"] = markFindSymbols
	markers["highlights"] = markHighlights
	markers["links"] = markLinks
	markers["references"] = markReferences
	markers["rename"] = markRename
	markers["symbols"] = markSymbols
}

func (e *editor) describeAll(locations []protocol.Location) string {
	lines := []string{fmt.Sprint(len(locations), " found")}
	for _, location := range locations {
		lines = append(lines, e.describe(location))
	}
	return strings.Join(lines, "\n")
}

func markDefinition(m mark) string {
	return m.describeAll(ask[[]protocol.Location](m.editor, protocol.MethodTextDocumentDefinition, m.positionParams(m.place.Start)))
}

func (b *buffer) referencesAt(position protocol.Position, declaration bool) string {
	params := &protocol.ReferenceParams{TextDocumentPositionParams: b.positionParams(position)}
	params.Context.IncludeDeclaration = declaration
	return b.describeAll(ask[[]protocol.Location](b.editor, protocol.MethodTextDocumentReferences, params))
}

func markReferences(m mark) string { return m.referencesAt(m.place.Start, len(m.args) > 0) }

func markHighlights(m mark) (printed string) {
	for _, h := range ask[[]protocol.DocumentHighlight](m.editor, protocol.MethodTextDocumentDocumentHighlight, m.positionParams(m.place.Start)) {
		printed += fmt.Sprintf("line %d, %q, kind %d\n", h.Range.Start.Line+1, m.under(h.Range), h.Kind)
	}
	return printed
}

func markLinks(m mark) (printed string) {
	for _, link := range ask[[]protocol.DocumentLink](m.editor, protocol.MethodTextDocumentDocumentLink, &protocol.DocumentLinkParams{TextDocument: m.id}) {
		printed += fmt.Sprintf("%s to %s\n", m.under(link.Range), m.describe(protocol.Location{URI: *link.Target}))
	}
	return printed
}

func markSymbols(m mark) (printed string) {
	for _, s := range ask[[]protocol.DocumentSymbol](m.editor, protocol.MethodTextDocumentDocumentSymbol, &protocol.DocumentSymbolParams{TextDocument: m.id}) {
		printed += fmt.Sprintf("%s (kind %d, lines %d-%d) at %s\n", s.Name, s.Kind, s.Range.Start.Line+1, s.Range.End.Line+1, m.under(s.SelectionRange))
	}
	return printed
}

func (e *editor) findSymbols(query string) (printed string) {
	for _, s := range ask[[]protocol.SymbolInformation](e, protocol.MethodWorkspaceSymbol, &protocol.WorkspaceSymbolParams{Query: query}) {
		printed += s.Name + " " + e.describe(s.Location) + "\n"
	}
	return printed
}

func markFindSymbols(m mark) string { return m.findSymbols(m.args[0]) }

// markRename prints the lines that a rename would bring to each file, or why it is refused.
func markRename(m mark) string {
	position := m.positionParams(m.place.Start)
	printed := "nothing to prepare\n"
	if prepared := ask[*protocol.PrepareRenamePlaceholder](m.editor, protocol.MethodTextDocumentPrepareRename, position); prepared != nil {
		printed = fmt.Sprintf("%s, on %s\n", prepared.Placeholder, m.under(prepared.Range))
	}
	var edit protocol.WorkspaceEdit
	if err := m.call(protocol.MethodTextDocumentRename, &protocol.RenameParams{TextDocumentPositionParams: position, NewName: m.args[0]}, &edit); err != nil {
		return printed + err.Error()
	}
	for _, change := range edit.DocumentChanges {
		change := change.(*protocol.TextDocumentEdit)
		before := &buffer{editor: m.editor, text: string(must(os.ReadFile(change.TextDocument.URI.FsPath())))}
		after, copied := "", 0
		for _, element := range change.Edits {
			e := element.(*protocol.TextEdit)
			after, copied = after+before.text[copied:before.offset(e.Range.Start)]+e.NewText, before.offset(e.Range.End)
		}
		printed += newLines(before.text, after+before.text[copied:])
	}
	return printed
}

func TestReferencesFollowBuffersFoldersAndTheDisk(t *testing.T) {
	const user = "import \"../home.widl\"\ny = $home.x\n"
	e := connect(t, map[string]string{"home.widl": "x = a", "one/a.widl": "\uFEFF" + user, "two/b.widl": user})
	check(os.Remove(e.path("widl.toml")))
	e.initialize("{}")
	home := e.open("home.widl", "x = a")
	changeFolders := func(added, removed string) {
		e.notify(protocol.MethodWorkspaceDidChangeWorkspaceFolders, &protocol.DidChangeWorkspaceFoldersParams{Event: protocol.WorkspaceFoldersChangeEvent{
			Added: []protocol.WorkspaceFolder{{URI: uri.File(e.path(added))}}, Removed: []protocol.WorkspaceFolder{{URI: uri.File(e.path(removed))}},
		}})
	}
	found := func(when, want string) { expect(t, "references "+when, home.referencesAt(at(0, 0), false), want) }
	found("with no folder", "0 found")
	changeFolders("one", "none")
	found("in a new folder", "1 found\none/a.widl:2:11-2:12")
	changeFolders("two", "one")
	found("in another folder", "1 found\ntwo/b.widl:2:11-2:12")
	unsaved := e.open("two/b.widl", "\n"+user)
	found("in an unsaved buffer", "1 found\ntwo/b.widl:3:11-3:12")
	unsaved.close()
	e.write("two/b.widl", "y = none")
	found("after a change on disk", "0 found")
	e.write("two/c.widl", user)
	if os.Symlink("c.widl", e.path("two/d.widl")) == nil {
		found("in a file with two names", "1 found\ntwo/c.widl:2:11-2:12")
	}
}

func TestNavigationInAnUntitledBuffer(t *testing.T) {
	b := start(t, nil).open("untitled:Untitled-1", "cafe\u0301 = a\r\ny = 🦓 $café\r\n")
	params := &protocol.RenameParams{TextDocumentPositionParams: b.positionParams(at(0, 0)), NewName: "tea"}
	b.apply(ask[*protocol.WorkspaceEdit](b.editor, protocol.MethodTextDocumentRename, params))
	expect(t, "the text", b.text, "tea = a\r\ny = 🦓 $tea\r\n")
}

func TestFlatSymbols(t *testing.T) {
	e := connect(t, nil)
	e.initialize("{}")
	params := &protocol.DocumentSymbolParams{TextDocument: e.open("a.widl", "x = a").id}
	expect(t, "the place", e.describe(ask[[]protocol.SymbolInformation](e, protocol.MethodTextDocumentDocumentSymbol, params)[0].Location), "a.widl:1:1-1:6")
}
