package lsp

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func init() {
	calls["test/preferences"] = call(func(r *request, _ context.Context, _ *struct{}) (string, error) {
		return fmt.Sprintf("%+v", r.preferences()), nil
	})
}

func TestEditorSettings(t *testing.T) {
	e := connect(t, nil)
	e.section = `{"previews": false}`
	e.initializeWith(strings.Replace(fullCapabilities, `"applyEdit"`, `"configuration": true, "applyEdit"`, 1), `{"widl": {"topHints": false}}`)
	e.awaitMessages(protocol.MethodWorkspaceInlayHintRefresh, 1)
	e.awaitMessages(protocol.MethodWorkspaceCodeLensRefresh, 1)
	expect(t, "pulled settings", ask[string](e, "test/preferences", nil), "{previews:false lenses:true topHints:false pretty:false trusted:true}")

	e.configure(`{"lenses": false, "previews": "no", "trusted": false}`)
	expect(t, "pushed settings", ask[string](e, "test/preferences", nil), "{previews:true lenses:false topHints:false pretty:false trusted:true}")
	expectIn(t, "the log", e.logged(), "widl.previews: it must be true or false")
	e.awaitMessages(protocol.MethodWorkspaceCodeLensRefresh, 2)

	e.notify(protocol.MethodWorkspaceDidChangeConfiguration, protocol.LSPAny(`{"settings": null}`))
	e.awaitMessages(protocol.MethodWorkspaceCodeLensRefresh, 3)
	expectIn(t, "settings pulled again", ask[string](e, "test/preferences", nil), "previews:false lenses:true")
}

func TestUntrustedWorkspaceReadsNoModel(t *testing.T) {
	e := connect(t, map[string]string{"small.arpa": "not a model"})
	e.initializeWith(fullCapabilities, `{"trusted": false}`)
	e.configure(`{"trusted": true}`)
	b := e.open("a.widl", "x = interleave(states, united, the)")
	b.perform(b.cursor("x"), "Show top")
	b.awaitScreen("1. the united states")
	expect(t, "messages", len(e.messages(protocol.MethodWindowShowMessage)), 0)
}

func TestProgressWhileAModelLoads(t *testing.T) {
	e := start(t, nil)
	e.open("a.widl", "x = the rain")
	reports := e.awaitMessages(protocol.MethodProgress, 2)
	token := strings.Trim(e.awaitMessages(protocol.MethodWindowWorkDoneProgressCreate, 1)[0], "{}")
	for i, kind := range []string{`"begin"`, `"end"`} {
		expectIn(t, "the progress", reports[i], kind)
		expectIn(t, "the progress", reports[i], token)
	}
}

func TestPulledDiagnostics(t *testing.T) {
	e := connect(t, map[string]string{"lib.widl": "y = the rain", "widl.toml": "[lint]\n"})
	offered := e.initialize(`{"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": true}}}`)
	expect(t, "a provider", offered.DiagnosticProvider != nil, true)
	b := e.open("a.widl", "import \"lib.widl\"\nx = $lib.y")
	pull := func() string {
		return string(ask[protocol.LSPAny](e, protocol.MethodTextDocumentDiagnostic, &protocol.DocumentDiagnosticParams{TextDocument: b.id}))
	}
	expect(t, "the report", pull(), `{"kind":"full","items":[]}`)
	e.open("lib.widl", "z = the rain")
	e.awaitMessages(protocol.MethodWorkspaceDiagnosticRefresh, 1)
	expectIn(t, "the report after a change to an import", pull(), "undefined-name")
	expect(t, "pushes", len(e.messages(protocol.MethodTextDocumentPublishDiagnostics)), 0)
}

func TestPrettyChangesOnlyWhatIsShown(t *testing.T) {
	e := start(t, nil)
	b := e.open("a.widl", "x = the or(rain, storm) .\n")
	b.awaitPreview("⇒ the rain .»")
	e.configure(`{"pretty": true}`)
	b.awaitPreview("⇒ The rain.»")
	expectIn(t, "the hover", b.hoverText("x"), "The storm")

	b.perform(b.selection("or(rain, storm) ."), "Show top")
	b.awaitScreen("1. rain. (100%)")
	b.perform(b.cursor("x"), "Show top")
	b.awaitScreen("1. The rain. (100%)")

	b.perform(b.cursor("x"), "Pin the best")
	expectIn(t, "the file", b.text, `expect $x best "the rain ."`)
	b.perform(b.cursor("x"), "Write top")
	expectIn(t, "the file", b.text, "# ⇒ 1. the rain . (100%)")
	ranked := ask[realizationsResult](e, "widl/realizations", &inquiryParams{TextDocument: b.id, Range: b.cursor("x")})
	expect(t, "the panel's text", ranked.Realizations[0].Text, "the rain .")
	expect(t, "its links", len(ranked.Realizations[0].Atoms), 3)
}
