package lsp

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"
)

const (
	benchFiles, benchLines, benchImports = 1000, 10_000, 10
	// typedLine holds 25 words, one half typed. Each keystroke changes the first, so that no result is cached.
	typedLine  = benchLines / 2
	typedStart = "typed = w"
	typedRest  = " interleave(lock(the turkish governm), or(rebels fighting, attacked rebels), in iraq) or(said, told) the police " +
		"interleave(on monday, after the storm) or(and, but) $d9900 was late"
)

// A workbench is an editor with a large file open in a large workspace, on the embedded model.
type workbench struct {
	*buffer
	hopeless  *buffer
	restarted time.Time
	strokes   int
}

func newWorkbench(b *testing.B) *workbench {
	random, words := rand.New(rand.NewPCG(1, 2)), strings.Fields("rain storm city people police water house school market game day night road power")
	phrase := func() string {
		w := func() string { return words[random.IntN(len(words))] }
		return fmt.Sprintf("the %s or(%s -> 0.6, new %s -> 0.4) interleave(in %s, of %s)", w(), w(), w(), w(), w())
	}
	files := map[string]string{"widl.toml": ""}
	for i := range benchFiles - 2 {
		var text strings.Builder
		for j := range 50 {
			fmt.Fprintf(&text, "p%d = %s\n", j, phrase())
		}
		files[fmt.Sprintf("lib%d/f%d.widl", i/50, i)] = text.String()
	}
	lines := make([]string, benchLines)
	for i := range lines {
		switch {
		case i < benchImports:
			lines[i] = fmt.Sprintf(`import "lib0/f%d.widl"`, i)
		case i >= benchLines-100:
			lines[i] = fmt.Sprintf("d%d = or(today, tonight)", i)
		default:
			lines[i] = fmt.Sprintf("d%d = %s $f%d.p%d $d%d", i, phrase(), i%benchImports, i%50, benchLines-1-i%100)
		}
	}
	lines[typedLine] = typedStart + "000000" + typedRest
	files["large.widl"] = strings.Join(lines, "\n")
	files["hopeless.widl"] = "x = interleave(" + strings.Join(words, ", ") + ", a, an, the, of, in, on, to, for, with, was, is, has, and, but, by, at)"
	e := start(b, files)
	w := &workbench{buffer: e.open("large.widl", files["large.widl"]), hopeless: e.open("hopeless.widl", files["hopeless.widl"])}
	expect(b, "symbols", len(ask[[]protocol.SymbolInformation](e, protocol.MethodWorkspaceSymbol, &protocol.WorkspaceSymbolParams{Query: "typed"})), 1)
	w.preview()
	for _, d := range w.diagnostics() {
		if d.Severity == protocol.DiagnosticSeverityError {
			b.Fatalf("the large file has an error: %v", d.Message)
		}
	}
	return w
}

// stroke types, and gives the word that the line now starts with. It drops what the editor has kept.
func (w *workbench) stroke() string {
	w.mutex.Lock()
	w.received = nil
	w.mutex.Unlock()
	w.strokes++
	digits := fmt.Sprintf("%06d", w.strokes)
	place := protocol.Range{Start: at(typedLine, len(typedStart)), End: at(typedLine, len(typedStart)+len(digits))}
	w.send(&protocol.TextDocumentContentChangePartial{Range: place, Text: digits})
	return "w" + digits
}

func (w *workbench) check() {
	w.stroke()
	w.diagnostics()
}

// preview asks for a screenful of hints after a keystroke, and again at each refresh.
func (w *workbench) preview() {
	word, seen := w.stroke(), -1
	params := &protocol.InlayHintParams{TextDocument: w.id, Range: protocol.Range{Start: at(typedLine-25, 0), End: at(typedLine+25, 0)}}
	w.await("a preview of "+word, func() bool {
		refreshes := len(w.messages(protocol.MethodWorkspaceInlayHintRefresh))
		if refreshes == seen {
			return false
		}
		seen = refreshes
		return strings.Contains(string(ask[protocol.LSPAny](w.editor, protocol.MethodTextDocumentInlayHint, params)), word)
	})
}

// askAt makes a request with the cursor at the end of some text of the typed line. It must find something.
func (w *workbench) askAt(method, text, want string) {
	column := len(typedStart+"000000") + strings.Index(typedRest, text) + len(text)
	if got := string(ask[protocol.LSPAny](w.editor, method, w.positionParams(at(typedLine, column)))); !strings.Contains(got, want) {
		w.t.Fatalf("%s lacks %q: %s", method, want, got)
	}
}

// keepSearching starts the hopeless search afresh well before its time limit.
func (w *workbench) keepSearching() {
	if w.restarted.IsZero() {
		w.hopeless.perform(w.hopeless.cursor("x"), "Show top")
	}
	if time.Since(w.restarted) > time.Second {
		w.hopeless.replace("interleave(", fmt.Sprintf("w%d interleave(", w.strokes))
		w.hopeless.screen()
		w.restarted = time.Now()
	}
}

// keepChecking outdates 500 closed files, and waits until their check is under way.
func (w *workbench) keepChecking() {
	for folder := 1; folder <= 10; folder++ {
		w.write(fmt.Sprintf("lib%d/widl.toml", folder), fmt.Sprint("# ", w.strokes))
	}
	w.reportChange("lib1/widl.toml", protocol.FileChangeTypeChanged)
	time.Sleep(450 * time.Millisecond)
}

// BenchmarkLatency times what a typist waits for, from the editor's message to the server's. Hover and
// completion each follow a keystroke's diagnostics, and completion-at-once follows the keystroke itself.
func BenchmarkLatency(b *testing.B) {
	idle, typed := func(*workbench) {}, (*workbench).check
	completeName := func(w *workbench) { w.askAt(protocol.MethodTextDocumentCompletion, "$d9900", "d9900") }
	for _, c := range []struct {
		name          string
		before, timed func(*workbench)
	}{
		{"diagnostics", idle, typed},
		{"hover", typed, func(w *workbench) { w.askAt(protocol.MethodTextDocumentHover, "interl", "derivations") }},
		{"completion-of-words", typed, func(w *workbench) { w.askAt(protocol.MethodTextDocumentCompletion, "governm", "government") }},
		{"completion-of-names", typed, completeName},
		{"completion-at-once", func(w *workbench) { w.stroke() }, completeName},
		{"preview", idle, (*workbench).preview},
	} {
		for _, load := range []string{"quiet", "searching", "checking"} {
			b.Run(c.name+"/"+load, func(b *testing.B) {
				w := newWorkbench(b)
				var times []time.Duration
				for b.Loop() {
					switch load {
					case "searching":
						w.keepSearching()
					case "checking":
						w.keepChecking()
					}
					c.before(w)
					began := time.Now()
					c.timed(w)
					times = append(times, time.Since(began))
				}
				slices.Sort(times)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
				b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
			})
		}
	}
}

// BenchmarkMemory makes 10,000 edits, with a preview of every tenth and a hopeless search through the
// middle fifth. Its figures include the editor's share, and the peak is that of the process, so run it alone.
func BenchmarkMemory(b *testing.B) {
	const edits = 10_000
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	for b.Loop() {
		w := newWorkbench(b)
		for i := 1; i <= edits; i++ {
			if i > edits*2/5 && i < edits*3/5 {
				w.keepSearching()
			}
			if i%10 == 0 {
				w.preview()
				w.diagnostics()
			} else {
				w.check()
			}
			if i == edits/10 || i == edits*2/5 || i == edits {
				b.ReportMetric(live(), fmt.Sprintf("live-MB-after-%d", i))
			}
		}
	}
	// Only Linux has this file.
	status, _ := os.ReadFile("/proc/self/status")
	if peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status); peak != nil {
		b.ReportMetric(float64(must(strconv.Atoi(string(peak[1]))))*1024/1e6, "peak-MB")
	}
}
