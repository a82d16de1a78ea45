package analysis

import (
	"cmp"
	"strings"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/spelling"
	"github.com/widl-lang/widl/parser"
)

// A use is a reference, with the sort of declaration that its place calls for.
type use struct {
	*parser.Reference
	inSubscript bool
	// inHead says that the place calls for a value, which no declaration is.
	inHead bool
}

// usesIn lists a declaration's references in source order.
func usesIn(statement *parser.Statement) []use {
	var uses []use
	var places map[parser.Node]use
	mark := func(node parser.Node, place use) {
		if _, isReference := node.(*parser.Reference); isReference {
			if places == nil {
				places = map[parser.Node]use{}
			}
			places[node] = place
		}
	}
	parser.Walk(statement.Body, func(node parser.Node) bool {
		switch node := node.(type) {
		case *parser.Operator:
			mark(node.Subscript, use{inSubscript: true})
		case *parser.Form:
			mark(node.Subscript, use{inSubscript: true})
			mark(node.Head, use{inHead: node.Kind != parser.Pick && node.Kind != parser.List})
		case *parser.Reference:
			place := places[node]
			place.Reference = node
			uses = append(uses, place)
		}
		return true
	})
	return uses
}

func isPrivate(name string) bool { return strings.HasPrefix(name, "_") }

// declared holds the facts about a name that do not change while its file keeps the same layout.
type declared struct {
	index      int
	expression bool
}

func (d *declared) IsExpression() bool { return d.expression }

// declareNames builds the file's table of names. twin is an earlier version of the file with the same layout, or
// nil.
func (f *File) declareNames(twin *File) {
	definitions := make([]Definition, len(f.Syntax.Declarations))
	f.Definitions = make([]*Definition, len(definitions))
	if twin != nil {
		f.names = twin.names
	} else {
		f.names = make(map[string]*declared, len(definitions))
	}
	for i, declaration := range f.Syntax.Declarations {
		d := &definitions[i]
		d.Declaration, d.index, f.Definitions[i] = declaration, i, d
		if twin != nil && !twin.Definitions[i].duplicate || d.Name == nil {
			continue
		}
		first := f.Lookup(d.Name.Text)
		if first == nil {
			f.names[d.Name.Text] = &declared{i, d.IsExpression()}
			continue
		}
		d.duplicate = true
		found := errorAt(d.Name.Span, ruleDuplicateName, "%s is already declared on line %d", display.Quote(d.Name.Text), f.Syntax.LineAt(first.Offset))
		f.report(d, found.concerning(&parser.Reference{Name: *d.Name}))
	}
}

// resolve gives the declaration that a use stands for. If it gives nil, the file has an error that says why.
func (f *File) resolve(d *Definition, u use, speller *spelling.Speller) *Definition {
	if u.inHead {
		f.report(d, notAValue(d.Statement, u.Reference, speller))
		return nil
	}
	home, target := f.Resolve(u.Reference)
	if u.Namespace == nil && target != nil {
		target.used = true
	} else if u.Namespace != nil && f.namespaces[u.Namespace.Text] != nil {
		f.Definitions[f.namespaces[u.Namespace.Text].declaration].used = true
	}
	if target == nil {
		f.reportUndefined(d, u, speller)
		return nil
	}
	var found finding
	switch {
	case home != f && isPrivate(u.Name.Text):
		found = errorAt(u.Span, rulePrivateName, "%s is private to its file, since it starts with `_`", display.Quote(u.Name.Text))
	case target.Body != nil && u.inSubscript && target.IsExpression():
		found = errorAt(u.Span, ruleWrongKind, "%s is an expression, but these braces need a distribution", display.Quote(u.String()))
	case !u.inSubscript && !target.IsExpression():
		found = errorAt(u.Span, ruleWrongKind, "%s is a distribution, not an expression; it belongs in the braces of an `or` or an `interleave`", display.Quote(u.String()))
	case home != f && target.meaning() == meaning{}:
		found = errorAt(u.Span, ruleBadImport, "%s cannot be used until the errors in its own file are mended", display.Quote(u.String()))
	default:
		return target
	}
	f.report(d, found.concerning(u.Reference))
	return nil
}

func (f *File) reportUndefined(d *Definition, u use, speller *spelling.Speller) {
	var (
		found      finding
		misspelled = u.Name
		guess      string
	)
	switch home := f.homeOf(u.Reference); {
	case home == f && f.namespaces[u.Name.Text] != nil:
		found = errorAt(u.Span, ruleUndefinedName, "%s is an import; follow it with a dot and one of its names", display.Quote(u.Name.Text))
	case home == f:
		found = errorAt(u.Span, ruleUndefinedName, "%s is not declared", display.Quote(u.Name.Text))
		if guess = cmp.Or(f.importedName(u, speller), speller.Nearest(u.Name.Text, valueNames(d.Statement, u.Span))); guess == "" {
			guess = speller.Nearest(u.Name.Text, f.namesFor(u))
		}
	case home != nil:
		found = errorAt(u.Span, ruleUndefinedName, "%s declares no %s", display.Quote(u.Namespace.Text), display.Quote(u.Name.Text))
		guess = speller.Nearest(u.Name.Text, home.namesFor(u))
	case f.namespaces[u.Namespace.Text] != nil:
		return // The import has the error.
	case !u.inSubscript && f.names[u.Namespace.Text] != nil:
		found = errorAt(u.Span, ruleUndefinedName, "%s is not an import; if the dot is a full stop, put spaces around it", display.Quote(u.Namespace.Text))
	default:
		found = errorAt(u.Span, ruleUndefinedName, "no import is called %s", display.Quote(u.Namespace.Text))
		misspelled, guess = *u.Namespace, speller.Nearest(u.Namespace.Text, f.namespaceNames)
		if value := speller.Nearest(u.Namespace.Text, valueNames(d.Statement, u.Span)); value != "" {
			found.Message, guess = display.Quote(u.Namespace.Text)+" is not declared", value
		}
	}
	if guess != "" {
		found.Message += "; did you mean " + display.Quote(guess) + "?"
		found = found.withFix("Change to "+display.Quote(guess), parser.Edit{Span: misspelled.Span, Text: guess})
	}
	f.report(d, found)
}
