package refactor

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/widl-lang/widl/parser"
)

// Difference gives small edits, in source order, that turn one text into another. They leave an editor's
// cursors and marks in place, and split neither a character nor a CRLF.
func Difference(before, after string) (edits []parser.Edit) {
	old, revised := lineStarts(before), lineStarts(after)
	// The lines from first up to next differ, in each text.
	var first, next struct{ old, revised int }
	flush := func() {
		edits = appendGapEdits(edits, old[first.old], before[old[first.old]:old[next.old]], after[revised[first.revised]:revised[next.revised]])
	}
	const headerLines = 3
	unified := slices.Collect(strings.Lines(string(diff.Diff("", []byte(before), "", []byte(after)))))
	for _, line := range unified[min(headerLines, len(unified)):] {
		switch line[0] {
		case '-':
			next.old++
		case '+':
			next.revised++
		case ' ':
			flush()
			next.old, next.revised = next.old+1, next.revised+1
			first = next
		case '@':
			flush()
			var start int
			_, _ = fmt.Sscanf(line, "@@ -%d", &start)
			same := max(start-1, 0) - next.old
			next.old, next.revised = next.old+same, next.revised+same
			first = next
		}
	}
	flush()
	return edits
}

// lineStarts ends with the length of the text.
func lineStarts(text string) []int {
	starts := []int{0}
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return starts
}

// appendGapEdits edits only the gaps between tokens, and the case of letters, for as long as the rest agrees.
func appendGapEdits(edits []parser.Edit, offset int, old, revised string) []parser.Edit {
	const gap = " \t\r\n,"
	for {
		oldRest, revisedRest := strings.TrimLeft(old, gap), strings.TrimLeft(revised, gap)
		_, size := utf8.DecodeRuneInString(oldRest)
		if size == 0 || size > len(revisedRest) || !strings.EqualFold(oldRest[:size], revisedRest[:size]) {
			return appendNarrowed(edits, offset, old, revised)
		}
		oldRest, revisedRest = oldRest[size:], revisedRest[size:]
		edits = appendNarrowed(edits, offset, old[:len(old)-len(oldRest)], revised[:len(revised)-len(revisedRest)])
		offset, old, revised = offset+len(old)-len(oldRest), oldRest, revisedRest
	}
}

func appendNarrowed(edits []parser.Edit, offset int, old, revised string) []parser.Edit {
	if old == revised {
		return edits
	}
	splits := func(at int) bool {
		return at > 0 && at < len(old) && (!utf8.RuneStart(old[at]) || old[at-1:at+1] == "\r\n")
	}
	head, tail, most := 0, 0, min(len(old), len(revised))
	for head < most && old[head] == revised[head] {
		head++
	}
	for splits(head) {
		head--
	}
	for head+tail < most && old[len(old)-1-tail] == revised[len(revised)-1-tail] {
		tail++
	}
	for splits(len(old) - tail) {
		tail--
	}
	return append(edits, parser.Edit{Span: parser.Span{Start: offset + head, End: offset + len(old) - tail}, Text: revised[head : len(revised)-tail]})
}
