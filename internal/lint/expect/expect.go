// Package expect decides the `expect` lines of a file, for `widl test` and for the editor.
package expect

import (
	"context"
	"errors"
	"fmt"
	"sort"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
)

// An Expectation is one `expect` line.
type Expectation struct {
	*parser.Expect
	File        *analysis.File
	Declaration parser.Declaration
}

// In lists a file's expectations in source order. One with a syntax error is not among them.
func In(file *analysis.File) []Expectation {
	var all []Expectation
	for _, declaration := range file.Syntax.Declarations {
		if line, ok := declaration.Body.(*parser.Expect); ok {
			all = append(all, Expectation{line, file, declaration})
		}
	}
	return all
}

// An Outcome says whether an expectation holds.
type Outcome uint8

// The outcomes. An expectation is undecided when the search could neither prove nor refute it.
const (
	Undecided Outcome = iota
	Fail
	Pass
)

// A Result is an outcome with its reason.
type Result struct {
	Outcome Outcome
	Message string
	// Update makes a failed `best` or `says` line hold. It is nil unless the search was proved.
	Update *parser.Fix
	// Loses says that such a line fails though the expression can produce its text.
	Loses bool
	// Respelled is set if a line fails on a text that the expression spells otherwise, and is that spelling.
	Respelled string
}

// Ranks reports whether the line is about the best realization, and so depends on the models.
func (e Expectation) Ranks() bool { return e.Verb == "best" || e.Verb == "says" }

// Label is the line without its keyword, on one line.
func (e Expectation) Label() string {
	use := e.Target.Span
	if e.Use != nil {
		use = e.Use.Span
	}
	return lexical.Scan(e.Declaration.Text, use).String() + " " + e.Verb + " " + e.Declaration.Source(e.Sentence.Span)
}

// Decide decides an expectation. The options' limits hold for each search, of which it may need several. The language
// is that of the prose. The error reports bad options or a cancelled context.
func (e Expectation) Decide(ctx context.Context, options realize.Options, tag language.Tag) (result Result, err error) {
	switch expr, fault := e.Tested(); {
	case expr == nil:
		return Result{Outcome: Fail, Message: fault}, nil
	case e.Verb == "says":
		result, err = e.decideSays(ctx, expr, options, tag)
	case e.Verb == "best":
		result, err = e.decideBest(ctx, expr, options)
	default:
		result, err = e.decideMatch(ctx, expr, options)
	}
	if errors.Is(err, realize.ErrLimit) || errors.Is(err, realize.ErrTooLarge) {
		return Result{Message: "undecided: " + err.Error() + "; " + moreRoom}, nil
	}
	return result, err
}

const moreRoom = "try a longer timeout or more memory"

// Tested gives the expression under test, or else says why there is none.
func (e Expectation) Tested() (expr *analysis.Expr, fault string) {
	line, diagnostics := e.Declaration.Range(), e.File.Diagnostics
	i := sort.Search(len(diagnostics), func(i int) bool { return diagnostics[i].Span.Start >= line.Start })
	for ; i < len(diagnostics) && diagnostics[i].Span.Start < line.End; i++ {
		if diagnostics[i].Severity == analysis.Error {
			return nil, diagnostics[i].Message
		}
	}
	if index, _ := e.File.Syntax.DeclarationAt(line.Start); e.File.Definitions[index].Tested() != nil {
		return e.File.Definitions[index].Tested(), ""
	}
	return nil, e.name() + " cannot be tested: it, or something that it uses, has errors, which `widl lint` shows"
}

func (e Expectation) name() string { return "`" + e.Declaration.Source(e.Target.Span) + "`" }

func (e Expectation) decideMatch(ctx context.Context, expr *analysis.Expr, options realize.Options) (Result, error) {
	if e.Verb == "accepts" && !expr.Empty() && isRecognized(expr, e.Sentence.Text) {
		return Result{Outcome: Pass}, ctx.Err()
	}
	// Scores and the word limit have no say in what an expression can produce.
	options.Scoring, options.MaxWords = realize.Scoring{}, 0
	verdict, err := realize.Score(ctx, expr, e.Sentence.Text, options)
	if err != nil {
		return Result{}, err
	}
	if !verdict.Accepted && e.Verb == "accepts" {
		return e.rejected(ctx, expr, verdict, options), ctx.Err()
	}
	result := Result{Outcome: Fail, Message: e.name() + " can produce this text"}
	if !verdict.Accepted {
		result.Message = fmt.Sprintf("%s cannot produce this text: %s", e.name(), Mismatch(verdict))
	}
	if verdict.Accepted == (e.Verb == "accepts") {
		result.Outcome = Pass
	}
	return result, nil
}

// rejected is the failure of a line whose text the expression cannot produce.
func (e Expectation) rejected(ctx context.Context, expr *analysis.Expr, verdict realize.Verdict, options realize.Options) Result {
	rejection := Diagnose(ctx, expr, verdict, options)
	if !rejection.Whole {
		return Result{Outcome: Fail, Message: e.name() + " cannot produce this text: " + rejection.Reason}
	}
	return Result{Outcome: Fail, Message: e.name() + " can produce this text, but not as typed: " + rejection.Reason, Respelled: rejection.Respelled}
}

// The rule names under which expectations and coverage are reported. They have no levels, and cannot be suppressed.
const (
	RuleFailed      = "expect-failed"
	RuleUndecided   = "expect-undecided"
	RuleCoverFailed = "cover-failed"
	RuleUnreached   = "cover-unreached"
)

// Summary describes one of this package's rules, and gives "" for any other.
func Summary(rule string) string {
	return map[string]string{
		RuleFailed:      "An expectation does not hold.",
		RuleCoverFailed: "A template gives no sentence for some values.",
		RuleUnreached:   "No expectation reaches a branch of a template.",
		RuleUndecided:   "The search could neither prove nor refute an expectation.",
	}[rule]
}

// Diagnostic places a result other than [Pass] at the expected text.
func (e Expectation) Diagnostic(result Result) analysis.Diagnostic {
	rule := RuleFailed
	if result.Outcome == Undecided {
		rule = RuleUndecided
	}
	return analysis.Diagnostic{
		Span: e.Declaration.Locate(e.Sentence.Span), Severity: analysis.Error, Rule: rule, Message: result.Message, Fix: result.Update,
	}
}

// Hidden gives the faults that may hide expectations from [In]: syntax errors, and mistyped `expect` lines.
func Hidden(file *analysis.File, settings *config.Lint) []analysis.Diagnostic {
	var faults []analysis.Diagnostic
	for _, d := range file.Diagnostics {
		index, inside := file.Syntax.DeclarationAt(d.Span.Start)
		if d.Severity == analysis.Error && (!inside || file.Definitions[index].Body == nil) {
			faults = append(faults, d)
		}
	}
	return append(faults, lint.MissedExpectations(file, settings)...)
}
