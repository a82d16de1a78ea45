package parser

import "github.com/widl-lang/widl/internal/syntax/scanner"

// A row is an item of a list that is printed an item to a line. Its arrow is at end if it has none.
type row struct {
	first, arrow, end int
	fits              bool
}

func (p *printer) list(open, indent int) {
	rows, last := p.rows(open, indent), p.closers[open]
	p.alignWeights(rows)
	p.alignArrows(rows, indent)
	for _, r := range rows {
		p.startLine(r.first, indent)
		if r.fits || p.pieces[open].kind == scanner.OpenBrace {
			p.write(r.first, r.arrow, indent+indentStep)
		} else {
			value := r.first
			if p.pieces[value].kind == scanner.Key {
				value += 2
			}
			p.write(r.first, value, indent+indentStep)
			p.sequence(value, r.arrow, p.tailWidth(r), indent+indentStep, true)
		}
		p.write(r.arrow, r.end, indent+indentStep)
		if r.end < last {
			p.write(r.end, r.end+1, indent)
		} else if !p.pieces[last].glued {
			p.out = append(p.out, ',')
		}
	}
}

func (p *printer) rows(open, indent int) (rows []row) {
	for i, last := open+1, p.closers[open]; i < last; i++ {
		r := row{first: i, arrow: last}
		for ; i < last && p.pieces[i].kind != scanner.Comma && p.pieces[i].kind != tokenTrailingComma; i = p.closers[i] + 1 {
			if p.pieces[i].kind == scanner.Arrow {
				r.arrow = i
			}
		}
		r.arrow, r.end, r.fits = min(r.arrow, i), i, p.fitsFrom(indent, r.first, i, len(","))
		rows = append(rows, r)
	}
	return rows
}

// tailWidth is that of a row's arrow, weights and comma.
func (p *printer) tailWidth(r row) int {
	width := p.totals[r.end].width - p.totals[r.arrow].width + len(",")
	for i := r.arrow; i < r.end; i++ {
		width += p.pieces[i].padding
	}
	return width
}

// alignArrows lines up the arrows of the rows that take one line, as far as the margin allows.
func (p *printer) alignArrows(rows []row, indent int) {
	widest := 0
	for _, r := range rows {
		if r.fits && r.arrow < r.end {
			widest = max(widest, p.width(r.first, r.arrow))
		}
	}
	for _, r := range rows {
		if r.fits && r.arrow < r.end {
			p.pieces[r.arrow].padding = max(min(widest, lineWidth-indent-p.tailWidth(r))-p.width(r.first, r.arrow), 0)
		}
	}
}

// alignWeights lines up the columns where rows have several weights.
func (p *printer) alignWeights(rows []row) {
	var widest []int
	eachWeight := func(visit func(column, i int)) {
		for _, r := range rows {
			if !r.fits || r.arrow == r.end || p.pieces[r.arrow+1].kind != tokenNumber {
				continue
			}
			for i := r.arrow + 1; i+1 < r.end; i++ {
				visit(i-r.arrow-1, i)
			}
		}
	}
	eachWeight(func(column, i int) {
		if column == len(widest) {
			widest = append(widest, 0)
		}
		widest[column] = max(widest[column], p.width(i, i+1))
	})
	eachWeight(func(column, i int) { p.pieces[i+1].padding = widest[column] - p.width(i, i+1) })
}
