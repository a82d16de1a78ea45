package parser

import (
	"encoding/json"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/text/display"
)

// This file turns the grammar's rules into the exported tree.

func present(t lexer.Token) bool { return t.Type != 0 }

func (p *statementParser) fail(err *Error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *statementParser) declaration(in part) Node {
	rule := in.Declaration
	whole := Span{0, len(p.text)}
	switch {
	case rule.Import != nil:
		path := p.indexOf(in, rule.Import.Path)
		node := &Import{Span: whole, Path: p.unquote(path), PathSpan: p.tokens[path].Span}
		if present(rule.Import.Alias) {
			node.Alias = p.name(p.tokens[p.indexOf(in, rule.Import.Alias)].Span)
		}
		return node
	case rule.Expect != nil:
		return p.expect(in, rule.Expect)
	case present(rule.Distribution) && present(rule.Inputs):
		p.fail(syntaxError(p.spanOf(1, p.body-2), "a distribution takes no inputs"))
		return nil
	case present(rule.Distribution):
		return p.distribution(p.indexOf(in, rule.Distribution))
	case present(rule.Inputs):
		p.inputs = p.compound(p.indexOf(in, rule.Inputs))
		for _, input := range p.inputs.Fields {
			p.bind(1, input.Name)
		}
	}
	return p.expression(in, rule.Expression.Terms)
}

func (p *statementParser) expect(in part, rule *expectRule) *Expect {
	target := p.indexOf(in, rule.Target)
	node := &Expect{
		Span:     Span{0, len(p.text)},
		Target:   p.reference(target),
		Verb:     p.source(p.indexOf(in, rule.Verb)),
		Sentence: p.quoted(p.indexOf(in, rule.Sentence)),
	}
	if present(rule.Arguments) {
		node.Use = p.use(target)
		node.Target = node.Use.Target
	}
	if node.Verb == "says" {
		node.Sentence.Text = norm.NFC.String(node.Sentence.Raw)
	}
	return node
}

func (p *statementParser) expression(in part, rules []*termRule) Node {
	if rule := rules[0]; len(rules) == 1 && !present(rule.Atoms) {
		return p.bracketed(in, rule)
	} else if first := p.indexOf(in, rule.Atoms); len(rules) == 1 && p.endOfRun(first) == first+1 {
		return p.atom(first)
	}
	terms := make([]Node, 0, len(rules)+1)
	for _, rule := range rules {
		if !present(rule.Atoms) {
			terms = append(terms, p.bracketed(in, rule))
			continue
		}
		first := p.indexOf(in, rule.Atoms)
		for i, end := first, p.endOfRun(first); i < end; i++ {
			if p.kind(i) != scanner.Dot {
				terms = append(terms, p.atom(i))
			}
		}
	}
	return &Sequence{Span{terms[0].Range().Start, terms[len(terms)-1].Range().End}, terms}
}

func (p *statementParser) atom(i int) Node {
	span, text := p.tokens[i].Span, p.source(i)
	switch {
	case p.kind(i) == scanner.Reference:
		if variable := p.variable(i); variable != nil {
			return variable
		}
		return p.reference(i)
	case p.kind(i) == scanner.Quoted:
		atom := p.quoted(i)
		if atom.Text == "" {
			p.fail(syntaxError(span, "these quotes hold no word; write `eps` for nothing").withSafeFix("Write `eps`", Edit{span, "eps"}))
		}
		return atom
	case text == "eps" || text == "ε":
		return &Epsilon{span}
	}
	return &Atom{Span: span, Text: norm.NFC.String(text)}
}

func (p *statementParser) quoted(i int) *Atom {
	raw := p.unquote(i)
	return &Atom{Span: p.tokens[i].Span, Text: Normalize(raw), Quoted: true, Raw: raw}
}

// Normalize puts a sentence in the form in which texts are compared: NFC, with single spaces between words.
func Normalize(text string) string {
	return norm.NFC.String(strings.Join(strings.FieldsFunc(text, scanner.IsSpace), " "))
}

func (p *statementParser) unquote(i int) string {
	source := p.source(i)
	if !strings.Contains(source, `\`) {
		return source[1 : len(source)-1]
	}
	var text string
	if json.Unmarshal([]byte(strings.ReplaceAll(source, "\t", `\t`)), &text) != nil {
		p.fail(syntaxError(p.tokens[i].Span, "this quoted text has a backslash that starts no escape; write `\\\\` for a backslash"))
	}
	return text
}

func (p *statementParser) reference(i int) *Reference {
	reference := &Reference{Span: p.tokens[i].Span}
	name := reference.Span
	if p.text[name.Start] == '$' {
		name.Start++
	}
	if dot := strings.IndexByte(p.text[name.Start:name.End], '.'); dot >= 0 {
		reference.Namespace = p.name(Span{name.Start, name.Start + dot})
		name.Start += dot + 1
	}
	if strings.Contains(p.text[name.Start:name.End], ".") {
		p.fail(syntaxError(reference.Namespace.Span, "%s is not an input, and no `each` or `pick` around it binds it, so it has no fields", display.Quote(reference.Namespace.Text)))
	}
	reference.Name = *p.name(name)
	return reference
}

func (p *statementParser) bracketed(in part, rule *termRule) Node {
	if present(rule.Use) {
		return p.use(p.indexOf(in, rule.Use))
	} else if present(rule.Form) {
		return p.form(in, rule)
	}
	open := p.indexOf(in, rule.Parentheses)
	last := int(p.tokens[open].closer)
	keyword, kind := rule.Operator, Interleave
	switch {
	case present(rule.Lock):
		keyword, kind = rule.Lock, Lock
	case !present(keyword):
		return &Group{p.spanOf(open, last), p.argument(p.parts[open+1]).Body}
	case scanner.Kind(keyword.Type) == scanner.Or:
		kind = Or
	}
	first := p.indexOf(in, keyword)
	node := &Operator{Span: p.spanOf(first, last), Kind: kind, Keyword: p.tokens[first].Span, Open: p.tokens[open].Start}
	if present(rule.Subscript) {
		node.Subscript = p.subscript(p.indexOf(in, rule.Subscript))
	}
	node.Arguments = buildItems(p, open, (*statementParser).argument)
	return node
}

// buildItems builds each part within a pair of brackets.
func buildItems[T any](p *statementParser, open int, build func(*statementParser, part) T) []T {
	count, last := 0, int(p.tokens[open].closer)
	for i := open; i < last; i = int(p.parts[i+1].end) {
		count++
	}
	items := make([]T, 0, count)
	for i := open; i < last; i = int(p.parts[i+1].end) {
		items = append(items, build(p, p.parts[i+1]))
	}
	return items
}

func (p *statementParser) argument(in part) Argument {
	if in.Choice == nil {
		body := p.expression(in, in.Expression.Terms)
		return Argument{Span: body.Range(), Body: body}
	}
	body := p.expression(in, in.Choice.Terms)
	argument := Argument{Span: body.Range(), Body: body}
	if weights := in.Choice.Weights; present(weights) {
		argument.Weights = p.numbers(p.indexOf(in, weights))
		argument.End = argument.Weights[len(argument.Weights)-1].End
	}
	return argument
}

func (p *statementParser) subscript(open int) Node {
	if in := p.parts[open+1]; present(in.Name) {
		return p.reference(p.indexOf(in, in.Name))
	}
	return p.distribution(open)
}

func (p *statementParser) distribution(open int) *Distribution {
	return &Distribution{Span: p.spanOf(open, int(p.tokens[open].closer)), Entries: buildItems(p, open, (*statementParser).entry)}
}

func (p *statementParser) entry(in part) *Entry {
	rule := in.Entry
	entry := &Entry{Weights: p.numbers(p.indexOf(in, rule.Weights))}
	key, function := rule.Indices, lexer.Token{}
	switch {
	case present(rule.Perms):
		entry.Kind, key, function = OtherPerms, rule.Perms, rule.PermFunction
	case present(rule.Shuffles):
		entry.Kind, key, function = Shuffles, rule.Shuffles, rule.ShuffleFunction
	}
	first := p.indexOf(in, key)
	for i := first; p.kind(i) != scanner.Arrow; i++ {
		entry.Key = p.spanOf(first, i)
		if entry.Kind == Listed {
			entry.Indices = append(entry.Indices, p.source(i))
		}
	}
	if present(function) {
		entry.Function = p.name(p.tokens[p.indexOf(in, function)].Span)
	}
	entry.Span = Span{entry.Key.Start, entry.Weights[len(entry.Weights)-1].End}
	return entry
}

func (p *statementParser) numbers(first int) []Number {
	numbers := make([]Number, p.endOfRun(first)-first)
	for i := range numbers {
		span, source := p.tokens[first+i].Span, p.source(first+i)
		value, complaint := numberValue(source)
		if complaint != "" {
			p.fail(syntaxError(span, "%s %s", display.Quote(source), complaint))
		}
		numbers[i] = Number{span, value}
	}
	return numbers
}
