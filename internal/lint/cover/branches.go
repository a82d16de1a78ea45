package cover

import (
	"maps"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// Reach knows which branches the `expect` lines of some files take, and a trial that would take each of the others.
// All must come from one frozen view, since branches are known by their syntax.
type Reach struct {
	expected map[template.Branch]bool
	tried    map[template.Branch]*Trial
	followed map[*analysis.Definition]bool
}

// NewReach knows of no branch.
func NewReach() *Reach {
	return &Reach{map[template.Branch]bool{}, map[template.Branch]*Trial{}, map[*analysis.Definition]bool{}}
}

// Add takes in a file's `expect` lines, and its subjects once they have run.
func (r *Reach) Add(file *analysis.File, subjects []*Subject) {
	for _, d := range file.Definitions {
		if d.Tested() != nil {
			maps.Copy(r.expected, d.Branches(nil))
			r.follow(file, d)
		}
	}
	for _, subject := range subjects {
		for _, t := range slices.Backward(subject.shortestFirst()) {
			for branch := range subject.Definition.Branches(t.values) {
				if earlier := r.tried[branch]; !t.Failed() && (earlier == nil || len(t.Use()) <= len(earlier.Use())) {
					r.tried[branch] = t
				}
			}
		}
	}
}

// follow takes in the declarations with no inputs that one names, since those are expanded only once, by themselves.
func (r *Reach) follow(file *analysis.File, d *analysis.Definition) {
	lexical.EachReference(d.Declaration, func(reference *parser.Reference) {
		home, named := file.Resolve(reference)
		if named == nil || named.Expr == nil || r.followed[named] {
			return
		}
		if r.followed[named] = true; named.Inputs == nil {
			maps.Copy(r.expected, named.Branches(nil))
		}
		r.follow(home, named)
	})
}

// Unreached gives a warning for each outermost branch of a file that no `expect` line takes, and counts all branches.
func (r *Reach) Unreached(file *analysis.File) (findings []analysis.Diagnostic, reached, all int) {
	for _, d := range file.Definitions {
		var reported []parser.Span
		parser.Walk(d.Body, func(node parser.Node) bool {
			form, isForm := node.(*parser.Form)
			if !isForm || form.Kind != parser.If && form.Kind != parser.Case || d.Expr == nil {
				return true
			}
			within := slices.ContainsFunc(reported, func(span parser.Span) bool { return span.Contains(form.Span) })
			count := len(form.Arguments)
			if form.Kind == parser.If {
				count = 2
			}
			for index := range count {
				branch := template.Branch{Form: form, Index: index}
				if all++; r.expected[branch] {
					reached++
				} else if !within {
					span, message := r.describe(d, branch)
					findings = append(findings, analysis.Diagnostic{Span: d.Locate(span), Severity: analysis.Warning, Rule: expect.RuleUnreached, Message: message})
					reported = append(reported, span)
				}
			}
			return true
		})
	}
	return findings, reached, all
}

func (r *Reach) describe(d *analysis.Definition, branch template.Branch) (span parser.Span, message string) {
	form := branch.Form
	if branch.Index == len(form.Arguments) {
		span, message = parser.Span{Start: form.Start, End: form.Open}, "no `expect` line makes `"+d.Source(parser.Span{Start: form.Start, End: form.Open})+"` fail"
	} else {
		span, message = form.Arguments[branch.Index].Span, "no `expect` line reaches this branch"
	}
	if form.Kind == parser.Case {
		span.Start = form.Labels[branch.Index].Start
	}
	if t := r.tried[branch]; t != nil {
		message += "; this would: expect " + t.Use() + " says " + template.Quote(t.Prose)
	}
	return span, message
}
