//go:build unix

package lsp

import (
	"os"
	"syscall"
	"testing"
)

// The model is a named pipe, so it loads only when the test lets it.
func TestHintsAskedForBeforeTheModelHasLoaded(t *testing.T) {
	e := start(t, map[string]string{"widl.toml": "[[models]]\npath = 'slow.arpa'\n"})
	check(syscall.Mkfifo(e.path("slow.arpa"), 0o600))
	b := e.open("a.widl", "x = the or(rain, storm)")
	b.perform(b.cursor("x"), "Show")
	expectIn(t, "the screen", b.screen(), "«(loading the model…)»")
	expectIn(t, "the hover", textOf(b.hoverOnce(b.cursor("or").Start)), "2 derivations")

	pipe := must(os.OpenFile(e.path("slow.arpa"), os.O_WRONLY, 0))
	check(os.Rename(e.path("small.arpa"), e.path("slow.arpa")))
	refreshes := len(e.messages("workspace/inlayHint/refresh"))
	must(pipe.Write(must(os.ReadFile("testdata/small.arpa"))))
	check(pipe.Close())
	e.awaitMessages("workspace/inlayHint/refresh", refreshes+1)
	b.awaitScreen(weather)
}
