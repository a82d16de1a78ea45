package lsp

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/protocol"
)

func eachEncoding(t *testing.T, test func(*testing.T, *editor)) {
	for _, encoding := range []string{"utf-16", "utf-8"} {
		t.Run(encoding, func(t *testing.T) {
			e := connect(t, nil)
			e.initialize(fmt.Sprintf(`{"general": {"positionEncodings": [%q]},`, encoding) + fullCapabilities[1:])
			expect(t, "whether UTF-8 was agreed", e.utf8, encoding == "utf-8")
			test(t, e)
		})
	}
}

func TestPlacesAfterAnEmoji(t *testing.T) {
	eachEncoding(t, func(t *testing.T, e *editor) {
		b := e.open("a.widl", "x = 🦓 or(a -> 0.5, b -> 0.9)")
		b.awaitRules("weight-sum")
		column := map[bool]int{false: 7, true: 9}[e.utf8]
		expect(t, "the start of the or", b.hover(at(0, column)).Range.Start, at(0, column))
		b.replace("0.9", "0.5")
		b.awaitRules()
		b.replace("b ->", "🦓 $é ->")
		expect(t, "the diagnostic's text", b.under(b.diagnostics()[0].Range), "$é")
		expect(t, "the server's text", b.serverText(), b.text)
	})
}

func TestEditsOutsideTheTextAreClamped(t *testing.T) {
	eachEncoding(t, func(t *testing.T, e *editor) {
		for i, c := range []struct {
			start, end protocol.Position
			want       string
		}{
			{at(0, 2), at(0, 2), "a!🦓b\r\nc\rd"},
			{at(0, 99), at(0, 99), "a🦓b!\r\nc\rd"},
			{at(1, 5), at(2, 0), "a🦓b\r\nc!d"},
			{at(2, 0), at(99, 0), "a🦓b\r\nc\r!"},
			{at(1<<31-1, 1<<31-1), at(1<<31-1, 0), "a🦓b\r\nc\rd!"},
			{at(1, 1), at(1, 0), "a🦓b\r\n!\rd"},
		} {
			b := e.open(fmt.Sprint(i, ".widl"), "a🦓b\r\nc\rd")
			b.send(&protocol.TextDocumentContentChangePartial{Range: protocol.Range{Start: c.start, End: c.end}, Text: "!"})
			expect(t, fmt.Sprint("the text after an edit of ", c.start, c.end), b.serverText(), c.want)
			b.hoverOnce(c.start)
		}
	})
}

func TestKeystrokeRightAfterALargePaste(t *testing.T) {
	b := start(t, nil).open("a.widl", "")
	paste := "# " + strings.Repeat("pasted é ", 20_000) + "\nx = a"
	for range 5 {
		b.send(b.splice(0, len(b.text), paste))
		b.send(b.splice(len(b.text), len(b.text), "b"))
		expect(t, "whether the texts agree", b.serverText() == b.text, true)
	}
}

func TestRandomEditsEndAsAFreshOpenDoes(t *testing.T) {
	pieces := []string{"x = ", "\ny = ", "or(", "interleave(", "lock(", ")", ", ", " ", "\n", "\r\n", "\r", "$x", "$y", "the", "rain",
		"🦓", "é", "e\u0301", "北京", " -> 0.5", " -> 0,9", "# note", `"`, "{", "}", "", ""}
	eachEncoding(t, func(t *testing.T, e *editor) {
		for seed := range uint64(8) {
			random := rand.New(rand.NewPCG(seed, 1))
			b := e.open(fmt.Sprint("edited", seed, ".widl"), "x = the or(rain, storm) fell\ny = $x late\n")
			b.perform(b.cursor("y ="), "Show")
			b.perform(b.selection("or(rain, storm)"), "Show")
			boundary := func(offset int) int {
				for offset = min(offset, len(b.text)); offset > 0 && offset < len(b.text) && (!utf8.RuneStart(b.text[offset]) || b.text[offset-1:offset+1] == "\r\n"); {
					offset--
				}
				return offset
			}
			for range 60 {
				var changes []protocol.TextDocumentContentChangeEvent
				for range 1 + random.IntN(3) {
					start := boundary(random.IntN(len(b.text) + 1))
					changes = append(changes, b.splice(start, boundary(start+random.IntN(3)*random.IntN(4)), pieces[random.IntN(len(pieces))]))
				}
				b.send(changes...)
				if random.IntN(4) == 0 {
					place := boundary(random.IntN(len(b.text) + 1))
					b.hoverOnce(b.position(place))
					b.actions(b.between(place, boundary(place+random.IntN(9))))
					b.screen()
				}
			}
			expect(t, "the server's text", b.serverText(), b.text)
			fresh := e.open(fmt.Sprint("fresh", seed, ".widl"), b.text)
			spelled := func(b *buffer) string {
				return strings.ReplaceAll(string(must(protocol.Marshal(b.diagnostics()))), string(b.id.URI), "")
			}
			expect(t, fmt.Sprint("the diagnostics of seed ", seed), spelled(b), spelled(fresh))
		}
	})
}

func TestUntitledBuffer(t *testing.T) {
	b := start(t, nil).open("untitled:Untitled-1", "x = interleave(you, thank)\ny = or (a, b)\n")
	b.awaitRules("operator-space")
	b.perform(b.cursor(" (a"), "")
	b.awaitRules()
	expectIn(t, "the hover", b.hoverText("interleave"), "2 derivations")
	b.perform(b.cursor("x"), "Show")
	b.awaitScreen("«1. thank you (100%)»")
}

func TestTwoSpellingsAreOneDocument(t *testing.T) {
	e := start(t, nil)
	folder := string(e.uri(""))
	for _, spellings := range [][2]string{
		{folder + "/caf%C3%A9%20%2B.widl", folder + "/caf%c3%a9%20+.widl"},
		{folder + "/a.widl", folder + "/sub/../%61.widl"},
		{"file:///C:/work/a.widl", "file:///c%3A/work/a.widl"},
	} {
		first := e.open(spellings[0], "x = a")
		second := *first
		second.id.URI = e.uri(spellings[1])
		second.replace("a", "$b")
		expect(t, "the text under the first spelling", first.serverText(), "x = $b")
		first.awaitRules("undefined-name")
		published := e.messages(protocol.MethodTextDocumentPublishDiagnostics)
		expectIn(t, "the diagnostics", published[len(published)-1], spellings[0])
		second.close()
		first.awaitRules()
	}
}

func TestImportersFollowTheirImports(t *testing.T) {
	e := start(t, map[string]string{"middle.widl": "import \"lib/base.widl\"\nm = $base.b", "lib/base.widl": "b = rain"})
	top := e.open("top.widl", "import \"middle.widl\"\nimport \"lib/base.widl\"\nx = $middle.m\ny = $base.b")
	top.awaitRules()
	top.perform(top.cursor("x ="), "Show")
	top.awaitScreen("«1. rain (100%)»")

	base := e.open("lib/base.widl", "b = rain")
	base.replace("rain", "storm")
	top.awaitScreen("«1. storm (100%)»")
	base.replaceAll("c = (")
	base.awaitRules("syntax")
	top.awaitRules("bad-import", "undefined-name")

	base.close()
	base.awaitRules()
	top.awaitRules()
	top.awaitScreen("«1. rain (100%)»")

	e.write("lib/base.widl", "b = snow")
	e.reportChange("lib/base.widl", protocol.FileChangeTypeChanged)
	top.awaitScreen("«1. snow (100%)»")

	check(os.Rename(e.path("lib"), e.path("moved")))
	renamed := []protocol.FileRename{{OldURI: string(e.uri("lib")), NewURI: string(e.uri("moved"))}}
	e.notify(protocol.MethodWorkspaceDidRenameFiles, &protocol.RenameFilesParams{Files: renamed})
	top.awaitRules("bad-import", "bad-import")

	unsaved := e.open("lib/base.widl", "b = late")
	top.awaitRules()
	unsaved.close()
	top.awaitRules("bad-import", "bad-import")

	check(os.Rename(e.path("moved"), e.path("lib")))
	e.notify(protocol.MethodTextDocumentDidSave, &protocol.DidSaveTextDocumentParams{TextDocument: top.id})
	top.awaitRules()

	check(os.Remove(e.path("lib/base.widl")))
	e.reportChange("lib/base.widl", protocol.FileChangeTypeDeleted)
	top.awaitRules("bad-import", "bad-import")
}

func TestBreakingAnImportCycleClearsEveryMember(t *testing.T) {
	e := start(t, nil)
	a, b, c := e.open("a.widl", `import "b.widl"`), e.open("b.widl", `import "c.widl"`), e.open("c.widl", `import "a.widl"`)
	a.awaitRules("cycle")
	c.replaceAll("")
	a.awaitRules("unused-import")
	b.awaitRules("unused-import")
}

func TestBrokenFileRenamedDuringAnalysis(t *testing.T) {
	text := strings.Repeat("or(a, b) c\n", 300) + "x = ("
	e := start(t, map[string]string{"old.widl": text})
	importer := e.open("importer.widl", `import "old.widl"`)
	old := e.open("old.widl", text)
	old.awaitRules("syntax")
	old.replaceAll(strings.ReplaceAll(text, "c", "d"))
	check(os.Rename(e.path("old.widl"), e.path("new.widl")))
	old.close()
	e.open("new.widl", old.text).awaitRules("syntax")
	importer.awaitRules("bad-import")
	expect(t, "the diagnostics left under the old name", len(e.published(old.id.URI).Diagnostics), 0)
}
