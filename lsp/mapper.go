package lsp

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/parser"
)

// A mapper converts between byte offsets and the protocol's positions; nothing else does. Whatever lies
// outside the text or inside a character is clamped. It is not safe for concurrent use.
type mapper struct {
	text string
	utf8 bool
	// first is where the first line starts.
	first int
	// lineStarts is nil until it is needed.
	lineStarts []int
	// The last position found spares a long line from being counted again for each place in it.
	lastOffset   int
	lastPosition protocol.Position
}

func (c *client) mapper(text string) *mapper { return &mapper{text: text, utf8: c.utf8} }

// diskMapper is for a file that is not open. Editors drop a byte-order mark on opening one.
func (c *client) diskMapper(text string) *mapper {
	m := c.mapper(text)
	m.first = len(text) - len(strings.TrimPrefix(text, "\uFEFF"))
	m.lastOffset = m.first
	return m
}

func (m *mapper) starts() []int {
	if m.lineStarts != nil {
		return m.lineStarts
	}
	m.lineStarts = append(make([]int, 0, strings.Count(m.text, "\n")+1), m.first)
	hasReturns := strings.Contains(m.text, "\r")
	for start := m.first; ; {
		var length int
		if hasReturns {
			length = strings.IndexAny(m.text[start:], "\r\n")
		} else {
			length = strings.IndexByte(m.text[start:], '\n')
		}
		if length < 0 {
			return m.lineStarts
		}
		if start += length + 1; strings.HasPrefix(m.text[start-1:], "\r\n") {
			start++
		}
		m.lineStarts = append(m.lineStarts, start)
	}
}

// line gives the span of a line that exists, without its ending.
func (m *mapper) line(index int) parser.Span {
	starts := m.starts()
	if index == len(starts)-1 {
		return parser.Span{Start: starts[index], End: len(m.text)}
	}
	content := strings.TrimRight(m.text[starts[index]:starts[index+1]], "\r\n")
	return parser.Span{Start: starts[index], End: starts[index] + len(content)}
}

func (m *mapper) offset(position protocol.Position) int {
	if uint64(position.Line) >= uint64(len(m.starts())) {
		return len(m.text)
	}
	line := m.line(int(position.Line))
	offset, column := line.Start, uint32(0)
	for offset < line.End {
		size, width := m.measure(offset)
		if column += width; column > position.Character {
			break
		}
		offset += size
	}
	return offset
}

func (m *mapper) position(offset int) protocol.Position {
	index, atStart := slices.BinarySearch(m.starts(), max(offset, m.first))
	if !atStart {
		index--
	}
	line := m.line(index)
	offset = min(offset, line.End)
	at, position := line.Start, protocol.Position{Line: uint32(index)}
	if m.lastPosition.Line == position.Line && m.lastOffset <= offset {
		at, position = m.lastOffset, m.lastPosition
	}
	for at < offset {
		size, width := m.measure(at)
		if at+size > offset {
			break
		}
		at, position.Character = at+size, position.Character+width
	}
	m.lastOffset, m.lastPosition = at, position
	return position
}

// measure gives the bytes and the columns that the character at an offset takes.
func (m *mapper) measure(offset int) (size int, width uint32) {
	r, size := utf8.DecodeRuneInString(m.text[offset:])
	if m.utf8 {
		return size, uint32(size)
	}
	return size, uint32(utf16.RuneLen(r))
}

func (m *mapper) spanOf(r protocol.Range) parser.Span {
	start, end := m.offset(r.Start), m.offset(r.End)
	return parser.Span{Start: min(start, end), End: max(start, end)}
}

func (m *mapper) rangeOf(span parser.Span) protocol.Range {
	start := m.position(span.Start)
	// Spans come in order of their starts, so the next one is counted from here.
	startOffset := m.lastOffset
	end := m.position(span.End)
	m.lastOffset, m.lastPosition = startOffset, start
	return protocol.Range{Start: start, End: end}
}
