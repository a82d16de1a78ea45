package analysis

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/parser"
)

// An expander makes the expression of one declaration for one set of values. Its methods give nil for nothing, and
// for everything once there is a failure.
type expander struct {
	builder
	work, nesting int
	// uses holds the expansions of templates, by the identity of their arguments.
	uses       map[useKey]*Expr
	identities map[*template.Value]int
	listed     map[*Expr][]derivation
	failure    *finding
	// misfit is the failure as an error, if it is that of an outermost input.
	misfit error
	// taken records the branches, unless it is nil.
	taken map[template.Branch]bool
	// formRanAway says that a form is blamed for the work, and not a use.
	formRanAway bool
	// wasNothing says that the last whole expansion gave nothing.
	wasNothing bool
}

type useKey struct {
	target    *plan
	arguments string
}

// A scope holds the values of a template's inputs, or of the names that one round of a form binds.
type scope struct {
	*plan
	outer  *scope
	binder *parser.Form
	values map[string]*template.Value
	// kept holds the parts that inner scopes would otherwise expand again in every round.
	kept map[parser.Node]*Expr
}

// An argument is an expression as a value. Its spans count in the statement of its owner.
type argument struct {
	expr  *Expr
	owner *parser.Statement
}

func newExpander() *expander {
	return &expander{builder: builder{outcome: new(outcome)}, uses: map[useKey]*Expr{}, identities: map[*template.Value]int{}, listed: map[*Expr][]derivation{}}
}

func (x *expander) fail(span parser.Span, rule, format string, args ...any) *Expr {
	if x.failure == nil {
		x.failure = new(errorAt(span, rule, format, args...))
	}
	return nil
}

// spend counts work, and reports whether expansion can go on.
func (x *expander) spend(steps int, at parser.Span) bool {
	if x.work += min(steps, maxExpansion+1); x.work > maxExpansion {
		x.fail(at, ruleLimit, "this takes more than the limit of %s steps to expand", display.Int(maxExpansion))
	}
	return x.failure == nil
}

// make completes a new expression.
func (x *expander) make(e *Expr) *Expr {
	if !x.spend(stepsPerPart+len(e.Args), e.Span) {
		return nil
	}
	if x.finish(e) == nil {
		x.failure = &x.findings[0]
		return nil
	}
	e.facts.expanded = true
	return e
}

// marked copies a plain part that is all that an expansion gives, so that it too counts as expanded.
func (x *expander) marked(e *Expr) *Expr {
	if e == nil || e.facts.expanded {
		return e
	}
	return x.make(&Expr{Kind: e.Kind, Span: e.Span, Text: e.Text, Args: e.Args, Weights: e.Weights, order: e.order, origin: e.origin})
}

// shared lets an expression stand in many places, as a named one can.
func (x *expander) shared(e *Expr, s *scope) *Expr {
	if e == nil || e.isLeaf() || e.Kind == Reference {
		return e
	}
	return x.make(&Expr{Kind: Reference, Span: e.Span, Text: "part", Args: []*Expr{e}, origin: &template.Origin{Owner: s.statement}})
}

// enter checks values against a template's inputs.
func (x *expander) enter(p *plan, given map[string]*template.Value) *scope {
	s := &scope{plan: p, values: make(map[string]*template.Value, len(given))}
	for name := range p.Inputs.Names {
		input := p.Inputs.Field(name)
		value, err := input.Fit(given[name], name)
		if s.values[name] = value; err != nil {
			if x.failure == nil && x.nesting == 0 {
				x.misfit = err
			}
			x.fail(input.Example.Span, template.RuleOf(err), "%s", err)
		}
	}
	return s
}

// whole gives `eps` for a definition that is nothing.
func (x *expander) whole(p *plan, given map[string]*template.Value) *Expr {
	e := x.expand(p.body, x.enter(p, given))
	if x.wasNothing = e == nil; e == nil {
		return x.make(&Expr{Kind: Epsilon, Span: p.body.Range()})
	}
	return x.marked(e)
}

func (x *expander) expand(node parser.Node, s *scope) *Expr {
	if !x.spend(1, node.Range()) {
		return nil
	}
	home, step := s, s.steps[node]
	if step == nil && s.plain[node] == nil {
		// Part may be asked for a new sequence, or for a node that is no expression.
		if sequence, isSequence := node.(*parser.Sequence); isSequence {
			return x.sequenceOf(sequence.Span, x.all(sequence.Terms, s))
		}
		return nil
	}
	for home.outer != nil && (step == nil || home.binder != step.binder) {
		home = home.outer
	}
	if home == s {
		return x.expandAnew(node, step, s)
	}
	e, known := home.kept[node]
	if !known {
		if e = x.shared(x.expandAnew(node, step, home), s); home.kept == nil {
			home.kept = map[parser.Node]*Expr{}
		}
		home.kept[node] = e
	}
	return e
}

func (x *expander) expandAnew(node parser.Node, step *step, s *scope) *Expr {
	if step == nil {
		// Every use of a template has the same plain parts.
		const fewVertices = 32
		if x.nesting > 0 && s.plain[node].facts.vertices > fewVertices {
			return x.shared(s.plain[node], s)
		}
		return s.plain[node]
	}
	switch node := node.(type) {
	case *parser.Variable:
		return x.said(node, s)
	case *parser.Reference:
		return x.use(&parser.Use{Span: node.Span, Target: node}, step, nil)
	case *parser.Use:
		return x.use(node, step, x.arguments(node, s))
	case *parser.Group:
		return x.expand(node.Body, s)
	case *parser.Sequence:
		return x.sequenceOf(node.Span, x.all(node.Terms, s))
	case *parser.Operator:
		return x.expandOperator(node, step, s)
	}
	return x.form(node.(*parser.Form), step, s)
}

// all expands each node, and keeps a nil for one that is nothing.
func (x *expander) all(nodes []parser.Node, s *scope) []*Expr {
	parts := make([]*Expr, len(nodes))
	for i, node := range nodes {
		parts[i] = x.expand(node, s)
	}
	return parts
}

// spread gives the arguments that are left, with one for each round of an `each`.
func (x *expander) spread(arguments []parser.Argument, s *scope) (parts []*Expr) {
	for _, argument := range arguments {
		if template.Spreads(argument) {
			parts = append(parts, x.rounds(argument.Body.(*parser.Form), s)...)
		} else {
			parts = append(parts, x.expand(argument.Body, s))
		}
	}
	return present(parts)
}

func present(parts []*Expr) []*Expr {
	return slices.DeleteFunc(parts, func(e *Expr) bool { return e == nil })
}

// combined is nothing for no parts, and the part itself for one.
func (x *expander) combined(e *Expr) *Expr {
	switch e.Args = present(e.Args); len(e.Args) {
	case 0:
		return nil
	case 1:
		return e.Args[0]
	}
	return x.make(e)
}

func (x *expander) sequenceOf(span parser.Span, terms []*Expr) *Expr {
	return x.combined(&Expr{Kind: Sequence, Span: span, Args: terms})
}

func (x *expander) expandOperator(node *parser.Operator, step *step, s *scope) *Expr {
	switch {
	case node.Kind == parser.Interleave:
		parts := x.spread(node.Arguments, s)
		if !x.fitsOrder(step.order, len(parts), node.Span) {
			return nil
		}
		return x.combined(&Expr{Kind: Interleave, Span: node.Span, Args: parts, order: step.order})
	case node.Kind == parser.Lock:
		if body := x.expand(node.Arguments[0].Body, s); body != nil {
			return x.make(&Expr{Kind: Lock, Span: node.Span, Args: []*Expr{body}})
		}
		return nil
	case node.Subscript == nil && node.Arguments[0].Weights == nil:
		return x.evenChoice(node.Span, x.spread(node.Arguments, s), Weights{1})
	}
	choices := make([]*Expr, len(node.Arguments))
	for i, argument := range node.Arguments {
		choices[i] = x.expand(argument.Body, s)
	}
	return x.choiceOf(node.Span, choices, step.weights)
}

// fitsOrder catches what a plan cannot foresee: an expression that was passed in and is nothing.
func (x *expander) fitsOrder(o *order, n int, at parser.Span) bool {
	if o != nil && n > 1 && len(o.listed) > 0 && len(o.listed[0].order) != n {
		x.fail(at, ruleBadPermutation, "the distribution orders %d arguments, but these values leave %d", len(o.listed[0].order), n)
	}
	return x.failure == nil
}

func (x *expander) evenChoice(span parser.Span, choices []*Expr, sum Weights) *Expr {
	return x.choiceOf(span, choices, slices.Repeat([]Weights{sum.times(Weights{1 / float64(len(choices))})}, len(choices)))
}

// choiceOf drops the choices that are nothing, and scales the rest to keep the sum.
func (x *expander) choiceOf(span parser.Span, choices []*Expr, weights []Weights) *Expr {
	e := &Expr{Kind: Choice, Span: span}
	all, left := Weights{0}, Weights{0}
	for i, choice := range choices {
		if all = all.plus(weights[i]); choice != nil {
			e.Args, e.Weights, left = append(e.Args, choice), append(e.Weights, weights[i]), left.plus(weights[i])
		}
	}
	// Each row gets all the columns, too.
	scale := all.over(left)
	for i, row := range e.Weights {
		e.Weights[i] = row.times(scale)
	}
	switch {
	case len(e.Args) == 0:
		return nil
	case len(e.Args) == 1 && len(scale) == 1 && math.Abs(e.Weights[0][0]-1) < 1e-12:
		return e.Args[0]
	}
	return x.make(e)
}

// lookUp gives nil for a value that is absent, or that lies in an absent record.
func (s *scope) lookUp(variable *parser.Variable) *template.Value {
	value, bound := s.values[variable.Path[0].Text]
	if !bound {
		return s.outer.lookUp(variable)
	}
	for i := 1; value != nil && i < len(variable.Path); i++ {
		value = value.Fields[variable.Path[i].Text]
	}
	return value
}

// read gives a value that must be of one of some kinds. Only where an example tells no type can it be of another.
func (x *expander) read(variable *parser.Variable, s *scope, kinds ...template.Kind) *template.Value {
	switch value := s.lookUp(variable); {
	case value == nil:
		x.fail(variable.Span, template.RuleMissingInput, "%s is missing or empty", display.Quote(variable.String()))
	case !slices.Contains(kinds, value.Kind):
		x.fail(variable.Span, template.RuleWrongType, "%s must be %s here, but is %s", display.Quote(cmp.Or(value.Name, variable.String())), kinds[0], value.Kind)
	default:
		return value
	}
	return nil
}

func (x *expander) said(variable *parser.Variable, s *scope) *Expr {
	value := x.read(variable, s, template.Text, template.Number, template.Expression)
	if value == nil {
		return nil
	}
	passed, isPassed := value.Expression.(argument)
	switch {
	case !isPassed:
		return x.unit(variable.Span, []prose.Word{{{Kind: prose.Value, Text: value.Text, Name: value.Name}}})
	case passed.expr == nil:
		return nil
	}
	name := variable.Path[len(variable.Path)-1].Text
	return x.make(&Expr{Kind: Reference, Span: variable.Span, Text: name, Args: []*Expr{passed.expr}, origin: &template.Origin{Owner: passed.owner}})
}

// unit makes one unit of some words.
func (x *expander) unit(span parser.Span, words []prose.Word) *Expr {
	text := parser.Normalize(prose.ModelText(words))
	if text == "" {
		return x.make(&Expr{Kind: Epsilon, Span: span})
	}
	x.spend(len(text)/bytesPerStep, span)
	return x.make(&Expr{Kind: Atom, Span: span, Text: text, origin: &template.Origin{Words: words}})
}

// arguments gives a value for each of a use's arguments.
func (x *expander) arguments(use *parser.Use, s *scope) []*template.Value {
	values := make([]*template.Value, len(use.Arguments))
	for i, field := range use.Arguments {
		switch node := field.Value.(type) {
		case *parser.Literal:
			values[i] = s.steps[use].literals[field]
		case *parser.Variable:
			values[i] = s.lookUp(node)
		default:
			values[i] = &template.Value{Kind: template.Expression, Expression: argument{x.expand(node, s), s.statement}}
		}
	}
	return values
}

func (x *expander) use(use *parser.Use, step *step, values []*template.Value) *Expr {
	if x.failure != nil {
		return nil
	}
	given, key := make(map[string]*template.Value, len(values)), []byte(nil)
	for i, value := range values {
		given[use.Arguments[i].Name.Text] = value
	}
	for name := range step.target.Inputs.Names {
		if x.identities[given[name]] == 0 {
			x.identities[given[name]] = len(x.identities) + 1
		}
		key = binary.AppendUvarint(key, uint64(x.identities[given[name]]))
	}
	body, known := x.uses[useKey{step.target, string(key)}]
	if !known {
		if x.nesting++; x.nesting > maxNestedUses {
			x.fail(use.Span, ruleLimit, "templates use one another deeper than the limit of %s levels", display.Int(maxNestedUses))
		}
		x.spend(stepsPerUse+len(step.target.examples), use.Span)
		for _, value := range values {
			if value != nil {
				x.spend(len(value.Items), use.Span)
			}
		}
		body = x.expand(step.target.body, x.enter(step.target, given))
		x.uses[useKey{step.target, string(key)}] = body
		x.nesting--
		x.blame(use.Target)
	}
	if body == nil {
		return nil
	}
	return x.make(&Expr{Kind: Reference, Span: use.Span, Text: use.Target.String(), Args: []*Expr{body}})
}

// blame moves a failure from within a template to its use. The message names the template that it came from.
func (x *expander) blame(target *parser.Reference) {
	if x.failure == nil {
		return
	}
	if x.work > maxExpansion && !x.formRanAway {
		x.failure.Message = fmt.Sprintf("%s takes more than the limit of %s steps to expand", display.Quote(target.String()), display.Int(maxExpansion))
	} else if x.failure.about == nil {
		x.failure.Message = "in " + display.Quote(target.String()) + ", " + x.failure.Message
	}
	x.failure.Span, x.failure.about = target.Span, target
}
