package parser

import (
	"slices"

	"github.com/widl-lang/widl/internal/syntax/scanner"
)

// This file decides where lines break.

// declaration prints a declaration. Only brackets let one span lines, so a long sequence gets a pair.
func (p *printer) declaration(pieces []piece, mayParenthesize bool) {
	start, body := len(p.out), 0
	if len(pieces) > 2 && pieces[1].kind == scanner.Equals {
		body = 2
	}
	p.tryDeclaration(pieces, body)
	if !p.cramped || !mayParenthesize || pieces[body].glued || pieces[body+1].glued && pieces[body+1].kind != scanner.Dot {
		return
	}
	first := &pieces[body]
	open := piece{text: "(", kind: scanner.Open, above: first.above, afterBlank: first.afterBlank}
	first.above, first.afterBlank = nil, false
	p.out = p.out[:start]
	p.tryDeclaration(append(slices.Insert(pieces, body, open), piece{text: ")", kind: scanner.Close}), body)
}

func (p *printer) tryDeclaration(pieces []piece, body int) {
	p.load(pieces)
	p.cramped = false
	p.beginLine(&pieces[0], 0, len(p.out) > 0)
	if kind := pieces[0].kind; kind == tokenImport || kind == tokenExpect {
		p.write(0, len(pieces), 0)
	} else {
		p.write(0, body, 0)
		p.sequence(body, len(pieces), 0, indentStep, false)
	}
	p.endLine()
}

// sequence fills lines with terms, and leaves room to spare after the last. A term that would fit on a
// line of its own is moved there rather than broken.
func (p *printer) sequence(first, end, spare, indent int, mayWrap bool) {
	indent = min(indent, deepestIndent)
	for i := first; i < end; {
		head, termEnd := p.term(i)
		next, room := termEnd, 0
		if next == end {
			room = spare
		} else if p.pieces[next].kind == scanner.Dot {
			next, room = next+1, p.width(next, next+1)+1
		}
		if p.commentBefore(i) {
			p.startLine(i, indent)
		} else if i > first && !p.pieces[i].glued && !p.fitsHere(i, termEnd, room) {
			if head == termEnd || p.fitsFrom(indent, i, termEnd, room) || p.column+1+p.width(i, head) > lineWidth {
				if p.cramped = p.cramped || !mayWrap; mayWrap {
					p.startLine(i, indent)
				}
			}
		}
		p.brackets(i, termEnd, room)
		p.write(termEnd, next, indent)
		i = next
	}
}

// term gives the index past a term's first bracket, and the index past the term. For an atom they are equal.
func (p *printer) term(first int) (head, end int) {
	open := first
	if p.pieces[open].kind.IsOperator() {
		open++
	}
	end = p.closers[open] + 1
	if open > first && p.pieces[open].kind == scanner.OpenBrace {
		end = p.closers[end] + 1
	}
	return open + 1, end
}

// brackets prints a term, and breaks each of its pairs of brackets that does not fit.
func (p *printer) brackets(first, end, spare int) {
	for i := first; i < end; i = p.closers[i] + 1 {
		if p.commentBefore(i) {
			p.startLine(i, p.indent)
		}
		last, room := p.closers[i], spare
		if last+1 < end {
			room = len("(")
		}
		switch {
		case last == i || p.fitsHere(i, last+1, room) || p.allGlued(i, last+1):
			p.write(i, last+1, p.indent+indentStep)
		case p.pieces[i+1].kind == tokenName && !p.commentBefore(i+1) && !p.commentBefore(last):
			p.write(i, last+1, p.indent)
		case p.pieces[i+1].kind == tokenName:
			p.block(i, func(indent int) { p.startLine(i+1, indent); p.write(i+1, last, indent) })
		case p.pieces[first].kind == scanner.Open || p.pieces[first].kind == scanner.Lock:
			p.block(i, func(indent int) { p.startLine(i+1, indent); p.sequence(i+1, last, 0, indent, true) })
		default:
			p.block(i, func(indent int) { p.list(i, indent) })
		}
	}
}

// block prints a pair of brackets with what they hold indented between them.
func (p *printer) block(open int, contents func(indent int)) {
	outer, last := p.indent, p.closers[open]
	p.write(open, open+1, outer)
	contents(min(outer+indentStep, deepestIndent))
	p.startLine(last, outer)
	p.write(last, last+1, outer)
}
