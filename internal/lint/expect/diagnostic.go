package expect

import (
	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// The rule names under which expectations are reported. They have no levels, and cannot be suppressed.
const (
	RuleFailed    = "expect-failed"
	RuleUndecided = "expect-undecided"
)

// Summary describes one of this package's rules, and gives "" for any other.
func Summary(rule string) string {
	return map[string]string{
		RuleFailed:    "An expectation does not hold.",
		RuleUndecided: "The search could neither prove nor refute an expectation.",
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
