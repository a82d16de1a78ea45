package lsp

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

const weather = "«1. the rain (100%)»«2. the storm (50%)»"

func TestListingFollowsEdits(t *testing.T) {
	b := start(t, nil).open("a.widl", "first = snow\nx = the or(rain, storm)\nlast = late\n")
	b.perform(b.cursor("x ="), "Show")
	b.awaitScreen("storm)" + weather + "\nlast")

	// None of these changes what the expression means, so each answer comes from the cache, at once.
	for _, edit := range []func(){
		func() { b.replace("first", "# 🦓\n\nfirst") },
		func() { b.replace("x =", "renamed =") },
		func() { b.replace("rain, ", "\n  rain, # wet\n  ") },
		func() { b.replaceAll("last = late\r\nrenamed = the  or(rain,storm)\r\nfirst = snow") },
	} {
		edit()
		screen := b.screen()
		expectIn(t, "the screen", screen, "storm)"+weather)
		expect(t, "the number of hints", strings.Count(screen, "«"), 2)
	}

	b.replace("renamed = the  or(rain,storm)\r\n", "")
	expect(t, "the screen after a cut", b.screen(), b.text)
	b.replace("snow", "snow\nrenamed = the or(rain, storm)")
	b.awaitScreen(weather)
	b.replace("storm)", "storm) fell")
	b.awaitScreen("fell«1. the rain fell (100%)»")

	b.perform(b.cursor("renamed"), "Hide")
	expect(t, "the screen after hiding", b.screen(), b.text)
}

func TestFragmentListingFollowsEdits(t *testing.T) {
	b := start(t, nil).open("a.widl", "x = the or(rain, storm) fell")
	b.perform(b.selection("or(rain, storm)"), "Show")
	b.awaitScreen("storm)«1. rain (100%)»«2. storm (50%)» fell")
	b.replace("the", "late the")
	b.replace("storm", "snow")
	b.awaitScreen("snow)«1. rain (100%)»«2. snow (25%)» fell")
	b.replace("or(rain, snow) ", "")
	expect(t, "the screen once the fragment is gone", b.screen(), b.text)
}

func TestTypingMakesNothingFlicker(t *testing.T) {
	b := start(t, nil).open("a.widl", "x = the\nuser = $x fell\nother = the or(rain, storm)\n")
	for _, name := range []string{"x =", "user", "other"} {
		b.perform(b.cursor(name), "Show")
	}
	b.awaitScreen("the«1. the (100%)»\nuser = $x fell«1. the fell (100%)»\nother = the or(rain, storm)" + weather)
	for _, key := range ` or("snow" -> 0.5, rain -> 0.5)` {
		end := b.index("\nuser")
		b.send(b.splice(end, end, string(key)))
		lines := strings.Split(b.screen(), "\n")
		expectIn(t, "the line being typed", lines[0], "«1. the")
		expectIn(t, "the line that uses it", lines[1], "fell«1. the")
		expect(t, "the other line", lines[2], "other = the or(rain, storm)"+weather)
		if key == ',' {
			expectIn(t, "a half-written line", lines[0], ",«1. the")
			expectIn(t, "a line that uses a half-written one", lines[1], "«(out of date)»")
		}
	}
	b.awaitScreen("fell«1. the rain fell (100%)»")
}

// hopeless gives an expression that the thesis's breadth-first search cannot finish.
func hopeless() string {
	var words []string
	for i := range 60 {
		words = append(words, fmt.Sprint("w", i))
	}
	return "interleave(the, rain, fell, " + strings.Join(words, ", ") + ")"
}

func TestHopelessSearchIsMarkedAndHoldsUpNothing(t *testing.T) {
	e := start(t, map[string]string{"widl.toml": "[[models]]\npath = 'small.arpa'\n[search]\nalgorithm = 'bfs'\ntimeout = '1h'\n"})
	b := e.open("a.widl", "hard = "+hopeless()+"\neasy = the or(rain, storm)\n")
	b.perform(b.cursor("hard"), "Show")
	b.awaitScreen("«(not proved)»\neasy")
	b.perform(b.cursor("easy"), "Show")
	b.awaitScreen(weather + "\n")
	b.replace(hopeless(), "snow")
	b.awaitScreen("snow«1. snow (100%)»\n")
}

func TestHintsOutsideTheRangeAreLeftOut(t *testing.T) {
	b := start(t, nil).open("a.widl", "x = rain\ny = snow\n")
	b.perform(b.cursor("x"), "Show")
	b.perform(b.cursor("y"), "Show")
	b.awaitScreen("rain«1. rain (100%)»\ny = snow«1. snow (100%)»")
	params := &protocol.InlayHintParams{TextDocument: b.id, Range: b.selection("y = snow\n")}
	hints := ask[[]protocol.InlayHint](b.editor, protocol.MethodTextDocumentInlayHint, params)
	if len(hints) != 1 || hints[0].Position != at(1, 8) {
		t.Errorf("got the hints %v", hints)
	}
}

func TestBrokenSettingsGiveOneMessage(t *testing.T) {
	for name, c := range map[string]struct{ file, text, message string }{
		"missing model": {"widl.toml", "[[models]]\npath = 'absent.arpa'\n", "absent.arpa"},
		"broken model":  {"small.arpa", "\\data\\\nngram 1=2\n\n\\1-grams:\n-1 the\n", "small.arpa:"},
		"broken TOML":   {"widl.toml", "[[models\n", "widl.toml, line 1: "},
		"unknown key":   {"widl.toml", "\n[serach]\n", "widl.toml, line 2: unknown key"},
	} {
		t.Run(name, func(t *testing.T) {
			e := start(t, map[string]string{c.file: c.text})
			b, other := e.open("a.widl", "x = the or(rain, storm)"), e.open("b.widl", "y = $z")
			expectIn(t, "the message", e.awaitMessages(protocol.MethodWindowShowMessage, 1)[0], c.message)

			other.awaitRules("undefined-name")
			other.replace("$z", "z")
			other.awaitRules()
			expectIn(t, "the hover", b.hoverText("or"), "2 derivations")
			b.perform(b.cursor("x"), "Show")
			b.awaitScreen("«(cannot realize)»")

			// A rename, so that the server cannot see a half-written file.
			mended := map[string]string{"widl.toml": "[[models]]\npath = 'small.arpa'\n", "small.arpa": string(must(os.ReadFile("testdata/small.arpa")))}
			e.write("mended", mended[c.file])
			check(os.Rename(e.path("mended"), e.path(c.file)))
			e.reportChange(c.file, protocol.FileChangeTypeChanged)
			b.awaitScreen(weather)
			expect(t, "the number of messages", len(e.messages(protocol.MethodWindowShowMessage)), 1)
		})
	}
}
