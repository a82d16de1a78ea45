package lsp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/system/hub"
	_ "github.com/widl-lang/widl/realize/neural"
)

const withSyntax = "[[models]]\npath = 'builtin'\n[[models]]\npath = 'builtin-syntax'\nweight = 1.25\n"

func TestTheSyntaxModelRefinesPreviews(t *testing.T) {
	e := start(t, map[string]string{"widl.toml": withSyntax + "[search]\ntimeout = '1h'\n"})
	b := e.open("a.widl", "x = the list of open invoices or(is, are) attached\ny = interleave(shipped, has, order, been, your, today)\n")
	b.awaitPreview("«⇒ the list of open invoices is attached»")
	b.replace("list", "lists")
	b.awaitPreview("«⇒ the lists of open invoices are attached»")
	b.await("a settled preview", func() bool {
		hints := b.inlayHints()
		return len(hints) == 2 && strings.Contains(fmt.Sprint(hints[1].Tooltip), "settled at p = 0.99")
	})
	expectIn(t, "the screen", b.previewScreen(), "«⇒ your order has been shipped today»")
	b.perform(b.cursor("y ="), titlePinBest)
	expectIn(t, "the text", b.text, `expect $y best "your order has been shipped today"`)
	expect(t, "the model's kind", orZero(ask[statusResult](e, "widl/status", statusParams{b.id}).Models[1].Kind), "syntax")
}

func TestADraftStandsWhileTheSyntaxModelWorks(t *testing.T) {
	e := start(t, map[string]string{"widl.toml": withSyntax + "[search]\ntimeout = '1h'\nconfidence = 1\n"})
	b := e.open("a.widl", "x = "+strings.Repeat("or(the, a, this, that) or(dog, cat, hen) and ", 12)+"me\n")
	b.awaitPreview("«⇒ ")
	expectIn(t, "the tooltip", fmt.Sprint(b.inlayHints()[0].Tooltip), draftNote)
}

func withNeural(tb testing.TB, path string) string {
	if !strings.HasPrefix(path, "hf:") {
		path, _ = filepath.Abs(path)
	} else if _, err := hub.Find(path); err != nil {
		tb.Skip(err)
	}
	return "[[models]]\npath = '" + path + "'\n"
}

const tinyNeural = "../testdata/neural/smol"

func TestANeuralModelRefinesPreviewsAndIsMarked(t *testing.T) {
	e := start(t, map[string]string{"widl.toml": withNeural(t, tinyNeural) + "[search]\ntimeout = '1h'\n"})
	b := e.open("a.widl", "x = your or(order, parcel) sat\n")
	b.awaitPreview("«✦ your order sat»")
	expectIn(t, "the tooltip", fmt.Sprint(b.inlayHints()[0].Tooltip), neuralNote)
	expect(t, "the model's kind", orZero(ask[statusResult](e, "widl/status", statusParams{b.id}).Models[0].Kind), "neural")
	b.perform(b.cursor("x ="), titlePinBest)
	expectIn(t, "the text", b.text, `expect $x best "your order sat"`)
}

func TestWhyNotFindsProseThatOnlyTheRefinedListHolds(t *testing.T) {
	// Each server starts with nothing searched. Prose drops one of the commas.
	fresh := func() mark {
		e := start(t, map[string]string{"widl.toml": withNeural(t, tinyNeural) + "[search]\ntimeout = '1h'\n"})
		return e.open("a.widl", `x[n?: null] = so "," if[$n]($n) "," interleave(the, cat, sat, on, mat, your)`).mark(0, `"‸x"`)
	}
	m := fresh()
	best := ask[realizationsResult](m.editor, "widl/realizations", m.inquiry()).Realizations[0]
	m = fresh()
	explained := ask[explainResult](m.editor, "widl/explain", m.inquiry(fmt.Sprintf(`"text":%q`, *best.Prose)))
	expect(t, "the text behind "+*best.Prose, explained.Text, best.Text)
}

func TestAModelThatIsNotFetchedSaysHowToGetIt(t *testing.T) {
	t.Setenv("HF_HUB_CACHE", t.TempDir())
	e := start(t, map[string]string{"widl.toml": "[[models]]\npath = 'hf:some/one'\n"})
	b := e.open("a.widl", "x = or(a, b)\n")
	b.await("the fault", func() bool {
		return strings.Contains(orZero(ask[statusResult](e, "widl/status", statusParams{b.id}).Message), "widl lm get some/one")
	})
}

// BenchmarkRefinedPreview times an edit of an expression of 15 words, from didChange to its first preview and to its refined one.
func BenchmarkRefinedPreview(b *testing.B) {
	b.Run("syntax", func(b *testing.B) { timePreviews(b, withSyntax) })
	b.Run("neural", func(b *testing.B) {
		timePreviews(b, withNeural(b, "hf:HuggingFaceTB/SmolLM2-135M")+"[[models]]\npath = 'builtin'\nweight = 0.3\n")
	})
}

func timePreviews(b *testing.B, settings string) {
	for name, source := range map[string]string{
		"choices": "the or(list, lists) of or(open, unpaid, new) invoices that you or(asked, ask) for or(has, have) been or(sent, mailed) or(to, for) or(your, the) ",
		"phrases": "or(your, the) or(order, parcel) or(has, have) been sent interleave(lock(to the office), lock(on monday), lock(by our team), again) ",
		"bag":     "interleave(the, list, of, open, invoices, that, you, asked, for, has, been, sent, to, your) ",
	} {
		b.Run(name, func(b *testing.B) {
			file := start(b, map[string]string{"widl.toml": settings}).open("a.widl", source+"w\n")
			file.awaitPreview("«⇒ ")
			var times []time.Duration
			var untilFirst time.Duration
			for word := "w"; b.Loop(); {
				began, place := time.Now(), protocol.Range{Start: at(0, len(source)), End: at(0, len(source+word))}
				word = fmt.Sprint("w", len(times))
				file.send(&protocol.TextDocumentContentChangePartial{Range: place, Text: word})
				file.await("a preview", func() bool { return strings.Contains(fmt.Sprint(file.inlayHints()), " "+word) })
				untilFirst += time.Since(began)
				file.await("a refined preview", func() bool {
					shown := fmt.Sprint(file.inlayHints())
					return strings.Contains(shown, " "+word) && !strings.Contains(shown, draftNote)
				})
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
			b.ReportMetric(untilFirst.Seconds()*1000/float64(len(times)), "first-ms")
		})
	}
}
