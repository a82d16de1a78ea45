package parser

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/syntax/scanner"
)

// A piece is a token as it will be printed, with the comments around it.
type piece struct {
	text string
	kind scanner.Kind
	// above are the comments on lines of their own before the piece, and after is the one that ends its line.
	above      []commentLine
	after      string
	afterBlank bool
	// glued keeps the piece on the line of the one before, so that a widl:ignore still covers its whole line.
	glued bool
	// tight says that no space comes before the piece, where its kind alone does not tell.
	tight bool
	// wraps marks the parenthesis of a form that holds one expression, and so is no list.
	wraps bool
	// keepsLine marks a term of a template that its writer put at the start of a line.
	keepsLine bool
	// isName keeps a word from being respelled as `eps` would be.
	isName bool
	// padding is the number of spaces that align the piece with those in other rows.
	padding int
}

type commentLine struct {
	text       string
	afterBlank bool
}

// A pieceReader turns a file's declarations into pieces, in order, and deals out the comments among them.
type pieceReader struct {
	text     string
	comments []Span
	notation Notation
	// at is the end of the last token or comment that was read.
	at     int
	parser statementParser
	pieces []piece
}

// read gives a sound declaration's pieces, which last until the next call, and how deep its brackets nest.
func (r *pieceReader) read(d Declaration) (pieces []piece, deepest int) {
	p := &r.parser
	tokens, _ := scan(d.Text, p.tokens[:0])
	p.reset(d.Text, tokens)
	_ = p.checkTokens() // it passed when the file was parsed
	p.classify()
	pieces = slices.Grow(r.pieces[:0], len(tokens))
	depth, lineStart := 0, 0
	isTemplate := slices.ContainsFunc(tokens, func(t token) bool { return t.kind == scanner.OpenSquare })
	for i, t := range tokens {
		span := d.Locate(t.Span)
		next := piece{text: p.source(i), kind: t.kind}
		if t.kind.Opens() && p.kind(p.keywordOf(i)) == scanner.Form {
			next.tight, next.wraps = true, t.kind == scanner.Open && p.holdsOneExpression(i)
		}
		next.isName = t.kind == scanner.Word && p.isNameInHead(i)
		if t.startsLine {
			next.keepsLine = isTemplate && next.beginsTerm() && (endsTerm(p.kind(i-1)) || p.kind(i-1) == scanner.Dot)
			next.above, lineStart = r.commentsBefore(span.Start), i
			next.afterBlank = r.blankBefore(span.Start)
		}
		r.at = span.End
		if i+1 == len(tokens) || tokens[i+1].startsLine {
			next.after = r.commentOnLine()
		}
		pieces = append(pieces, next)
		if strings.Contains(next.after, "widl:ignore") {
			for j := lineStart + 1; j <= i; j++ {
				pieces[j].glued = true
			}
		}
		if t.kind.Opens() {
			depth++
			deepest = max(deepest, depth)
		} else if t.kind.Closes() {
			depth--
		}
	}
	r.pieces = respell(pieces, r.notation)
	return r.pieces, deepest
}

func (p piece) beginsTerm() bool {
	return p.kind.IsAtom() || p.kind.IsOperator() || p.kind == scanner.Open && !p.tight || p.kind == scanner.Form || p.kind == tokenUse
}

// endsTerm tells, of the token before a term, whether it is the last of another.
func endsTerm(kind scanner.Kind) bool {
	return kind.IsAtom() || kind == scanner.Close || kind == scanner.CloseSquare
}

// isNameInHead reports whether a word is one that a `pick` binds, or that names a word form.
func (p *statementParser) isNameInHead(i int) bool {
	open := p.bracketAround(i)
	if p.kind(open-1) != scanner.Form || i-1 != open && p.kind(i-1) != scanner.Comma {
		return false
	}
	return p.formAt(open-1) != List
}

func (p *statementParser) holdsOneExpression(open int) bool {
	for i := open + 1; i < int(p.tokens[open].closer); i = p.endOfRun(i) {
		if p.kind(i) == scanner.Comma || p.kind(i) == tokenTrailingComma {
			return false
		}
	}
	return !slices.Contains([]FormKind{Case, List, Join}, p.formAt(p.keywordOf(open)))
}

func (r *pieceReader) commentsBefore(offset int) (lines []commentLine) {
	for len(r.comments) > 0 && r.comments[0].Start < offset {
		blank := r.blankBefore(r.comments[0].Start)
		lines = append(lines, commentLine{r.takeComment(), blank})
	}
	return lines
}

// commentOnLine takes the comment that ends the line of the last token, if there is one.
func (r *pieceReader) commentOnLine() string {
	if end, _ := scanner.EndOfLine(r.text, r.at); len(r.comments) > 0 && r.comments[0].Start < end {
		return r.takeComment()
	}
	return ""
}

func (r *pieceReader) takeComment() string {
	span := r.comments[0]
	r.comments, r.at = r.comments[1:], span.End
	return r.text[span.Start:span.End]
}

func (r *pieceReader) blankBefore(offset int) bool {
	gap := r.text[r.at:offset]
	_, second := scanner.EndOfLine(gap, 0)
	end, third := scanner.EndOfLine(gap, second)
	return third > end
}
