package parser

import (
	"encoding/json"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
	"golang.org/x/text/unicode/norm"
)

// This file turns the grammar's rules into the exported tree.

func present(t lexer.Token) bool { return t.Type != 0 }

func (p *statementParser) fail(err *Error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *statementParser) declaration(rule *declarationRule) Node {
	whole := Span{0, len(p.text)}
	switch {
	case rule.Import != nil:
		path := p.indexOf(rule.Import.Path)
		node := &Import{Span: whole, Path: p.unquote(path), PathSpan: p.tokens[path].Span}
		if present(rule.Import.Alias) {
			node.Alias = p.name(p.tokens[p.indexOf(rule.Import.Alias)].Span)
		}
		return node
	case rule.Expect != nil:
		return &Expect{
			Span:     whole,
			Target:   p.reference(p.indexOf(rule.Expect.Target)),
			Verb:     p.source(p.indexOf(rule.Expect.Verb)),
			Sentence: p.quoted(p.indexOf(rule.Expect.Sentence)),
		}
	case rule.Distribution != nil:
		return p.distribution(rule.Distribution)
	}
	return p.expression(rule.Expression.Terms)
}

func (p *statementParser) expression(rules []*termRule) Node {
	terms := make([]Node, 0, len(rules))
	for _, rule := range rules {
		if !present(rule.Atoms) {
			terms = append(terms, p.bracketed(rule))
			continue
		}
		first := p.indexOf(rule.Atoms)
		for i, end := first, p.endOfRun(first); i < end; i++ {
			if p.kind(i) != tokenDot {
				terms = append(terms, p.atom(i))
			}
		}
	}
	if len(terms) == 1 {
		return terms[0]
	}
	return &Sequence{Span{terms[0].Range().Start, terms[len(terms)-1].Range().End}, terms}
}

func (p *statementParser) atom(i int) Node {
	span, text := p.tokens[i].Span, p.source(i)
	switch {
	case p.kind(i) == tokenReference:
		return p.reference(i)
	case p.kind(i) == tokenQuoted:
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
	return &Atom{Span: p.tokens[i].Span, Text: Normalize(p.unquote(i)), Quoted: true}
}

// Normalize puts a sentence in the form in which texts are compared: NFC, with single spaces between words.
func Normalize(text string) string {
	return norm.NFC.String(strings.Join(strings.FieldsFunc(text, isSpace), " "))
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
	reference.Name = *p.name(name)
	return reference
}

func (p *statementParser) bracketed(rule *termRule) Node {
	last := p.indexOf(rule.Close)
	open := p.bracketAround(last)
	operator := func(kind OperatorKind, keyword lexer.Token, subscript *subscriptRule) *Operator {
		first := p.indexOf(keyword)
		return &Operator{
			Span: p.spanOf(first, last), Kind: kind, Keyword: p.tokens[first].Span,
			Subscript: p.subscript(subscript), Open: p.tokens[open].Start,
		}
	}
	switch {
	case present(rule.Or):
		node := operator(Or, rule.Or, rule.Subscript)
		node.Arguments = make([]Argument, len(rule.Choices))
		for i, choice := range rule.Choices {
			node.Arguments[i] = p.argument(choice.Terms, choice.Weights)
		}
		return node
	case present(rule.Interleave):
		node := operator(Interleave, rule.Interleave, rule.Order)
		node.Arguments = make([]Argument, len(rule.Arguments))
		for i, argument := range rule.Arguments {
			node.Arguments[i] = p.argument(argument.Terms, lexer.Token{})
		}
		return node
	case present(rule.Lock):
		node := operator(Lock, rule.Lock, nil)
		node.Arguments = []Argument{p.argument(rule.Body.Terms, lexer.Token{})}
		return node
	}
	return &Group{p.spanOf(open, last), p.expression(rule.Body.Terms)}
}

func (p *statementParser) argument(terms []*termRule, weights lexer.Token) Argument {
	body := p.expression(terms)
	argument := Argument{Span: body.Range(), Body: body}
	if present(weights) {
		argument.Weights = p.numbers(p.indexOf(weights))
		argument.End = argument.Weights[len(argument.Weights)-1].End
	}
	return argument
}

func (p *statementParser) subscript(rule *subscriptRule) Node {
	switch {
	case rule == nil:
		return nil
	case rule.Distribution != nil:
		return p.distribution(rule.Distribution)
	}
	return p.reference(p.indexOf(rule.Name))
}

func (p *statementParser) distribution(rule *distributionRule) *Distribution {
	last := p.indexOf(rule.Close)
	node := &Distribution{Span: p.spanOf(p.bracketAround(last), last), Entries: make([]*Entry, len(rule.Entries))}
	for i, entry := range rule.Entries {
		node.Entries[i] = p.entry(entry)
	}
	return node
}

func (p *statementParser) entry(rule *entryRule) *Entry {
	entry := &Entry{Weights: p.numbers(p.indexOf(rule.Weights))}
	key, function := rule.Indices, lexer.Token{}
	switch {
	case present(rule.Perms):
		entry.Kind, key, function = OtherPerms, rule.Perms, rule.PermFunction
	case present(rule.Shuffles):
		entry.Kind, key, function = Shuffles, rule.Shuffles, rule.ShuffleFunction
	}
	first := p.indexOf(key)
	for i := first; p.kind(i) != tokenArrow; i++ {
		entry.Key = p.spanOf(first, i)
		if entry.Kind == Listed {
			entry.Indices = append(entry.Indices, p.source(i))
		}
	}
	if present(function) {
		entry.Function = p.name(p.tokens[p.indexOf(function)].Span)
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
			p.fail(syntaxError(span, "%s %s", excerpt(source), complaint))
		}
		numbers[i] = Number{span, value}
	}
	return numbers
}
