package parser

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/syntax/scanner"
	"github.com/widl-lang/widl/internal/text/display"
)

// This file builds inputs, values, uses and forms.

func (p *statementParser) formAt(keyword int) FormKind {
	return FormKind(scanner.FormNamed(p.source(keyword)))
}

// bind opens a name's scope with 1, and closes it with -1.
func (p *statementParser) bind(step int, names ...Name) {
	if p.bound == nil {
		p.bound = map[string]int{}
	}
	for _, name := range names {
		p.bound[name.Text] += step
	}
}

// variable gives nil unless a reference starts with a bound name.
func (p *statementParser) variable(i int) *Variable {
	if p.bound == nil {
		return nil
	}
	variable := &Variable{Span: p.tokens[i].Span}
	start := variable.Start + len("$")
	for name := range strings.SplitSeq(p.text[start:variable.End], ".") {
		variable.Path = append(variable.Path, *p.name(Span{start, start + len(name)}))
		start += len(name) + len(".")
	}
	if p.bound[variable.Path[0].Text] == 0 {
		return nil
	}
	return variable
}

// An item is a part within square brackets, a record or a case.
type item struct {
	part
	// key is the index of its key, or -1. Its value runs from the token first to the token last.
	key, first, last int
}

func (p *statementParser) itemsIn(open int) []item {
	if p.isEmptyValue(open) {
		return nil
	}
	first := open + 1
	return buildItems(p, open, func(p *statementParser, in part) item {
		it := item{in, -1, first, int(in.end) - 1}
		if present(in.Field.Key) {
			it.key, it.first = first, first+2
		}
		if first = int(in.end) + 1; p.kind(it.last) == tokenTrailingComma {
			it.last--
		}
		return it
	})
}

func (p *statementParser) spanOfItem(it item) Span {
	if it.key >= 0 {
		return p.spanOf(it.key, it.last)
	}
	return p.spanOf(it.first, it.last)
}

var numberLiteral = regexp.MustCompile(`^[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d{1,3})?$`)

// literal gives nil for an expression.
func (p *statementParser) literal(it item) *Literal {
	if present(it.Field.Compound) {
		return p.compound(it.first)
	}
	literal := &Literal{Span: p.tokens[it.first].Span, Text: p.source(it.first)}
	switch {
	case it.first != it.last:
		return nil
	case p.kind(it.first) == scanner.Quoted:
		literal.Kind, literal.Text = TextLiteral, p.unquote(it.first)
	case literal.Text == "true" || literal.Text == "false":
		literal.Kind = FlagLiteral
	case literal.Text == "null":
		literal.Text = ""
	case numberLiteral.MatchString(literal.Text):
		literal.Kind = NumberLiteral
	default:
		return nil
	}
	return literal
}

func (p *statementParser) mustLiteral(it item) *Literal {
	if literal := p.literal(it); literal != nil {
		return literal
	}
	p.fail(p.explainValue(it))
	return &Literal{Span: p.spanOf(it.first, it.last)}
}

// compound builds a list, a record, or the inputs of a template as a record.
func (p *statementParser) compound(open int) *Literal {
	literal := &Literal{Span: p.spanOf(open, int(p.tokens[open].closer)), Kind: RecordLiteral}
	if p.kind(open) == scanner.OpenList {
		literal.Kind = ListLiteral
	}
	for _, it := range p.itemsIn(open) {
		switch {
		case literal.Kind == ListLiteral && it.key >= 0:
			p.fail(syntaxError(p.spanOfItem(it), "the items of a list have no names; a record is written `{name: value}`"))
		case literal.Kind == ListLiteral:
			literal.Items = append(literal.Items, p.mustLiteral(it))
		case it.key < 0:
			p.fail(p.explainMissingKey(open, it))
		default:
			literal.Fields = append(literal.Fields, p.field(it, p.mustLiteral(it)))
		}
	}
	return literal
}

func (p *statementParser) field(it item, value Node) *Field {
	span := p.tokens[it.key].Span
	name, optional := strings.CutSuffix(p.source(it.key), "?")
	span.End = span.Start + len(name)
	if inner := strings.Trim(name, `"$`); !IsName(name) && IsName(inner) {
		p.fail(syntaxError(span, "a name before `:` has no `$` and no quotes").withSafeFix("Write `"+inner+"`", Edit{span, inner}))
	} else if !IsName(name) {
		p.fail(notAName(span, name))
	}
	return &Field{Span: p.spanOfItem(it), Name: *p.name(span), Optional: optional, Value: value}
}

// plainField is for the places where nothing can be optional.
func (p *statementParser) plainField(it item, value Node) *Field {
	field := p.field(it, value)
	if mark := (Span{field.Name.End, field.Name.End + 1}); field.Optional {
		p.fail(syntaxError(mark, "a `?` belongs only where an input is declared").withSafeFix("Remove the `?`", Edit{mark, ""}))
	}
	return field
}

func (p *statementParser) use(target int) *Use {
	use := &Use{Span: p.spanOf(target, int(p.tokens[target+1].closer))}
	if p.variable(target) != nil {
		p.fail(syntaxError(use.Span, "%s is a value here, and takes no arguments; to go through a list, write `each[item: $list](…)`", display.Quote(p.source(target))))
	}
	use.Target = p.reference(target)
	for _, it := range p.itemsIn(target + 1) {
		var value Node
		if literal := p.literal(it); literal != nil {
			value = literal
		} else {
			value = p.expression(it.part, it.Field.Terms)
		}
		switch span := p.spanOfItem(it); {
		case it.key >= 0:
			use.Arguments = append(use.Arguments, p.plainField(it, value))
		case it.first == it.last && p.kind(it.first) == scanner.Reference:
			name := Span{span.Start + strings.LastIndexAny(p.source(it.first), "$.") + 1, span.End}
			use.Arguments = append(use.Arguments, &Field{Span: span, Name: *p.name(name), Value: value})
		default:
			p.fail(p.explainMissingKey(target+1, it))
		}
	}
	return use
}

func (p *statementParser) form(in part, rule *termRule) *Form {
	keyword, open := p.indexOf(in, rule.Form), p.indexOf(in, rule.Parentheses)
	form := &Form{Span: p.spanOf(keyword, int(p.tokens[open].closer)), Kind: p.formAt(keyword), Keyword: p.tokens[keyword].Span, Open: p.tokens[open].Start}
	if !p.readHead(form, p.itemsIn(keyword+1)) {
		p.fail(p.explainHead(keyword))
	} else if present(rule.Subscript) && form.Kind != List {
		p.fail(p.misshapen(keyword, p.spanOf(keyword, open-1)))
	}
	if present(rule.Subscript) {
		form.Subscript = p.subscript(p.indexOf(in, rule.Subscript))
	}
	if form.Kind == Case {
		p.readBranches(form, open)
		return form
	}
	p.bind(1, form.Names...)
	form.Arguments = buildItems(p, open, (*statementParser).argument)
	p.bind(-1, form.Names...)
	if most := mostArguments[form.Kind]; most > 0 && len(form.Arguments) > most {
		comma := open
		for range most {
			comma = int(p.parts[comma+1].end)
		}
		p.fail(p.misshapen(keyword, p.tokens[comma].Span).adding(commaAsWord))
	}
	return form
}

// mostArguments is 0 for a form that takes any number.
var mostArguments = [...]int{If: 2, Each: 1, Pick: 1, Inflect: 1}

// readHead reports whether the square brackets hold what the form needs.
func (p *statementParser) readHead(form *Form, items []item) bool {
	for form.Kind == Pick && len(items) > 1 && items[0].key < 0 && items[0].first == items[0].last && IsName(p.source(items[0].first)) {
		form.Names, items = append(form.Names, *p.name(p.tokens[items[0].first].Span)), items[1:]
	}
	head, binds := items[0], form.Kind == Each || form.Kind == Pick
	for _, option := range items[1:] {
		if form.Kind != List || option.key < 0 {
			return false
		}
		form.Options = append(form.Options, p.plainField(option, p.mustLiteral(option)))
	}
	if head.key >= 0 != binds || present(head.Field.Compound) {
		return false
	}
	if binds {
		form.Names = append(form.Names, p.plainField(head, nil).Name)
	}
	span, kind := p.spanOf(head.first, head.last), p.kind(head.first)
	switch alone := head.first == head.last; {
	case form.Kind == List && p.hasPartedColon(head):
	case form.Kind == Pick || form.Kind == List:
		form.Head = p.expression(head.part, head.Field.Terms)
	case alone && form.Kind == Join && kind == scanner.Quoted:
		form.Head = p.literal(head)
	case alone && form.Kind == Inflect && kind == scanner.Word:
		form.Head = &Literal{Span: span, Kind: TextLiteral, Text: p.source(head.first)}
	case alone && form.Kind != Join && kind == scanner.Reference:
		form.Head = p.atom(head.first)
	case alone && form.Kind != Join && IsName(p.source(head.first)):
		p.fail(syntaxError(span, "an input is read with a `$`").withSafeFix("Add the `$`", Edit{Span{span.Start, span.Start}, "$"}))
	}
	return form.Head != nil
}

// hasPartedColon reports whether only a line end or a dot keeps an item's first token from being a key. The formatter
// may remove either.
func (p *statementParser) hasPartedColon(it item) bool {
	second := it.first + 1
	if p.kind(second) == scanner.Dot {
		second++
	}
	return p.kind(it.first).IsAtom() && strings.HasPrefix(p.source(second), ":")
}

func (p *statementParser) readBranches(form *Form, open int) {
	for _, it := range p.itemsIn(open) {
		if it.key < 0 || p.source(it.key)[0] == '$' && scanner.NameLength(p.source(it.key)[1:]) > 0 {
			p.fail(p.explainBranch(open, it))
			return
		}
		label := &Atom{Span: p.tokens[it.key].Span, Text: norm.NFC.String(p.source(it.key))}
		if label.Text[0] == '"' {
			label = p.quoted(it.key)
		} else if label.Text == "eps" || label.Text == "ε" {
			label.Text = ""
		}
		body := p.expression(it.part, it.Field.Terms)
		form.Labels, form.Arguments = append(form.Labels, label), append(form.Arguments, Argument{Span: body.Range(), Body: body})
	}
}
