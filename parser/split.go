package parser

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/syntax/scanner"
)

// A chunk is the text from one line that begins a definition to the next. No such line occurs inside an
// expression, so no error reaches across chunks and each parses by itself.
type chunk struct {
	text         string
	declarations []Declaration
	comments     []Span
}

func splitChunks(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		start := 0
		for at := 0; at < len(text); {
			end, next := scanner.EndOfLine(text, at)
			if at > start && beginsDefinition(text[at:end]) {
				if !yield(Span{start, at}) {
					return
				}
				start = at
			}
			at = next
		}
		yield(Span{start, len(text)})
	}
}

func beginsDefinition(line string) bool {
	start := scanner.SkipSpace(line, 0)
	size := scanner.NameLength(line[start:])
	after := scanner.SkipSpace(line, start+size)
	if size == 0 || after == len(line) {
		return false
	}
	if line[start+size] != '[' {
		return line[after] == '='
	}
	// Inputs may go on below. Indented, such a line is more likely a use that lacks its `$`.
	indented := strings.TrimLeft(line[:start], byteOrderMark) != ""
	return assignsAfterSquares(line) || !indented && scanner.FormNamed(line[start:after]) < 0 && firstInput.MatchString(line[after+1:])
}

// assignsAfterSquares looks for "] =" before any parenthesis, which no inputs hold.
func assignsAfterSquares(line string) bool {
	previous := scanner.None
	for t := range scanner.Tokens(line, 0) {
		if t.Kind == scanner.Equals || t.Kind == scanner.Open {
			return t.Kind == scanner.Equals && previous == scanner.CloseSquare
		}
		previous = t.Kind
	}
	return false
}

var firstInput = regexp.MustCompile(`^\s*(?:$|#|[^\s\[\]:]+\s*:)`)

// A chunkReader keeps its buffers from one chunk to the next.
type chunkReader struct {
	tokens []token
	open   []int
	parser statementParser
}

func (r *chunkReader) read(text string, known map[string]*Statement) *chunk {
	parsed := &chunk{text: text}
	r.tokens, parsed.comments = scan(text, r.tokens[:0])
	r.markUnmatched()
	afterUnclosed := false
	for rest := r.tokens; len(rest) > 0; {
		count := declarationLength(text, rest)
		tokens := rest[:count]
		start, end := tokens[0].Start, tokens[count-1].End
		statement := known[text[start:end]]
		switch {
		case statement != nil:
		case afterUnclosed:
			// The scanner took this text to lie within the open bracket.
			alone, _ := scan(text[start:end], nil)
			statement = r.parser.statement(text[start:end], alone)
		default:
			for i := range tokens {
				tokens[i].Start -= start
				tokens[i].End -= start
			}
			statement = r.parser.statement(text[start:end], tokens)
		}
		parsed.declarations = append(parsed.declarations, Declaration{start, statement})
		afterUnclosed = afterUnclosed || slices.ContainsFunc(tokens, func(t token) bool { return t.unmatched && t.kind.Opens() })
		rest = rest[count:]
	}
	return parsed
}

// markUnmatched pairs brackets whatever their shape; a mismatch is the statement's error to report.
func (r *chunkReader) markUnmatched() {
	r.open = r.open[:0]
	for i := range r.tokens {
		switch t := &r.tokens[i]; {
		case t.kind.Opens():
			r.open = append(r.open, i)
		case t.kind.Closes() && len(r.open) > 0:
			r.open = r.open[:len(r.open)-1]
		case t.kind.Closes():
			t.unmatched = true
		}
	}
	for _, i := range r.open {
		r.tokens[i].unmatched = true
	}
}

// declarationLength counts the tokens of the first declaration.
func declarationLength(text string, tokens []token) int {
	depth, unclosed := 0, false
	for i, t := range tokens {
		if i > 0 && t.startsLine && depth == 0 && tokens[i-1].kind != scanner.Equals {
			if !unclosed || looksLikeNewDeclaration(text, tokens[i-1], tokens[i:]) {
				return i
			}
		}
		switch {
		case t.unmatched:
			unclosed = unclosed || t.kind.Opens()
		case t.kind.Opens():
			depth++
		case t.kind.Closes():
			depth--
		}
	}
	return len(tokens)
}

// looksLikeNewDeclaration guesses, from the layout, where a bracket that is never closed should have been.
func looksLikeNewDeclaration(text string, previous token, line []token) bool {
	if leadingKeyword(text, line) != scanner.Word {
		return true
	}
	before := text[line[0].Start-1]
	indented := before != '\n' && before != '\r'
	return !indented && previous.kind != scanner.Comma && !previous.kind.Opens()
}

// leadingKeyword gives tokenImport or tokenExpect if the tokens begin such a line, or else scanner.Word.
func leadingKeyword(text string, tokens []token) scanner.Kind {
	if len(tokens) > 1 {
		switch word, next := text[tokens[0].Start:tokens[0].End], tokens[1].kind; {
		case word == "import" && next == scanner.Quoted:
			return tokenImport
		case word == "expect" && next == scanner.Reference:
			return tokenExpect
		}
	}
	return scanner.Word
}
