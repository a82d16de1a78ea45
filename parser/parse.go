// Package parser turns .widl text into a syntax tree.
//
// Parsing always gives a tree and a list of errors, and a broken declaration costs only itself.
// Trees are shared between versions of a file and must not be modified.
package parser

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// Limits past which text is refused.
const (
	MaxFileSize = 64 << 20  // bytes
	MaxNesting  = 1000      // brackets within brackets
	MaxAtoms    = 1_000_000 // in one expression, with its references expanded
)

// A File is a parsed text. The spans of its comments and errors count from the start of Text.
type File struct {
	Text         string
	Declarations []Declaration
	Comments     []Span
	Errors       []*Error

	chunks     map[string]*chunk
	lineStarts func() []int
}

// Parse parses a file.
func Parse(text string) *File { return Reparse(nil, text) }

// Reparse gives the same result as [Parse], but shares the statements that an earlier version of the
// file already holds, so that a keystroke costs one declaration. The earlier version may be nil.
func Reparse(earlier *File, text string) *File {
	file := &File{Text: text, lineStarts: sync.OnceValue(func() []int { return findLineStarts(text) })}
	if err := checkFile(text); err != nil {
		file.Errors = []*Error{err}
		return file
	}
	if earlier == nil {
		earlier = &File{}
	}
	file.chunks = make(map[string]*chunk, len(earlier.chunks))
	file.Declarations = make([]Declaration, 0, len(earlier.Declarations)+1)
	var reader chunkReader
	for span := range splitChunks(text) {
		source := text[span.Start:span.End]
		parsed := earlier.chunks[source]
		if parsed == nil {
			// The copy keeps a shared chunk from holding a whole old version of the file in memory.
			parsed = reader.read(strings.Clone(source), earlier.statementsNear(span, len(text)))
		}
		file.chunks[parsed.text] = parsed
		file.add(parsed, span.Start)
	}
	return file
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
