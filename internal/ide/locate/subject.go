package locate

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// A Subject is the expression that a question at some place is most likely about.
type Subject struct {
	File *analysis.File
	Target
	// Sentence is the text of the `expect` line at the place, if there is one.
	Sentence *string
	// Guessed says that the place has no tie to the expression, which is only the nearest.
	Guessed bool
}

// SubjectAt gives what is selected, or what the `expect` line there tests, or what the comment there
// documents, or else the nearest expression. It is false if the file has none.
func SubjectAt(file *analysis.File, selection parser.Span) (Subject, bool) {
	if target, found := Selected(file, selection); found {
		return Subject{File: file, Target: target}, true
	}
	if e, found := ExpectationAt(file, selection); found {
		if home, d := file.Resolve(e.Target); d != nil && d.IsExpression() {
			return Subject{File: home, Target: Tested(e), Sentence: &e.Sentence.Text}, true
		}
	}
	next, _ := file.Syntax.DeclarationAt(selection.Start)
	below := slices.IndexFunc(file.Definitions[next:], (*analysis.Definition).IsExpression)
	if below == 0 {
		comments := file.Syntax.CommentsAbove(file.Definitions[next].Declaration)
		if len(comments) > 0 && file.Syntax.LineAt(comments[0].Start) <= file.Syntax.LineAt(selection.Start) {
			return Subject{File: file, Target: Whole(file.Definitions[next])}, true
		}
	}
	for _, d := range slices.Backward(file.Definitions[:next]) {
		if d.IsExpression() {
			return Subject{File: file, Target: Whole(d), Guessed: true}, true
		}
	}
	if below < 0 {
		return Subject{}, false
	}
	return Subject{File: file, Target: Whole(file.Definitions[next+below]), Guessed: true}, true
}

// WhyBroken names the error that leaves a declaration with no expression, be it in another that it uses.
func WhyBroken(file *analysis.File, d *analysis.Definition) error {
	home, culprit, seen := file, d, map[*analysis.Definition]bool{d: true}
	for deeper := true; deeper; {
		deeper = false
		from := home
		lexical.EachReference(culprit.Declaration, func(reference *parser.Reference) {
			if there, used := from.Resolve(reference); !deeper && used != nil && used.IsExpression() && used.Expr == nil && !seen[used] {
				home, culprit, seen[used], deeper = there, used, true, true
			}
		})
	}
	subject := nameOf(d) + " has"
	if culprit != d {
		subject = nameOf(d) + " uses " + nameOf(culprit) + ", which has"
	}
	for _, fault := range home.Diagnostics {
		if fault.Severity == analysis.Error && Touches(fault.Span, culprit.Range()) {
			place := fmt.Sprint("line ", home.Syntax.LineAt(fault.Span.Start))
			if home != file {
				place += " of " + filepath.Base(home.Path)
			}
			return fmt.Errorf("%s an error on %s: %s", subject, place, fault.Message)
		}
	}
	return errors.New(subject + " an error in an import or a distribution that it uses")
}

func nameOf(d *analysis.Definition) string {
	if d.Name == nil {
		return "this expression"
	}
	return "`" + d.Name.Text + "`"
}

// Tested gives the expression that an expectation names, with the line's arguments. Its Expr is nil if there is no sound one.
func Tested(e expect.Expectation) Target {
	_, d := e.File.Resolve(e.Target)
	if d == nil {
		return Target{}
	}
	target := Whole(d)
	if e.Use != nil {
		target.Expr, _ = e.Tested()
		target.Values = map[string]any{}
		for _, argument := range e.Use.Arguments {
			if literal, isLiteral := argument.Value.(*parser.Literal); isLiteral {
				target.Values[argument.Name.Text] = template.Data(literal)
			}
		}
	}
	return target
}

// PassesExpression reports whether a line has an argument that is no value, and so is not among its target's Values.
func PassesExpression(e expect.Expectation) bool {
	return e.Expect != nil && e.Use != nil && len(Tested(e).Values) < len(e.Use.Arguments)
}

// ExpectationAt gives the expectation that a span starts in, or on the line of.
func ExpectationAt(file *analysis.File, span parser.Span) (expect.Expectation, bool) {
	if d := definitionOnLine(file, span.Start); d != nil {
		line, ok := d.Body.(*parser.Expect)
		return expect.Expectation{Expect: line, File: file, Declaration: d.Declaration}, ok
	}
	return expect.Expectation{}, false
}
