//go:build unix

package lsp

import (
	"os"
	"syscall"
	"testing"

	"go.lsp.dev/protocol"
)

// The model is a named pipe, so it loads only when the test lets it.
func TestPreviewsAndLensesAskedForBeforeTheModelHasLoaded(t *testing.T) {
	e := start(t, map[string]string{"widl.toml": "[[models]]\npath = 'slow.arpa'\n"})
	check(syscall.Mkfifo(e.path("slow.arpa"), 0o600))
	b := e.open("a.widl", "x = the or(rain, storm)\nexpect $x best \"the rain\"")
	expect(t, "the screen", b.previewScreen(), b.text)
	expect(t, "the lens", ask[protocol.CodeLens](e, protocol.MethodCodeLensResolve, &b.codeLenses()[1]).Command.Title, "checking…")

	pipe := must(os.OpenFile(e.path("slow.arpa"), os.O_WRONLY, 0))
	check(os.Rename(e.path("small.arpa"), e.path("slow.arpa")))
	refreshes := len(e.messages(protocol.MethodWorkspaceCodeLensRefresh))
	must(pipe.Write(must(os.ReadFile("testdata/small.arpa"))))
	check(pipe.Close())
	e.awaitMessages(protocol.MethodWorkspaceCodeLensRefresh, refreshes+1)
	b.awaitPreview("«⇒ the rain»")
	expect(t, "the lens", b.lensOn(1).Title, "✓ holds")
}
