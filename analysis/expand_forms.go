package analysis

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/parser"
)

func (x *expander) form(form *parser.Form, step *step, s *scope) *Expr {
	var e *Expr
	sound := x.failure == nil
	switch form.Kind {
	case parser.If:
		if passes(s.lookUp(form.Head.(*parser.Variable))) {
			e = x.take(form, 0, s)
		} else {
			e = x.take(form, 1, s)
		}
	case parser.Case:
		e = x.branch(form, step, s)
	case parser.Each:
		e = x.sequenceOf(form.Span, x.rounds(form, s))
	case parser.Pick:
		e = x.pick(form, s)
	case parser.List:
		e = x.list(form, step.order, s)
	case parser.Join:
		separator := form.Head.(*parser.Literal).Text
		e = x.fused(form, x.spread(form.Arguments, s), func(texts [][]prose.Word) []prose.Word {
			if !x.spend(len(texts)*(len(separator)/bytesPerStep), form.Span) {
				return nil
			}
			return prose.Join(texts, separator)
		})
	case parser.Inflect:
		e = x.inflected(form, s)
	}
	// The outermost form is to blame for a runaway, wherever within it the work ran out.
	if sound && x.work > maxExpansion && form.Kind != parser.If && form.Kind != parser.Case {
		x.failure, x.formRanAway = nil, true
		x.fail(headOf(form), ruleLimit, "this `%s` takes more than the limit of %s steps to expand", form.Kind, display.Int(maxExpansion))
	}
	return e
}

func headOf(form *parser.Form) parser.Span { return parser.Span{Start: form.Start, End: form.Open} }

// passes counts an expression as absent if it is nothing, or can have no word.
func passes(value *template.Value) bool {
	if value == nil || value.Kind != template.Expression {
		return value.Passes()
	}
	return value.Expression.(argument).expr.known().longest > 0
}

func (x *expander) branch(form *parser.Form, step *step, s *scope) *Expr {
	variable := form.Head.(*parser.Variable)
	value := x.read(variable, s, template.Text, template.Number, template.Flag, template.List, template.Expression)
	if value == nil {
		return nil
	}
	path := value.Name
	name := func() string { return display.Quote(cmp.Or(path, variable.String())) }
	if passed, isPassed := value.Expression.(argument); isPassed {
		if value = (&template.Value{Kind: template.Text}); passed.expr != nil {
			if math.Abs(passed.expr.total(counting)) > 1e-9 {
				return x.fail(variable.Span, template.RuleWrongType, "%s is an expression with no single text for `case` to see; draw one with `pick`", name())
			}
			for _, only := range x.derivations(passed.expr, form) {
				value.Text = labelOf(x.wordsOf(only, form.Span))
			}
		}
	}
	index, missing := step.branches.For(value, s.language)
	if missing != "" {
		return x.fail(headOf(form), template.RuleMissingCase, "the `case` on %s has no branch for %s, and none for `other`", name(), missing)
	}
	return x.take(form, index, s)
}

// take expands a branch. The second of an `if` need not be written.
func (x *expander) take(form *parser.Form, index int, s *scope) *Expr {
	if x.taken != nil {
		x.taken[template.Branch{Form: form, Index: index}] = true
	}
	if index == len(form.Arguments) {
		return nil
	}
	return x.expand(form.Arguments[index].Body, s)
}

// language is asked for only by forms whose check asked for it too.
func (p *plan) language() language.Tag { return *cmp.Or(p.tag, &language.English) }

// within gives the scope of one round of a form.
func (s *scope) within(form *parser.Form, values ...*template.Value) *scope {
	inner := &scope{plan: s.plan, outer: s, binder: form, values: make(map[string]*template.Value, len(values))}
	for i, name := range form.Names {
		inner.values[name.Text] = values[min(i, len(values)-1)]
	}
	return inner
}

// firstScope is that of a form's first round. Without one, its names are absent.
func (x *expander) firstScope(form *parser.Form, s *scope) *scope {
	var values []*template.Value
	if form.Kind == parser.Pick {
		values, _ = x.draws(form, x.expand(form.Head, s), s)
	} else if list := s.lookUp(form.Head.(*parser.Variable)); list != nil {
		values = list.Items
	}
	if len(values) == 0 {
		return s.within(form, nil)
	}
	return s.within(form, values...)
}

func (x *expander) rounds(form *parser.Form, s *scope) (parts []*Expr) {
	list := x.read(form.Head.(*parser.Variable), s, template.List)
	for i := 0; x.failure == nil && i < len(list.Items) && x.spend(stepsPerRound, form.Span); i++ {
		parts = append(parts, x.expand(form.Arguments[0].Body, s.within(form, list.Items[i])))
	}
	return parts
}

// draws gives a value for each derivation of a pick's expression. Only several draws need its Text.
func (x *expander) draws(form *parser.Form, head *Expr, s *scope) (values []*template.Value, weights []Weights) {
	if head == nil {
		return nil, nil
	}
	for _, d := range x.derivations(head, form) {
		value := &template.Value{Kind: template.Expression, Expression: argument{x.expressionOf(d, form.Head.Range()), s.statement}}
		if len(form.Names) > 1 {
			value.Text = parser.Normalize(prose.ModelText(x.wordsOf(d, form.Span)))
		}
		values, weights = append(values, value), append(weights, d.weights)
	}
	return values, weights
}

func (x *expander) pick(form *parser.Form, s *scope) *Expr {
	head := x.expand(form.Head, s)
	if head.Empty() {
		return head
	}
	if !x.mayList(float64(len(form.Names))*head.total(counting), form) {
		return nil
	}
	values, odds := x.draws(form, head, s)
	var choices []*Expr
	var weights []Weights
	for indices := range combinations(slices.Repeat([]int{len(values)}, len(form.Names))) {
		drawn, weight, repeats := make([]*template.Value, len(indices)), Weights{1}, false
		for i, index := range indices {
			repeats = repeats || slices.ContainsFunc(drawn[:i], func(v *template.Value) bool { return v.Text == values[index].Text })
			drawn[i], weight = values[index], weight.times(odds[index])
		}
		var choice *Expr
		if x.spend(stepsPerRound, form.Span) && !repeats {
			choice = x.expand(form.Arguments[0].Body, s.within(form, drawn...))
		}
		choices, weights = append(choices, choice), append(weights, weight)
	}
	return x.choiceOf(form.Span, choices, weights)
}

func (x *expander) inflected(form *parser.Form, s *scope) *Expr {
	name := "plural"
	if literal, isNamed := form.Head.(*parser.Literal); isNamed {
		name = literal.Text
	} else if value := x.read(form.Head.(*parser.Variable), s, template.Number, template.List); value != nil {
		if count, _ := value.Count(); template.IsOne(count) {
			name = ""
		}
	}
	wordForm := template.WordFormNamed(name)
	return x.fused(form, present([]*Expr{x.expand(form.Arguments[0].Body, s)}), func(texts [][]prose.Word) []prose.Word {
		if wordForm == nil {
			return texts[0]
		}
		return wordForm.Apply(texts[0], s.language())
	})
}

// fused is a choice of single units, with one made from each way to take a derivation of every part.
func (x *expander) fused(form *parser.Form, parts []*Expr, fuse func([][]prose.Word) []prose.Word) *Expr {
	logCount := 0.0
	for _, part := range parts {
		if logCount += part.total(counting); part.Empty() {
			return part
		}
	}
	if len(parts) == 0 || !x.mayList(logCount, form) {
		return nil
	}
	lists, counts := make([][]derivation, len(parts)), make([]int, len(parts))
	for i, part := range parts {
		lists[i] = x.derivations(part, form)
		counts[i] = len(lists[i])
	}
	var choices []*Expr
	var weights []Weights
	for indices := range combinations(counts) {
		if !x.spend(stepsPerRound+len(parts), form.Span) {
			return nil
		}
		texts, weight := make([][]prose.Word, len(parts)), Weights{1}
		for i, index := range indices {
			texts[i], weight = x.wordsOf(lists[i][index], form.Span), weight.times(lists[i][index].weights)
		}
		choices, weights = append(choices, x.unit(form.Span, fuse(texts))), append(weights, weight)
	}
	return x.choiceOf(form.Span, choices, weights)
}
