package analysis

import (
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// A plan is a checked declaration that needs expansion, with all that does not depend on values already built. It is
// immutable once it is complete.
type plan struct {
	*template.Report
	statement *parser.Statement
	body      parser.Node
	examples  map[string]*template.Value
	// steps has the nodes that need expansion, and plain has the largest parts that do not.
	steps map[parser.Node]*step
	plain map[parser.Node]*Expr
	// tag is the file's language, if any form depends on it.
	tag *language.Tag
	// columns is the most that any branch has.
	columns int
	// isNothing says that the examples leave nothing.
	isNothing bool
}

// A step is what is known of a node before any value is.
type step struct {
	// binder is the innermost form whose names the node reads, or nil. While those stay the same, so does the node.
	binder *parser.Form
	// mayBeNothing errs on the side of true.
	mayBeNothing bool
	weights      []Weights
	order        *order
	branches     *template.Branches
	// target is that of a use, and literals are those of its arguments that are written out.
	target   *plan
	literals map[*parser.Field]*template.Value
}

// planFor gives nil for a plain declaration.
func (b *builder) planFor(body parser.Node) *plan {
	if !strings.Contains(b.statement.Text, "[") && !slices.ContainsFunc(b.inputs, meaning.needsExpansion) {
		return nil
	}
	p := &plan{statement: b.statement, body: body, steps: map[parser.Node]*step{}, plain: map[parser.Node]*Expr{}, columns: 1}
	if b.mark(p, body, nil); len(p.steps) == 0 && b.statement.Inputs == nil {
		return nil
	}
	return p
}

// needsExpansion reports whether a reference with no arguments is more than a name for an expression.
func (m meaning) needsExpansion() bool {
	return m.plan != nil && (m.plan.Inputs != nil || m.plan.isNothing)
}

// partsOf gives the expressions that a node holds directly.
func partsOf(node parser.Node) (parts []parser.Node) {
	parser.Walk(node, func(inner parser.Node) bool {
		switch inner.(type) {
		case *parser.Literal, *parser.Distribution:
		default:
			if inner != node && !isNameOf(node, inner) {
				parts = append(parts, inner)
			}
		}
		return inner == node
	})
	return parts
}

// isNameOf reports whether a reference is the target or the subscript of its parent, and so no expression.
func isNameOf(parent, reference parser.Node) bool {
	switch parent := parent.(type) {
	case *parser.Use:
		return reference == parent.Target
	case *parser.Operator:
		return reference == parent.Subscript
	case *parser.Form:
		return reference == parent.Subscript
	}
	return false
}

// mark gives a step to each node that needs one. It gives the indices of the binders that the node reads, in order.
func (b *builder) mark(p *plan, node parser.Node, binders []*parser.Form) (reads []int) {
	expands := true
	switch node := node.(type) {
	case *parser.Variable:
		for i, binder := range slices.Backward(binders) {
			if slices.ContainsFunc(binder.Names, func(name parser.Name) bool { return name.Text == node.Path[0].Text }) {
				reads = []int{i}
				break
			}
		}
	case *parser.Reference:
		expands = b.meaningOf(node).needsExpansion()
	case *parser.Use, *parser.Form:
	default:
		expands = false
	}
	for _, part := range partsOf(node) {
		inner := binders
		if form, isForm := node.(*parser.Form); isForm && form.Names != nil && part != form.Head {
			inner = append(slices.Clip(binders), form)
		}
		reads = append(reads, b.mark(p, part, inner)...)
		expands = expands || p.steps[part] != nil
	}
	slices.Sort(reads)
	reads = slices.DeleteFunc(slices.Compact(reads), func(i int) bool { return i >= len(binders) })
	if expands {
		if p.steps[node] = new(step); len(reads) > 0 {
			p.steps[node].binder = binders[reads[len(reads)-1]]
		}
	}
	return reads
}

// complete builds and checks every branch, and reports whether the plan can be expanded.
func (b *builder) complete(p *plan) bool {
	sound := b.prepare(p, p.body)
	p.Report = template.Check(b.statement, template.Context{
		Language: b.language,
		Picked:   func(head parser.Node) []string { return textsOf(p.plain[head]) },
		InputsOf: func(target *parser.Reference) (*template.Type, bool) {
			if m := b.meaningOf(target); m.plan != nil {
				return m.plan.Inputs, true
			}
			return nil, b.meaningOf(target).expr != nil
		},
	})
	for _, fault := range p.Faults {
		found := errorAt(fault.Span, fault.Rule, "%s", fault.Message)
		if found.Fix = fault.Fix; fault.Doubt {
			found.Severity = Warning
		}
		b.add(found)
		sound = sound && fault.Doubt
	}
	p.tag, p.examples = b.tag, map[string]*template.Value{}
	for name, example := range template.Examples(b.statement.Inputs) {
		var err error
		if p.examples[name], err = template.ValueOf(example, name); err != nil {
			b.add(errorAt(b.statement.Inputs.Span, template.RuleWrongType, "%s", err))
			return false
		}
	}
	return sound
}

// prepare reports whether a node and all within it are sound.
func (b *builder) prepare(p *plan, node parser.Node) bool {
	s := p.steps[node]
	if s == nil {
		e := b.expression(node)
		p.plain[node] = e
		return e != nil && b.agrees(p, node.Range(), e.Columns())
	}
	sound, parts := true, partsOf(node)
	for i, part := range parts {
		sound = b.prepare(p, part) && sound
		if _, isSequence := node.(*parser.Sequence); isSequence && i > 0 {
			b.checkOperatorSpace(parts[i-1], part)
		}
	}
	s.mayBeNothing = len(parts) > 0 && !slices.ContainsFunc(parts, p.neverNothing)
	switch node := node.(type) {
	case *parser.Reference:
		return b.prepareUse(p, s, &parser.Use{Target: node})
	case *parser.Use:
		return b.prepareUse(p, s, node) && sound
	case *parser.Operator:
		if node.Kind == parser.Or {
			s.weights = b.choiceWeights(node)
			return s.weights != nil && b.agrees(p, node.Span, len(s.weights[0])) && sound
		}
		return b.prepareOrder(p, s, node.Subscript, node.Arguments) && sound
	case *parser.Form:
		return b.prepareForm(p, s, node) && sound
	}
	return sound
}

func (p *plan) neverNothing(node parser.Node) bool {
	return p.steps[node] == nil || !p.steps[node].mayBeNothing
}

func (b *builder) agrees(p *plan, part parser.Span, columns int) bool {
	if columns > 1 && p.columns > 1 && columns != p.columns {
		b.add(columnMismatch(part, columns, p.columns))
		return false
	}
	p.columns = max(p.columns, columns)
	return true
}

func (b *builder) prepareUse(p *plan, s *step, use *parser.Use) bool {
	if s.target = b.meaningOf(use.Target).plan; s.target == nil {
		return false
	}
	s.literals = map[*parser.Field]*template.Value{}
	for _, argument := range use.Arguments {
		if literal, isLiteral := argument.Value.(*parser.Literal); isLiteral {
			// Check reports a value that is refused.
			s.literals[argument], _ = template.ValueOf(template.Data(literal), "")
		}
	}
	s.mayBeNothing = !s.target.neverNothing(s.target.body)
	return b.agrees(p, use.Target.Span, s.target.columns)
}

func (b *builder) prepareForm(p *plan, s *step, form *parser.Form) bool {
	mayBeNothing := func(argument parser.Argument) bool { return !p.neverNothing(argument.Body) }
	s.mayBeNothing = slices.ContainsFunc(form.Arguments, mayBeNothing)
	switch form.Kind {
	case parser.If:
		s.mayBeNothing = s.mayBeNothing || len(form.Arguments) == 1
	case parser.Case:
		s.branches = template.BranchesOf(form.Labels)
	case parser.Each:
		s.mayBeNothing = true
	case parser.Pick:
		s.mayBeNothing = s.mayBeNothing || !p.neverNothing(form.Head)
	case parser.List, parser.Join:
		s.mayBeNothing = !slices.ContainsFunc(form.Arguments, func(a parser.Argument) bool { return !mayBeNothing(a) })
	}
	if !b.prepareOrder(p, s, form.Subscript, form.Arguments) {
		return false
	}
	if s.order != nil && s.order.shuffle != nil {
		b.add(errorAt(form.Subscript.Range(), template.RuleBadForm, "a `list` keeps each item whole, so its distribution cannot have `shuffles`"))
		return false
	}
	return true
}

func (b *builder) prepareOrder(p *plan, s *step, subscript parser.Node, arguments []parser.Argument) bool {
	if subscript == nil {
		return true
	}
	varying := slices.IndexFunc(arguments, func(argument parser.Argument) bool { return !p.neverNothing(argument.Body) })
	if varying >= 0 && b.listsPermutations(subscript) {
		b.add(errorAt(subscript.Range(), ruleBadPermutation, "orders cannot be listed by number here, since the values decide how many arguments argument %d gives; write `perms -> 1` or `perms -> exp_mov_pen 1`", varying+1))
		return false
	}
	s.order = b.interleaveOrder(subscript, len(arguments))
	return s.order != nil && b.agrees(p, subscript.Range(), s.order.columns)
}

func (b *builder) listsPermutations(subscript parser.Node) bool {
	if name, isNamed := subscript.(*parser.Reference); isNamed {
		d := b.meaningOf(name).distribution
		return d != nil && d.order != nil && len(d.order.listed) > 0
	}
	return slices.ContainsFunc(subscript.(*parser.Distribution).Entries, func(entry *parser.Entry) bool { return entry.Kind == parser.Listed })
}
