package parser

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/syntax/scanner"
)

const byteOrderMark = "\uFEFF"

// Position gives the line and column of a byte offset. Both count from 1, and columns count
// characters. A byte-order mark takes no column.
func (f *File) Position(offset int) (line, column int) {
	offset = clamp(offset, len(f.Text))
	line = f.LineAt(offset)
	before := f.Text[f.lineStarts()[line-1]:offset]
	if line == 1 {
		before = strings.TrimPrefix(before, byteOrderMark)
	}
	return line, utf8.RuneCountInString(before) + 1
}

// LineAt gives the line that holds a byte offset, counting from 1.
func (f *File) LineAt(offset int) int {
	index, atStart := slices.BinarySearch(f.lineStarts(), max(offset, 0))
	if atStart {
		return index + 1
	}
	return index
}

// Line gives the span of a line without its ending. Lines count from 1, and one past the last is the
// empty span at the end of the file.
func (f *File) Line(line int) Span {
	starts := f.lineStarts()
	if line > len(starts) {
		return Span{len(f.Text), len(f.Text)}
	}
	start := starts[max(line, 1)-1]
	end, _ := scanner.EndOfLine(f.Text, start)
	return Span{start, end}
}

// DeclarationAt gives the index of the declaration that holds or touches an offset.
func (f *File) DeclarationAt(offset int) (index int, found bool) {
	index = f.firstEndingAt(offset)
	return index, index < len(f.Declarations) && f.Declarations[index].Offset <= offset
}

func (f *File) firstEndingAt(offset int) int {
	return sort.Search(len(f.Declarations), func(i int) bool { return f.Declarations[i].Range().End >= offset })
}

// CommentsAbove gives the comment lines right above a declaration, which document it.
func (f *File) CommentsAbove(d Declaration) []Span {
	end := sort.Search(len(f.Comments), func(i int) bool { return f.Comments[i].Start >= d.Offset })
	start := end
	for line := f.LineAt(d.Offset) - 1; line > 0 && start > 0; line-- {
		span := f.Line(line)
		if span.Start+scanner.SkipSpace(f.Text[span.Start:span.End], 0) != f.Comments[start-1].Start {
			break
		}
		start--
	}
	return f.Comments[start:end]
}

func (f *File) lineStarts() []int {
	// A File that no parse made has nowhere to keep them.
	if f.lines == nil {
		return findLineStarts(f.Text)
	}
	return f.lines()
}

func findLineStarts(text string) []int {
	starts := make([]int, 1, strings.Count(text, "\n")+1)
	loneReturns := strings.Count(text, "\r") > strings.Count(text, "\r\n")
	for start := 0; ; {
		if !loneReturns {
			// Skipping to the line feed is several times as fast, and each keystroke comes here.
			start += max(strings.IndexByte(text[start:], '\n'), 0)
		}
		end, next := scanner.EndOfLine(text, start)
		if end == next {
			return starts
		}
		starts, start = append(starts, next), next
	}
}
