package hover

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// describeMember covers the names of values, the labels of a `case` and word forms.
func describeMember(p *page, s *ide.Snapshot, file *analysis.File, offset int) (span parser.Span, found bool) {
	d := locate.DefinitionIn(file, parser.Span{Start: offset, End: offset + 1})
	if d == nil || d.Body == nil || !strings.Contains(d.Text, "[") {
		return span, false
	}
	inputsOf := func(target *parser.Reference) *template.Type {
		if _, used := file.Resolve(target); used != nil {
			return template.TypeOf(used.Inputs)
		}
		return nil
	}
	at := offset - d.Offset
	for _, m := range template.Mentions(d.Statement, inputsOf) {
		if m.Whole.Start > at || at >= m.Whole.End || m.IsValue && !m.IsLabel {
			continue
		}
		if m.IsLabel {
			describeLabel(p, m, s.Language(file.Path))
		} else {
			describeField(p, m)
		}
		return d.Locate(m.Whole), true
	}
	parser.Walk(d.Body, func(node parser.Node) bool {
		if form, isForm := node.(*parser.Form); isForm && form.Kind == parser.Inflect && form.Head.Range().Start <= at && at < form.Head.Range().End {
			if known := template.WordFormNamed(d.Source(form.Head.Range())); known != nil {
				p.text("This form " + known.Summary + ".")
				span, found = d.Locate(form.Head.Range()), true
			}
		}
		return !found
	})
	return span, found
}

func describeField(p *page, m template.Mention) {
	switch field := m.Field; {
	case field.Example != nil && m.Target != nil:
		p.source(field.Declaration())
		p.text("It is " + field.Describe() + ".")
	case field.Example != nil:
		p.source(field.Declaration())
		p.text("It is " + field.Describe() + ". Previews use this example.")
	case field.Type.KindOrAny() == template.Expression:
		p.source(field.Name)
		p.text("It stands for the words that its `pick` drew, which are the same wherever it is read.")
	default:
		p.source(field.Name)
		p.text("It is " + field.Describe() + ".")
	}
}

func describeLabel(p *page, m template.Mention, tag language.Tag) {
	p.source(template.SpellLabel(m.Value))
	kind, numbers := m.Field.Type.KindOrAny(), template.CategoriesOf(tag)[m.Value]
	switch counts := kind == template.Number || kind == template.List; {
	case m.Value == "other":
		p.text("Matches whatever no other label does.")
	case counts && numbers != nil:
		p.text(fmt.Sprintf("Matches the counts of this plural category in %q, such as %s.", tag, strings.Join(numbers, ", ")))
	case counts && slices.Contains(template.Categories, m.Value):
		p.text(fmt.Sprintf("Matches no count, since %q has no such plural category.", tag))
	case kind == template.List:
		p.text("Matches when $" + m.Field.Name + " has this many items.")
	default:
		p.text("Matches when $" + m.Field.Name + " is this value.")
	}
}

// describeInputs shows a template's inputs where it is used, since its declaration shows them by itself.
func describeInputs(p *page, named *analysis.Definition, target locate.Target) {
	if named.Inputs != nil && named != target.Definition {
		p.source(named.Name.Text + lexical.Scan(named.Text, named.Inputs.Span).String())
	}
}
