package parser

import (
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/widl-lang/widl/internal/syntax/scanner"
)

const (
	lineWidth  = 100
	indentStep = 2
	// deepestIndent keeps the output's size linear in the input's, however deep the brackets nest.
	deepestIndent = 60
)

// A printer writes one declaration's pieces at a time. Ranges of pieces are half-open, and widths are in
// the columns of a terminal.
type printer struct {
	out        []byte
	lineEnding string

	pieces []piece
	// totals sums over the pieces before each index, so that any range is measured in constant time.
	totals  []total
	closers []int

	// indent is that of the current line. The line is fresh until a piece is written on it.
	indent, column int
	fresh          bool
	// comment waits for the end of the line.
	comment string
	// cramped notes that a sequence had to go on past the margin, for lack of brackets around it.
	cramped bool
}

type total struct{ width, breaks, loose int }

func (p *printer) load(pieces []piece) {
	p.pieces, p.totals, p.closers = pieces, append(p.totals[:0], total{}), p.closers[:0]
	var sum total
	var open []int
	for i := range pieces {
		next := &pieces[i]
		next.padding = 0
		sum.width += p.spaceBefore(i) + displayWidth(next.text)
		if p.breakBefore(i) || next.kind == tokenTrailingComma {
			sum.breaks++
		}
		if !next.glued {
			sum.loose++
		}
		p.totals, p.closers = append(p.totals, sum), append(p.closers, i)
		if next.kind.Opens() {
			open = append(open, i)
		} else if next.kind.Closes() {
			p.closers[open[len(open)-1]], open = i, open[:len(open)-1]
		}
	}
}

func displayWidth(text string) int {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return uniseg.StringWidth(text)
		}
	}
	return len(text)
}

func (p *printer) spaceBefore(i int) int {
	if i == 0 {
		return 0
	}
	previous, next := p.pieces[i-1].kind, p.pieces[i].kind
	if previous.Opens() || previous.IsOperator() || previous == scanner.CloseBrace && next == scanner.Open ||
		next.Closes() || next == scanner.Comma || next == tokenTrailingComma ||
		next == scanner.OpenSquare || next == scanner.Colon || p.pieces[i].tight {
		return 0
	}
	return 1
}

// breakBefore reports whether a piece must start a line, as one after a comment must.
func (p *printer) breakBefore(i int) bool {
	return p.pieces[i].keepsLine || len(p.pieces[i].above) > 0 || i > 0 && p.pieces[i-1].after != ""
}

// width is that of a range on one line.
func (p *printer) width(first, end int) int {
	return p.totals[end].width - p.totals[first].width - p.spaceBefore(first)
}

// fitsFrom reports whether a range can stand on one line from a column, with room to spare after it.
func (p *printer) fitsFrom(column, first, end, spare int) bool {
	return p.totals[end].breaks == p.totals[first+1].breaks && column+p.width(first, end)+spare <= lineWidth
}

func (p *printer) fitsHere(first, end, spare int) bool {
	if p.fresh {
		return p.fitsFrom(p.column, first, end, spare)
	}
	return p.fitsFrom(p.column+p.spaceBefore(first), first, end, spare)
}

func (p *printer) allGlued(first, end int) bool {
	return p.totals[end].loose == p.totals[first+1].loose
}

// write puts a range on the current line. Where a comment ends the line, it goes on at the given indent.
func (p *printer) write(first, end, indent int) {
	for i := first; i < end; i++ {
		if p.breakBefore(i) {
			p.startLine(i, indent)
		}
		next := &p.pieces[i]
		if !p.fresh {
			p.spaces(p.spaceBefore(i) + next.padding)
		}
		p.out = append(p.out, next.text...)
		p.column += p.width(i, i+1)
		p.comment, p.fresh = next.after, false
	}
}

// startLine begins a line for piece i, below its comments, unless it has one already or is glued.
func (p *printer) startLine(i, indent int) {
	next := &p.pieces[i]
	if p.fresh || next.glued && !p.breakBefore(i) {
		return
	}
	p.endLine()
	previous := p.pieces[i-1].kind
	p.beginLine(next, indent, !previous.Opens() && previous != scanner.Equals)
}

func (p *printer) beginLine(next *piece, indent int, blankAllowed bool) {
	commentIndent := indent
	if next.kind.Closes() {
		commentIndent += indentStep
	}
	p.writeComments(next.above, commentIndent, blankAllowed)
	if next.afterBlank && !next.kind.Closes() && (blankAllowed || len(next.above) > 0) {
		p.endLine()
	}
	p.indent, p.fresh = min(indent, deepestIndent), true
	p.spaces(p.indent)
}

func (p *printer) writeComments(lines []commentLine, indent int, blankAllowed bool) {
	for i, line := range lines {
		if line.afterBlank && (blankAllowed || i > 0) {
			p.endLine()
		}
		p.spaces(min(indent, deepestIndent))
		p.out = append(p.out, line.text...)
		p.endLine()
	}
}

func (p *printer) endLine() {
	if p.comment != "" {
		p.out = append(append(p.out, ' '), p.comment...)
	}
	p.out, p.comment, p.column = append(p.out, p.lineEnding...), "", 0
}

func (p *printer) spaces(count int) {
	for range count {
		p.out = append(p.out, ' ')
	}
	p.column += count
}
