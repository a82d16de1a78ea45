package parser

import (
	"slices"

	"github.com/widl-lang/widl/internal/syntax/scanner"
)

// This file decides where lines break.

// declaration prints a declaration. Only brackets let one span lines, so a long sequence gets a pair.
func (p *printer) declaration(pieces []piece, mayParenthesize bool) {
	start, body := len(p.out), 0
	if pieces[0].kind == tokenName {
		body = slices.IndexFunc(pieces, func(next piece) bool { return next.kind == scanner.Equals }) + 1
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
		p.heading(len(pieces))
	} else {
		p.heading(body)
		if p.startsBelow(body) {
			p.startLine(body, indentStep)
		}
		p.sequence(body, len(pieces), 0, indentStep, false)
	}
	p.endLine()
}

// heading prints the pieces before end, of which only the inputs or an expectation's arguments can be broken.
func (p *printer) heading(end int) {
	open := slices.IndexFunc(p.pieces[:end], func(next piece) bool { return next.kind == scanner.OpenSquare })
	if open < 0 {
		p.write(0, end, 0)
		return
	}
	after, spare := p.closers[open]+1, len(" = (")
	if p.pieces[0].kind == tokenExpect {
		// The text cannot be broken, and short arguments are not worth breaking for it.
		if spare = 1 + p.width(after, end); p.width(0, after+1) <= lineWidth/2 {
			spare = 0
		}
	}
	p.write(0, open, 0)
	p.brackets(open, after, spare)
	p.write(after, end, 0)
}

// startsBelow reports whether a template's body is one term that is better placed under the inputs than beside them:
// there it needs no breaking, or here even its head does not fit.
func (p *printer) startsBelow(body int) bool {
	if body == 0 || p.pieces[1].kind != scanner.OpenSquare || p.pieces[body].kind == scanner.Open || p.breakBefore(body) {
		return false
	}
	head, end := p.term(body)
	if end < len(p.pieces) || p.fitsHere(body, end, 0) || p.column < len("] = ") {
		return false
	}
	return p.fitsFrom(indentStep, body, end, 0) || p.column+1+p.width(body, head) > lineWidth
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
		if p.breakBefore(i) {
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

// term gives the index past a term's head, and the index past the term. For an atom they are equal. The head ends at the
// first bracket, or for a form at the parenthesis, unless what comes before that is long enough to be broken.
func (p *printer) term(first int) (head, end int) {
	open, kind := first, p.pieces[first].kind
	if kind.IsOperator() || kind == scanner.Form || kind == tokenUse {
		open++
	}
	last := open
	for open > first && kind != tokenUse && p.pieces[last].kind != scanner.Open {
		last = p.closers[last] + 1
	}
	if kind == scanner.Form && p.fitsFrom(lineWidth/3, first, last+1, 0) {
		open = last
	} else if kind == scanner.Form && p.isShortHead(open) {
		open = p.closers[open] + 1
	}
	return open + 1, p.closers[last] + 1
}

// isShortHead reports whether square brackets hold only a word or a name, as those of if[$note] do.
func (p *printer) isShortHead(open int) bool {
	return p.pieces[open].kind == scanner.OpenSquare && p.closers[open] == open+2 && !p.breakBefore(open+1) && !p.breakBefore(open+2)
}

// brackets prints a term, and breaks each of its pairs of brackets that does not fit.
func (p *printer) brackets(first, end, spare int) {
	for i := first; i < end; i = p.closers[i] + 1 {
		if p.breakBefore(i) {
			p.startLine(i, p.indent)
		}
		last, room := p.closers[i], spare
		if last+1 < end {
			room = len("(")
		}
		switch {
		case last == i || p.fitsHere(i, last+1, room) || p.allGlued(i, last+1) || p.isShortHead(i) || last == i+1:
			p.write(i, last+1, p.indent+indentStep)
		case p.pieces[i+1].kind == tokenName && !p.breakBefore(i+1) && !p.breakBefore(last):
			p.write(i, last+1, p.indent)
		case p.pieces[i+1].kind == tokenName:
			p.block(i, func(indent int) { p.startLine(i+1, indent); p.write(i+1, last, indent) })
		case p.pieces[first].kind == scanner.Open || p.pieces[first].kind == scanner.Lock || p.pieces[i].wraps:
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
