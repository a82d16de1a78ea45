package amr

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/text/records"
)

// mostTokens allows for about 1,500 concepts.
const mostTokens, deepest = 10_000, 100

var (
	tokenPattern = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\|[^|]*\||#.*|\d+[:/][\d:/]*\d|[:~]?[^\s()/:~"|]+|\S`)
	sentenceNote = regexp.MustCompile(`(?:^#+\s*|\s)::snt\s+(.*?)\s*(?:\s::\pL.*)?$`)
	escape       = regexp.MustCompile(`\\(.)`)
	likeVariable = regexp.MustCompile(`^([b-hj-z]|[a-z]{1,2}\d+)$`)
)

type token struct {
	text string
	line int
}

func (t token) isRole() bool { return len(t.text) > 1 && t.text[0] == ':' }

func (t token) isValue() bool {
	return !t.isRole() && !slices.Contains([]string{"", "(", ")", "/", ":", `"`, "|"}, t.text)
}

// A graphText is the tokens of one graph, which may be malformed.
type graphText struct {
	frontend.Origin
	tokens []token
	last   token
	depth  int
}

// graphTexts starts a graph at each bracket that follows no role, and that starts a line or follows a whole graph. So a missing or
// surplus bracket costs only its own graph.
func graphTexts(lines *records.Reader) iter.Seq[*graphText] {
	return func(yield func(*graphText) bool) {
		g, reference := &graphText{}, ""
		flush := func() bool {
			done := g
			g = &graphText{}
			return done.tokens == nil || yield(done)
		}
		for lines.Next() {
			// Old Macintosh files end lines in CR alone.
			for line := range strings.SplitSeq(lines.Line(), "\r") {
				if (line == "" || line[0] == '#') && g.depth <= 0 && !flush() {
					return
				}
				for i, text := range tokenPattern.FindAllString(line, -1) {
					if note := sentenceNote.FindStringSubmatch(text); note != nil && text[0] == '#' {
						reference = note[1]
					}
					if text[0] == '#' || text[0] == '~' {
						continue
					}
					if text == "(" && !g.last.isRole() && (i == 0 || g.depth <= 0 && g.last.text == ")") && !flush() {
						return
					}
					if g.tokens == nil {
						g.Line, g.Reference, reference = lines.Number, reference, ""
					}
					g.add(token{text, lines.Number})
				}
			}
		}
		flush()
	}
}

func (g *graphText) add(t token) {
	if g.last = t; len(g.tokens) <= mostTokens {
		g.tokens = append(g.tokens, t)
	}
	switch t.text {
	case "(":
		g.depth++
	case ")":
		g.depth--
	}
}

type graphParser struct {
	rest      []token
	lastLine  int
	nodes     []*node
	variables map[string]*node
	// symbols are the bare values, each of which may name a variable that comes later.
	symbols []symbol
}

type symbol struct {
	token
	edge *edge
}

func fault(line int, format string, args ...any) *records.Error {
	return &records.Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// parse gives all the nodes, with the root first.
func (g *graphText) parse() ([]*node, *records.Error) {
	if len(g.tokens) > mostTokens {
		return nil, fault(g.Line, "a graph may have at most %d symbols and brackets", mostTokens)
	}
	for _, t := range g.tokens {
		if !utf8.ValidString(t.text) || strings.Contains(t.text, "\x00") {
			return nil, fault(t.line, records.NotUTF8)
		}
	}
	p := graphParser{rest: g.tokens, lastLine: g.last.line, variables: map[string]*node{}}
	if first := p.next(); first.text != "(" {
		return nil, unexpected(first, `a graph in PENMAN notation, such as "(s / sleep-01 :ARG0 (c / cat))"`)
	} else if _, err := p.instance(first, 1); err != nil {
		return nil, err
	} else if len(p.rest) > 0 {
		return nil, fault(p.rest[0].line, `%.40q comes after the end of the graph; is there a ")" too many?`, p.rest[0].text)
	}
	for _, s := range p.symbols {
		if target := p.variables[s.text]; target != nil {
			s.edge.to, s.edge.isMention = target, true
		} else if likeVariable.MatchString(s.text) {
			return nil, fault(s.line, "the variable %s is not defined in this graph; put a text in quotes", s.text)
		}
	}
	return p.nodes, nil
}

func (p *graphParser) next() token {
	if len(p.rest) == 0 {
		return token{line: p.lastLine}
	}
	t := p.rest[0]
	p.rest = p.rest[1:]
	return t
}

func unexpected(t token, wanted string) *records.Error {
	switch t.text {
	case "":
		return fault(t.line, "expected %s, but the graph ends", wanted)
	case `"`, "|":
		return fault(t.line, "this %s is not closed on its line", t.text)
	}
	return fault(t.line, "expected %s, and found %.40q", wanted, t.text)
}

// instance reads what follows an opening bracket.
func (p *graphParser) instance(open token, depth int) (*node, *records.Error) {
	variable, slash, concept := p.next(), p.next(), p.next()
	switch {
	case depth > deepest:
		return nil, fault(open.line, "a graph may be nested at most %d deep", deepest)
	case !variable.isValue():
		return nil, unexpected(variable, "a variable")
	case slash.text != "/":
		return nil, unexpected(slash, `"/" and a concept`)
	case !concept.isValue():
		return nil, unexpected(concept, "a concept")
	case p.variables[variable.text] != nil:
		return nil, fault(variable.line, "the variable %.40s is defined twice", variable.text)
	}
	n := p.newNode(concept, false)
	p.variables[variable.text] = n
	for role := p.next(); role.text != ")"; role = p.next() {
		if role.text == "" {
			return nil, fault(open.line, `the "(" of %.40s is never closed`, variable.text)
		} else if !role.isRole() {
			return nil, unexpected(role, `a role such as :ARG0, or ")"`)
		}
		e := &edge{role: strings.ToLower(role.text[1:])}
		var err *records.Error
		switch value := p.next(); {
		case value.text == "(":
			e.to, err = p.instance(value, depth+1)
		case value.isValue():
			e.to, p.symbols = p.newNode(value, true), append(p.symbols, symbol{value, e})
		default:
			err = unexpected(value, fmt.Sprintf("a value for %.40s", role.text))
		}
		if n.edges = append(n.edges, e); err != nil {
			return nil, err
		}
	}
	return n, nil
}

func (p *graphParser) newNode(t token, isConstant bool) *node {
	n := &node{concept: conceptOf(t.text), isConstant: isConstant, isText: t.text[0] == '"'}
	if n.isText {
		n.concept = escape.ReplaceAllString(t.text[1:len(t.text)-1], "$1")
	}
	p.nodes = append(p.nodes, n)
	return n
}

func conceptOf(text string) string { return strings.ToLower(norm.NFC.String(strings.Trim(text, "|"))) }
