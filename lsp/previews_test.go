package lsp

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"
)

func init() {
	markers["preview"] = markPreview
	markers["lens"] = markLens
	markers["click"] = markLensClick
	markers["rewrite"] = markRewrite
}

// markPreview waits for a text, and prints the hints on the marker's line with their tooltips.
func markPreview(m mark) string {
	m.awaitPreview(m.args[0])
	var printed strings.Builder
	for _, hint := range m.inlayHints() {
		if hint.Position.Line == m.place.Start.Line {
			fmt.Fprintf(&printed, "after %q: %s\n", m.text[m.offset(hint.Position)-2:m.offset(hint.Position)], hint.Label)
			if hint.Tooltip != nil {
				fmt.Fprintln(&printed, "tooltip:", hint.Tooltip)
			}
		}
	}
	return cmp.Or(printed.String(), "nothing")
}

func (b *buffer) codeLenses() []protocol.CodeLens {
	return ask[[]protocol.CodeLens](b.editor, protocol.MethodTextDocumentCodeLens, &protocol.CodeLensParams{TextDocument: b.id})
}

// lensOn waits until the lens on a line has settled.
func (b *buffer) lensOn(line uint32) (command protocol.Command) {
	b.await("a lens", func() bool {
		command = protocol.Command{Title: "nothing"}
		for _, lens := range b.codeLenses() {
			if lens.Range.Start.Line == line {
				command = ask[protocol.CodeLens](b.editor, protocol.MethodCodeLensResolve, &lens).Command
			}
		}
		return command.Title != "checking…"
	})
	return command
}

func markLens(m mark) string {
	command := m.lensOn(m.place.Start.Line)
	return strings.TrimSpace(command.Title + "\n" + command.Command)
}

func markLensClick(m mark) string {
	before := m.text
	m.execute(m.lensOn(m.place.Start.Line))
	return newLines(before, m.text) + m.lensOn(m.place.Start.Line).Title
}

// markRewrite performs an action twice, which must be as good as once, and prints the whole text.
func markRewrite(m mark) string {
	m.perform(m.place, m.args[0])
	once := m.text
	m.perform(m.place, m.args[len(m.args)-1])
	expect(m.t, "the text after a second run", m.text, once)
	return once
}

func TestPreviewsHoldStillWhileTyping(t *testing.T) {
	const below = "\nuser = $x fell«⇒ the rain fell»\nor(rain, snow) fell«⇒ rain fell»\nthe or(storm, snow)«⇒ the storm»\nother = interleave(rain, the)«⇒ the rain»\n"
	for _, name := range []string{"x = ", "x = the rain\n"} {
		first := name + "the or(rain, snow)"
		text := first + "\nuser = $x fell\nor(rain, snow) fell\nthe or(storm, snow)\nother = interleave(rain, the)\n"
		for _, swap := range []bool{false, true} {
			want := below
			if swap {
				text = strings.Replace(text, "\nuser = $x fell", "", 1) + "user = $x fell\n"
				want = strings.Replace(want, "\nuser = $x fell«⇒ the rain fell»", "", 1) + "user = $x fell«⇒ the rain fell»\n"
			}
			b := start(t, nil).open("a.widl", text)
			b.awaitPreview("«⇒ the rain»" + want)
			end := len(first)
			for _, key := range ` lock(or(eps -> 0.5, "x" -> 0.5))` {
				b.send(b.splice(end, end, string(key)))
				end++
				screen := b.proved(b.previewScreen)
				expectIn(t, "the line being typed", strings.ReplaceAll(screen, "(out of date) ", ""), b.text[:end]+"«⇒ the rain")
				expect(t, "the mark of a stale preview in\n"+screen, strings.Contains(screen, b.text[:end]+"«⇒ (out of date) "), strings.Count(b.text, "(") > strings.Count(b.text, ")"))
				expect(t, "the number of previews in\n"+screen, strings.Count(screen, "«"), 5)
				for line := range strings.Lines(want) {
					if !strings.HasPrefix(line, "user") {
						expectIn(t, "the screen", screen, line)
					}
				}
			}
		}
	}
}

func TestPreviewsFollowImportsAndTheModel(t *testing.T) {
	e := start(t, map[string]string{"lib.widl": "x = or(rain, snow)\n"})
	b := e.open("a.widl", "import \"lib.widl\"\ny = the $lib.x\nexpect $y best \"the rain\"\n")
	b.awaitPreview("«⇒ the rain»")
	expect(t, "the lens", b.lensOn(2).Title, "✓ holds")
	e.open("lib.widl", "x = or(storm, snow)\n")
	b.awaitPreview("«⇒ the storm»")
	expectIn(t, "the lens", b.lensOn(2).Title, "✗ Update")
	e.write("next", strings.Replace(string(must(os.ReadFile("testdata/small.arpa"))), "-0.5\tthe storm", "-9.5\tthe storm", 1))
	check(os.Rename(e.path("next"), e.path("small.arpa")))
	e.reportChange("small.arpa", protocol.FileChangeTypeChanged)
	b.awaitPreview("«⇒ the snow»")
}

const endlessSearch = "[[models]]\npath = 'small.arpa'\n[search]\nalgorithm = 'bfs'\ntimeout = '1h'\n"

func TestUnprovedPreviewIsMarkedAndNotPinned(t *testing.T) {
	e := start(t, map[string]string{"widl.toml": strings.Replace(endlessSearch, "1h", "50ms", 1)})
	b := e.open("a.widl", "hard = "+hopeless()+"\neasy = the or(rain, storm)\n")
	expectIn(t, "the screen", b.awaitPreview("«⇒ the rain»"), "w59)«⇒ (not proved) ")
	pin := commandAt("", commandPinBest, protocol.Location{URI: b.id.URI})
	err := e.call(protocol.MethodWorkspaceExecuteCommand, &protocol.ExecuteCommandParams{Command: pin.Command, Arguments: pin.Arguments}, nil)
	expectIn(t, "the error", fmt.Sprint(err), "did not prove")
}

func TestOnlyWhatIsVisibleIsSearched(t *testing.T) {
	b := start(t, nil).open("a.widl", "x = the or(rain, storm)\n\n\ny = the or(snow, storm)\n")
	b.await("a preview", func() bool {
		params := &protocol.InlayHintParams{TextDocument: b.id, Range: b.selection("x = the or(rain, storm)\n")}
		return len(ask[[]protocol.InlayHint](b.editor, protocol.MethodTextDocumentInlayHint, params)) == 1
	})
	// A broken declaration keeps its preview, if it ever had one.
	b.replaceAll(strings.ReplaceAll(b.text, ")", ""))
	expect(t, "the screen", b.previewScreen(), "x = the or(rain, storm«⇒ (out of date) the rain»\n\n\ny = the or(snow, storm\n")
	expect(t, "the number of lenses", len(b.codeLenses()), 1)
}

func TestLensTogglesTheListInPlaceOfThePreview(t *testing.T) {
	b := start(t, nil).open("untitled:Untitled-1", "thank or(you, zebra)")
	b.awaitPreview("«⇒ thank you»")
	b.execute(b.lensOn(0))
	expect(t, "previews beside the list", strings.Count(b.awaitPreview("«1. thank you"), previewMark), 0)
	b.execute(b.lensOn(0))
	b.awaitPreview("zebra)«⇒ thank you»")

	old := b.codeLenses()[0]
	b.replace("thank", "rain\nthank")
	expectIn(t, "the error", fmt.Sprint(b.call(protocol.MethodCodeLensResolve, &old, nil)), "has changed")
}

func TestPreviewsAndLensesWithNoRefresh(t *testing.T) {
	e := connect(t, nil)
	e.initialize("{}")
	b := e.open("a.widl", "x = the or(rain, storm)\nexpect $x best \"the storm\"")
	expectIn(t, "the first hints", strings.ReplaceAll(b.previewScreen(), "(not proved) ", ""), "«⇒ the rain»")
	expectIn(t, "the proved hints", b.proved(b.previewScreen), "«⇒ the rain»")
	lens := ask[protocol.CodeLens](e, protocol.MethodCodeLensResolve, &b.codeLenses()[1])
	expectIn(t, "the first lens", lens.Command.Title, `✗ "the storm"`)
}

func TestClientThatDrawsResultsItself(t *testing.T) {
	e := connect(t, nil)
	e.initializeWith(fullCapabilities, `{"previews": false, "lenses": false, "topHints": false}`)
	b := e.open("a.widl", "x = the or(rain, storm)\ny = or(a, b)\n")
	b.perform(b.cursor("x"), "Show")
	var lists []topList
	b.await("the list", func() bool {
		lists = ask[[]topList](e, methodTopLists, &topListsParams{b.id})
		return !lists[0].Pending
	})
	expect(t, "the range", b.under(lists[0].Range), "x = the or(rain, storm)")
	expect(t, "the status", lists[0].Status, "proved")
	expect(t, "the second line", lists[0].Lines[1].Label, "2. the storm (50%)")
	expect(t, "the screen", b.previewScreen(), b.text)
	expect(t, "the number of lenses", len(b.codeLenses()), 0)
}

func TestChangedResultsAreToldOnlyToClientsThatAsk(t *testing.T) {
	for _, asks := range []bool{true, false} {
		e := connect(t, nil)
		e.initialize(fmt.Sprintf(`{"experimental": {"widl": %t}, %s`, asks, fullCapabilities[1:]))
		b := e.open("a.widl", "x = the or(rain, storm)")
		b.perform(b.cursor("x"), "Show")
		b.awaitScreen(weather)
		if asks {
			e.awaitMessages(methodResultsChanged, 1)
		}
		expect(t, "whether the client was told", len(e.messages(methodResultsChanged)) > 0, asks)
	}
}

func TestExpectationsOfAClosedFile(t *testing.T) {
	const text = "x = the or(rain, storm)\nexpect $x best \"the rain\"\nexpect  $x rejects \"the rain\"\nexpect $y accepts \"a\"\n"
	for settings, want := range map[string]string{"[[models]]\npath = 'small.arpa'\n": "pass fail fail ", "[[models\n": "undecided fail fail "} {
		e := start(t, map[string]string{"a.widl": text, "widl.toml": settings})
		params := &expectationsParams{TextDocument: protocol.TextDocumentIdentifier{URI: e.uri("a.widl")}}
		listed := expectationItem{Range: protocol.Range{Start: at(2, 0), End: at(2, 29)}, Label: `$x rejects "the rain"`}
		got := ask[[]expectationItem](e, methodExpectations, params)[1]
		got.Revision = ""
		expect(t, "an item", got, listed)
		params.Run = true
		items, outcomes := ask[[]expectationItem](e, methodExpectations, params), ""
		for _, item := range items {
			outcomes += item.Outcome + " "
		}
		expect(t, "the outcomes", outcomes, want)
		expect(t, "a message", items[1].Message, "`$x` can produce this text")
	}
}

func TestAnnotationsKeepLineEndings(t *testing.T) {
	b := start(t, nil).open("a.widl", "# Weather.\r\nx = the or(rain, storm)")
	b.perform(b.cursor("x"), titleWriteTop)
	b.perform(b.cursor("x"), titlePinBest)
	b.replace("rain,", "snow,")
	b.perform(b.cursor("x"), titleWriteTop)
	b.perform(b.cursor("x"), titleUpdateBest)
	expect(t, "the text", b.text, "# Weather.\r\nx = the or(snow, storm)\r\n# ⇒ 1. the storm (100%)\r\n# ⇒ 2. the snow (2.5%)\r\n\r\nexpect $x best \"the storm\"")
}

// BenchmarkPreview times an edit of 25 words in 10,000 lines, from didChange to its proved preview under
// the embedded model, while a hopeless search runs. Some editors ask for a screen, and some for the file.
func BenchmarkPreview(b *testing.B) {
	const lines, edited = 10_000, "typed = the or(storm, rain, wind) interleave(lock(hit the coast), lock(on monday), or(late, early)) and " +
		"or(officials, police) or(said, reported) that or(many, most) roads were closed "
	for name, view := range map[string]protocol.Range{"screen": {Start: at(lines/2-50, 0), End: at(lines/2+50, 0)}, "file": {End: at(lines+2, 0)}} {
		b.Run(name, func(b *testing.B) {
			var text strings.Builder
			for i := range lines {
				if i == lines/2 {
					fmt.Fprintf(&text, "%sw\nhard = %s\n", edited, hopeless())
				}
				fmt.Fprintf(&text, "d%d = the or(rain -> 0.6, storm -> 0.4) interleave(fell, late) n%d\n", i, i)
			}
			file := start(b, map[string]string{"widl.toml": "[search]\ntimeout = '1h'\n"}).open("large.widl", text.String())
			file.execute(commandAt("", commandShowTop, protocol.Location{URI: file.id.URI, Range: file.cursor("hard")}))
			awaitEnding := func(ending string) {
				file.await(ending, func() bool {
					hints := ask[[]protocol.InlayHint](file.editor, protocol.MethodTextDocumentInlayHint, &protocol.InlayHintParams{TextDocument: file.id, Range: view})
					return slices.ContainsFunc(hints, func(hint protocol.InlayHint) bool {
						tooltip, _ := hint.Tooltip.(protocol.String)
						return strings.HasSuffix(string(tooltip), ending)
					})
				})
			}
			awaitEnding(" w")
			var times []time.Duration
			for word := "w"; b.Loop(); {
				began, place := time.Now(), protocol.Range{Start: at(lines/2, len(edited)), End: at(lines/2, len(edited+word))}
				word = fmt.Sprint("w", len(times))
				file.send(&protocol.TextDocumentContentChangePartial{Range: place, Text: word})
				awaitEnding(" " + word)
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}

// BenchmarkLenses times an edit in 10,000 lines that all have a lens, with the lenses of one screen.
func BenchmarkLenses(b *testing.B) {
	var text strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&text, "d%d = the or(rain, storm) n%d\nexpect $d%[1]d accepts \"the rain n%[1]d\"\n", i, i)
	}
	file := start(b, nil).open("large.widl", text.String())
	file.lensOn(9999)
	for b.Loop() {
		file.send(&protocol.TextDocumentContentChangePartial{Range: protocol.Range{Start: at(0, 8), End: at(0, 8)}, Text: "e"})
		for _, lens := range file.codeLenses()[4975:5025] {
			ask[protocol.CodeLens](file.editor, protocol.MethodCodeLensResolve, &lens)
		}
	}
}

func TestACoherenceModelsPreviewsShortenSentences(t *testing.T) {
	e := start(t, map[string]string{
		"widl.toml":     "[[models]]\npath = 'reports.model'\n",
		"reports.model": string(must(os.ReadFile("../internal/scoring/coherence/testdata/version1.model"))),
	})
	b := e.open("a.widl", `x = interleave("They found nothing.", "The crew searched the bay for an hour.", `+
		`"The lifeboat was launched on Monday. ## lifeboat/S", "The lifeboat was back on station by noon.")`+"\n")
	b.awaitPreview("«⇒ The lifeboat was launched… The crew searched… They found nothing. The lifeboat was back…»")
	expectIn(t, "the tooltip", fmt.Sprint(b.inlayHints()[0].Tooltip), "The crew searched the bay for an hour.")
	model := ask[statusResult](e, "widl/status", statusParams{b.id}).Models[0]
	expect(t, "the model", fmt.Sprint(orZero(model.Kind), " ", model.Order), "coherence <nil>")
}
