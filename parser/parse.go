// Package parser turns .widl text into a syntax tree.
//
// Parsing always gives a tree and a list of errors, and a broken declaration costs only itself.
// Trees are shared between versions of a file and must not be modified.
package parser

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// Limits past which text is refused.
const (
	MaxFileSize = 64 << 20  // bytes
	MaxNesting  = 1000      // brackets within brackets
	MaxAtoms    = 1_000_000 // in one declaration
)

// A File is a parsed text. The spans of its comments and errors count from the start of Text.
type File struct {
	Text         string
	Declarations []Declaration
	Comments     []Span
	Errors       []*Error

	chunks []placedChunk
	lines  func() []int
}

// Parse parses a file.
func Parse(text string) *File { return Reparse(nil, text) }

// Reparse gives the same result as [Parse], but shares the statements that an earlier version of the
// file already holds, so that a keystroke costs one declaration. The earlier version may be nil.
func Reparse(earlier *File, text string) *File {
	file := &File{Text: text, lines: sync.OnceValue(func() []int { return findLineStarts(text) })}
	if err := checkFile(text); err != nil {
		file.Errors = []*Error{err}
		return file
	}
	if earlier == nil {
		earlier = &File{}
	}
	file.chunks = make([]placedChunk, 0, len(earlier.chunks)+1)
	file.Declarations = make([]Declaration, 0, len(earlier.Declarations)+1)
	head, tail := earlier.untouchedChunks(text)
	start, end, growth := 0, len(text), len(text)-len(earlier.Text)
	if head > 0 {
		start = earlier.chunks[head].offset
	}
	if tail < len(earlier.chunks) {
		end = earlier.chunks[tail].offset + growth
	}
	touched := make(map[string]*chunk, tail-head)
	for _, c := range earlier.chunks[head:tail] {
		touched[c.text] = c.chunk
	}
	for _, c := range earlier.chunks[:head] {
		file.add(c.chunk, c.offset)
	}
	var reader chunkReader
	for span := range splitChunks(text[start:end]) {
		span = Span{start + span.Start, start + span.End}
		source := text[span.Start:span.End]
		parsed := touched[source]
		if parsed == nil {
			// The copy keeps a shared chunk from holding a whole old version of the file in memory.
			parsed = reader.read(strings.Clone(source), earlier.statementsNear(span, len(text)))
		}
		file.add(parsed, span.Start)
	}
	for _, c := range earlier.chunks[tail:] {
		file.add(c.chunk, c.offset+growth)
	}
	return file
}

type placedChunk struct {
	*chunk
	offset int
}

// untouchedChunks finds the chunks that the next version keeps: those before head, and those from tail on.
// It gives up one more on each side, since an edit can join a chunk to its neighbour.
func (f *File) untouchedChunks(text string) (head, tail int) {
	old, shorter := f.Text, min(len(f.Text), len(text))
	prefix := longestRun(shorter, func(from, to int) bool { return old[from:to] == text[from:to] })
	suffix := longestRun(shorter-prefix, func(from, to int) bool {
		return old[len(old)-to:len(old)-from] == text[len(text)-to:len(text)-from]
	})
	firstAfter := func(offset int) int {
		return sort.Search(len(f.chunks), func(i int) bool { return f.chunks[i].offset > offset })
	}
	return max(firstAfter(prefix)-2, 0), min(firstAfter(len(old)-suffix)+1, len(f.chunks))
}

// longestRun gives how many bytes in a row are equal, up to a limit. It compares in blocks, for speed.
func longestRun(limit int, equal func(from, to int) bool) (length int) {
	for _, step := range []int{1 << 10, 1} {
		for length+step <= limit && equal(length, length+step) {
			length += step
		}
	}
	return length
}

func checkFile(text string) *Error {
	if len(text) > MaxFileSize {
		return syntaxError(Span{}, "this file is larger than the limit of %d MB", MaxFileSize>>20).under(ruleLimit)
	}
	valid := utf8.ValidString(text)
	if valid && strings.IndexByte(text, 0) < 0 {
		return nil
	}
	at := 0
	for i, r := range text {
		// A replacement character that is really in the file is valid.
		if at = i; r == 0 && valid || r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			break
		}
	}
	if valid && !looksLikeUTF16(text) {
		return syntaxError(Span{at, at + 1}, "this is a NUL character, which text cannot hold; remove it").under(ruleEncoding)
	}
	return syntaxError(Span{at, at + 1}, "this file is not UTF-8; save it again with that encoding").under(ruleEncoding)
}

// looksLikeUTF16 knows text with no byte-order mark by the NULs that pad its letters, all on the same side.
func looksLikeUTF16(text string) bool {
	var nuls [2]int
	for i := range len(text) {
		if text[i] == 0 {
			nuls[i%2]++
		}
	}
	most := max(nuls[0], nuls[1])
	return most > 1 && most > len(text)/4
}

func (f *File) add(parsed *chunk, offset int) {
	f.chunks = append(f.chunks, placedChunk{parsed, offset})
	for _, comment := range parsed.comments {
		f.Comments = append(f.Comments, Span{offset + comment.Start, offset + comment.End})
	}
	for _, declaration := range parsed.declarations {
		declaration.Offset += offset
		f.Declarations = append(f.Declarations, declaration)
		if err := declaration.err; err != nil {
			f.Errors = append(f.Errors, &Error{declaration.Locate(err.Span), err.Rule, err.Message, declaration.LocateFix(err.Fix)})
		}
	}
}

// statementsNear gathers the sound statements that stood where a chunk of the next version now
// stands. It matters for long runs of unnamed declarations, which form a single chunk.
func (f *File) statementsNear(span Span, newSize int) map[string]*Statement {
	const worthwhile = 1 << 10
	if span.End-span.Start < worthwhile || len(f.Declarations) == 0 {
		return nil
	}
	statements := map[string]*Statement{}
	drift := min(max(len(f.Text)-newSize, 0), span.End-span.Start)
	for _, declaration := range f.Declarations[f.firstEndingAt(span.Start):] {
		if declaration.Offset > span.End+drift {
			break
		}
		if declaration.err == nil {
			statements[declaration.Text] = declaration.Statement
		}
	}
	return statements
}
