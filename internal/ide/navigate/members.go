package navigate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// This file follows what templates name: inputs, fields, bound names, and the values that labels match.

// A member is a field, known by the first place that declares it, or one of its values.
type member struct {
	path    string
	offset  int
	isValue bool
	value   string
}

// A memberMention has spans that count from the start of its file.
type memberMention struct {
	template.Mention
	declaration parser.Declaration
	member      member
	// home is the file that declares the field, and passed is the member of the field that Passed names.
	home   *Symbol
	passed member
}

func (s View) mentionsIn(path string, syntax *parser.File, d parser.Declaration) (all []memberMention) {
	if d.Body == nil || !strings.Contains(d.Text, "[") {
		return nil
	}
	homes := map[*parser.Reference]*Symbol{nil: {Path: path, Syntax: syntax, Declaration: d}}
	inputsOf := func(target *parser.Reference) *template.Type {
		if homes[target] = s.named(path, syntax, target); homes[target] == nil {
			return nil
		}
		return template.TypeOf(homes[target].Inputs)
	}
	for _, m := range template.Mentions(d.Statement, inputsOf) {
		if len(m.Field.Places) == 0 {
			continue
		}
		home := homes[m.Target]
		located := memberMention{Mention: m, declaration: d, home: home, member: member{s.Real(home.Path), home.Offset + m.Field.Places[0].Start, m.IsValue, m.Value}}
		if located.Span = d.Locate(m.Span); m.Passed != nil {
			located.passed = member{path: s.Real(path), offset: d.Offset + m.Passed.Places[0].Start}
		}
		all = append(all, located)
	}
	return all
}

// memberAt gives nil unless a member is mentioned at an offset. A label is declared by the choice of its pick, or else
// by its first use in the declaration.
func (s View) memberAt(path string, syntax *parser.File, d parser.Declaration, offset int) (*Symbol, parser.Span) {
	all := s.mentionsIn(path, syntax, d)
	for _, m := range all {
		if m.Passed != nil || !d.Locate(m.Whole).Contains(parser.Span{Start: offset, End: offset}) {
			continue
		}
		symbol := *m.home
		symbol.member, symbol.Label, symbol.Span = &m.member, m.Field.Name, m.home.Locate(m.Field.Places[0])
		if !m.IsValue {
			return &symbol, m.Span
		}
		kind, same := m.Field.Type.KindOrAny(), func(other memberMention) bool { return other.member == m.member && other.Passed == nil }
		label := slices.IndexFunc(all, func(other memberMention) bool { return same(other) && other.IsLabel })
		if label < 0 || m.Value == "other" || kind != template.Text && kind != template.Expression {
			continue
		}
		if symbol.Label, symbol.Span = m.Value, all[label].Span; kind == template.Expression {
			symbol.Span = all[slices.IndexFunc(all, same)].Span
			symbol.isDrawnElsewhere = all[slices.IndexFunc(all, same)].IsLabel
		}
		return &symbol, m.Span
	}
	return nil, parser.Span{}
}

// memberOccurrences finds a member in some files, with the fields and the values that uses tie to it.
func (s View) memberOccurrences(files []Occurrences, symbol *Symbol) []Occurrences {
	mentions, ties := make([][]memberMention, len(files)), map[member][]member{}
	for i, file := range files {
		for _, d := range file.Syntax.Declarations {
			mentions[i] = append(mentions[i], s.mentionsIn(file.Path, file.Syntax, d)...)
		}
		for _, m := range mentions[i] {
			if m.Passed != nil && (symbol.member.isValue || !m.IsValue) {
				a, b := m.member, m.passed
				a.isValue, a.value, b.isValue, b.value = symbol.member.isValue, symbol.member.value, symbol.member.isValue, symbol.member.value
				ties[a], ties[b] = append(ties[a], b), append(ties[b], a)
			}
		}
	}
	tied := map[member]bool{}
	for queue := []member{*symbol.member}; len(queue) > 0; queue = queue[1:] {
		if !tied[queue[0]] {
			tied[queue[0]], queue = true, append(queue, ties[queue[0]]...)
		}
	}
	for i := range files {
		for _, m := range mentions[i] {
			if m.member.isValue, m.member.value = true, symbol.member.value; m.Fixes && tied[m.member] {
				files[i].fixedAt = files[i].Syntax.LineAt(m.Span.Start)
			}
		}
		own := slices.DeleteFunc(mentions[i], func(m memberMention) bool { return m.Passed != nil || !tied[m.member] })
		slices.SortStableFunc(own, func(a, b memberMention) int { return a.Span.Start - b.Span.Start })
		files[i].mentions = slices.CompactFunc(own, func(a, b memberMention) bool { return a.Span == b.Span })
		for _, m := range files[i].mentions {
			files[i].Spans = append(files[i].Spans, m.Span)
		}
	}
	return files
}

// memberReferences looks through every file that has templates, since a record can be passed on through any of them.
func (s View) memberReferences(ctx context.Context, symbol *Symbol) ([]Occurrences, error) {
	files, doubt := []Occurrences{{Path: symbol.Path, Syntax: symbol.Syntax}}, symbol.hiddenIn(symbol.Path, symbol.Syntax)
	indexed, err := s.indexedFiles(ctx, symbol.Path)
	for _, file := range indexed {
		if s.Real(file.path) == s.Real(symbol.Path) || !strings.Contains(file.text, "[") || ctx.Err() != nil {
			continue
		}
		files = append(files, Occurrences{Path: file.path, Syntax: s.syntaxOf(file.path, file.text)})
		if doubt == nil && slices.ContainsFunc(file.imports, func(path string) bool { return s.Real(path) == s.Real(symbol.Path) }) {
			doubt = symbol.hiddenIn(file.path, files[len(files)-1].Syntax)
		}
	}
	return slices.DeleteFunc(s.memberOccurrences(files, symbol), func(file Occurrences) bool { return file.Spans == nil && file.fixedAt == 0 }), errors.Join(err, doubt, ctx.Err())
}

func (s View) renameMember(ctx context.Context, symbol *Symbol, name string) (renamings []Renaming, err error) {
	if symbol.isDrawnElsewhere {
		return nil, fmt.Errorf("`%s` is not written as a choice in its `pick`, so the label would no longer match", symbol.Label)
	}
	all, err := s.References(ctx, symbol)
	if err != nil {
		return nil, err
	}
	for _, file := range all {
		if file.fixedAt > 0 {
			return nil, fmt.Errorf("the value `%s` is more than a label at %s:%d, so sentences would change", symbol.Label, filepath.Base(file.Path), file.fixedAt)
		}
		renaming, checked := Renaming{Path: file.Path, Text: file.Syntax.Text}, map[member]bool{}
		for _, m := range file.mentions {
			if m.Target == nil && !checked[m.member] && s.clashes(file, m, name) {
				return nil, fmt.Errorf("`%s` already has a meaning at %s:%d", name, filepath.Base(file.Path), file.Syntax.LineAt(m.declaration.Offset))
			}
			checked[m.member] = checked[m.member] || m.Target == nil
			renaming.Edits = append(renaming.Edits, m.respelling(name)...)
		}
		renamings = append(renamings, renaming)
	}
	return renamings, nil
}

// clashes reports whether a new name is that of a sibling, or would hide or be hidden by another in its declaration.
func (s View) clashes(file Occurrences, m memberMention, name string) (clashes bool) {
	d, report := m.declaration, template.Resolve(m.declaration.Statement)
	if m.IsValue {
		wanted := m.member
		wanted.value = name
		return name == "other" || slices.ContainsFunc(s.mentionsIn(file.Path, file.Syntax, d), func(other memberMention) bool { return other.member == wanted })
	}
	if record := recordOf(report.Inputs, m.Field.Places[0]); record != nil && record != report.Inputs {
		return record.Field(name) != nil
	}
	parser.Walk(d.Body, func(node parser.Node) bool {
		switch node := node.(type) {
		case *parser.Form:
			clashes = clashes || slices.ContainsFunc(node.Names, func(bound parser.Name) bool { return bound.Text == name })
		case *parser.Reference:
			clashes = clashes || d.Text[node.Start] == '$' && cmp.Or(node.Namespace, &node.Name).Text == name
		}
		return !clashes
	})
	return clashes || report.Inputs.Field(name) != nil
}

// recordOf gives the record within a type that has a field declared at a place, or nil.
func recordOf(t *template.Type, place parser.Span) *template.Type {
	if t == nil {
		return nil
	}
	for _, field := range t.Fields {
		if field.Places[0] == place {
			return t
		} else if inner := recordOf(field.Type, place); inner != nil {
			return inner
		}
	}
	return recordOf(t.Item, place)
}

func (m memberMention) respelling(name string) []parser.Edit {
	d := m.declaration
	switch {
	case m.IsValue && !m.IsLabel && m.Field.Type.KindOrAny() == template.Text:
		name = template.Quote(name)
	case m.IsValue:
		name = template.SpellLabel(name)
	case m.Short != nil && m.Target != nil:
		return []parser.Edit{named(d, m.Short, name)}
	case m.Short != nil:
		return []parser.Edit{named(d, m.Short, m.Short.Name.Text), {Span: m.Span, Text: name}}
	}
	return []parser.Edit{{Span: m.Span, Text: name}}
}

// named writes out the name of a short argument.
func named(d parser.Declaration, short *parser.Field, name string) parser.Edit {
	return parser.Edit{Span: d.Locate(parser.Span{Start: short.Start, End: short.Start}), Text: name + ": "}
}

// keptFromValues gives the edits that keep a renamed reference at a span from changing the name of a short argument.
// It is false if the new name would be read as a value there.
func keptFromValues(syntax *parser.File, span parser.Span, name string) (edits []parser.Edit, possible bool) {
	index, _ := syntax.DeclarationAt(span.Start)
	d := syntax.Declarations[index]
	if !strings.Contains(d.Text, "[") || span.Start == d.Offset {
		return nil, true
	}
	place := parser.Span{Start: span.Start - d.Offset, End: span.End - d.Offset}
	parser.Walk(d.Body, func(node parser.Node) bool {
		use, isUse := node.(*parser.Use)
		for i := 0; isUse && i < len(use.Arguments); i++ {
			if argument := use.Arguments[i]; argument.Name.Span == place {
				edits = append(edits, named(d, argument, argument.Name.Text))
			}
		}
		return node.Range().Contains(place)
	})
	return edits, d.Text[place.Start-1] != '$' || !slices.Contains(template.NamesAt(d.Statement, place), name)
}
