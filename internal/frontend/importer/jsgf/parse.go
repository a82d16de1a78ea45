package jsgf

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/importer"
)

var (
	tokenPattern = regexp.MustCompile(`(?s)#JSGF[^;]*;|//[^\n]*|/\*.*?\*/|<[^<>\s]+>|"(?:[^"\\]|\\.)*"|\{(?:[^}\\]|\\.)*\}|/[^/*\n]+/|[^\s;=|*+<>()\[\]{}"/]+|\S`)
	commentMarks = regexp.MustCompile(`(?m)\A/\*+|\*+/\z|\A//+|^[ \t]*\*+(?:[ \t]|$)`)
	escape       = regexp.MustCompile(`\\(.)`)
)

type token struct {
	importer.Place
	// comment has those on the lines before it, and those that follow it on its own.
	text, comment string
}

func (t token) inner() string { return t.text[1 : len(t.text)-1] }

func (t token) isIn(opening byte) bool { return len(t.text) > 1 && t.text[0] == opening }

// scan ends with an empty token.
func scan(path, text string) (tokens []token) {
	next, position := token{Place: importer.Place{File: path, Line: 1}}, 0
	for _, at := range tokenPattern.FindAllStringIndex(text, -1) {
		next.Line, position = next.Line+strings.Count(text[position:at[0]], "\n"), at[0]
		if next.text = text[at[0]:at[1]]; strings.HasPrefix(next.text, "//") || strings.HasPrefix(next.text, "/*") {
			owner := &next
			if last := len(tokens) - 1; last >= 0 && tokens[last].Line == next.Line {
				owner = &tokens[last]
			}
			owner.comment += strings.TrimSpace(commentMarks.ReplaceAllString(next.text, "")) + "\n"
		} else {
			tokens, next.comment = append(tokens, next), ""
		}
	}
	next.text = ""
	return append(tokens, next)
}

type parser struct {
	*reader
	*grammar
	tokens []token
	// comment gathers those of the rule that is being read.
	comment string
	nesting int
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) next() token {
	t := p.tokens[0]
	if p.comment += t.comment; len(p.tokens) > 1 {
		p.tokens = p.tokens[1:]
	}
	return t
}

func unexpected(t token, wanted string) error {
	if t.text == "" {
		return t.Errorf("expected %s, but the file ends", wanted)
	}
	return t.Errorf("expected %s, and found %.40q", wanted, t.text)
}

func (p *parser) expect(text string) error {
	if t := p.next(); t.text != text {
		return unexpected(t, strconv.Quote(text))
	}
	return nil
}

func (p *parser) file() (err error) {
	for p.peek().text != "" && err == nil {
		switch t := p.next(); {
		case strings.HasPrefix(t.text, "#JSGF"):
			if header := strings.Fields(strings.TrimSuffix(t.text, ";")); len(header) > 3 && p.Language == "" {
				p.Language = strings.ReplaceAll(header[3], "_", "-")
			}
		case t.text == "grammar":
			p.name = p.next().text
			err = p.expect(";")
		case t.text == "import" && p.peek().isIn('<'):
			p.imports = append(p.imports, p.next())
			err = p.expect(";")
		case t.text == "public":
			err = p.rule(p.next(), false)
		default:
			err = p.rule(t, true)
		}
	}
	return err
}

func (p *parser) rule(name token, isPrivate bool) error {
	if !name.isIn('<') {
		return unexpected(name, "a rule such as public <greeting> = hello | hi;")
	} else if p.rules[name.inner()] != nil {
		return name.Errorf("%s is defined twice", name.text)
	} else if err := p.expect("="); err != nil {
		return err
	}
	body, err := p.alternatives(";")
	_, file := split(p.name)
	r := &importer.Rule{Name: name.inner(), File: file, Comment: p.comment, IsPrivate: isPrivate, Body: body, At: name.Place}
	p.rules[r.Name], p.Rules, p.comment = r, append(p.Rules, r), ""
	return err
}

func (p *parser) alternatives(closing string) (*importer.Node, error) {
	const deepest = 200
	if p.nesting++; p.nesting > deepest {
		return nil, p.peek().Errorf("brackets may be nested at most %d deep", deepest)
	}
	defer func() { p.nesting-- }()
	var choices []*importer.Node
	var weights []float64
	for weighted := 0; ; p.next() {
		weight := 1.0
		if t := p.peek(); t.isIn('/') {
			var err error
			if weight, err = strconv.ParseFloat(strings.TrimRight(strings.TrimSpace(p.next().inner()), "fF"), 64); err != nil || !(weight >= 0 && weight < 1e100) {
				return nil, unexpected(t, "a weight such as /0.5/")
			}
			if weighted++; weight == 0 {
				p.Lose(t.Place, "a choice of weight 0 is left out")
			}
		}
		sequence, err := p.sequence()
		if choices, weights = append(choices, sequence), append(weights, weight); err != nil {
			return nil, err
		} else if p.peek().text == "|" {
			continue
		}
		if weighted > 0 && weighted < len(choices) {
			p.Lose(p.peek().Place, "only some choices have a weight, so the others get 1")
		}
		return importer.Weighted(choices, weights), p.expect(closing)
	}
}

func (p *parser) sequence() (*importer.Node, error) {
	var items []*importer.Node
	for t := p.peek(); t.text != "" && !strings.ContainsAny(t.text[:1], ";|)]"); t = p.peek() {
		switch last := len(items) - 1; {
		case last >= 0 && t.isIn('{'):
			p.Lose(p.next().Place, "a tag is left out")
		case last >= 0 && (t.text == "*" || t.text == "+"):
			p.Lose(p.next().Place, "a repetition is unrolled to at most %d times", p.depth)
			items[last] = importer.Repeated(items[last], strings.Count(t.text, "+"), p.depth)
		default:
			item, err := p.item()
			if err != nil {
				return nil, err
			}
			items = append(items, importer.Concat(importer.Literal(" "), item, importer.Literal(" ")))
		}
	}
	if items == nil {
		return nil, unexpected(p.peek(), "a word or a rule, or <NULL> for none")
	}
	return importer.Concat(items...), nil
}

func (p *parser) item() (*importer.Node, error) {
	switch t := p.next(); {
	case t.text == "(":
		return p.alternatives(")")
	case t.text == "[":
		inner, err := p.alternatives("]")
		return importer.Either(inner, importer.Literal("")), err
	case t.text == "<NULL>":
		return importer.Literal(""), nil
	case t.text == "<VOID>":
		return nil, nil
	case t.isIn('<') && p.peek().text == "=":
		return nil, t.Errorf(`the rule before %s has no ";" at its end`, t.text)
	case t.isIn('<'):
		p.uses = append(p.uses, use{t, importer.Use(nil)})
		return p.uses[len(p.uses)-1].node, nil
	case t.isIn('"'):
		return importer.Literal(escape.ReplaceAllString(t.inner(), "$1")), nil
	case strings.ContainsAny(t.text[:1], `=*+<>{}"/`):
		return nil, unexpected(t, "a word or a rule")
	default:
		return importer.Literal(t.text), nil
	}
}
