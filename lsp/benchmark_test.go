package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"
)

// BenchmarkKeystroke times an edit in the middle of 10,000 lines, from didChange to its diagnostics.
func BenchmarkKeystroke(b *testing.B) {
	const lines = 10_000
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "d%d = the or(rain -> 0.6, storm -> 0.4) interleave(fell, late) $d%d\n", i, lines+i%100)
	}
	for i := range 100 {
		fmt.Fprintf(&text, "d%d = or(today, tonight)\n", lines+i)
	}
	file := start(b, nil).open("large.widl", text.String())
	file.diagnostics()
	place := at(lines/2, len("d5000 = the"))
	var times []time.Duration
	for b.Loop() {
		began := time.Now()
		file.send(&protocol.TextDocumentContentChangePartial{Range: protocol.Range{Start: place, End: place}, Text: "e"})
		file.diagnostics()
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}
