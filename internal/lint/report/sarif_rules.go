package report

import (
	"fmt"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/lint/expect"
)

// sarifRule describes a rule of the linter or of expectations.
func sarifRule(name string) object {
	rule := lint.Lookup(name)
	if rule == nil {
		summary := sarifMessage(expect.Summary(name))
		return object{
			"id": name, "shortDescription": summary, "fullDescription": summary, "help": summary,
			"defaultConfiguration": object{"level": sarifLevels[analysis.Error]},
		}
	}
	configuration := object{"enabled": false}
	if rule.Level != lint.Off {
		configuration = object{"level": sarifLevels[rule.Level.Severity()]}
	}
	advice := strings.TrimSpace(rule.Reason + "\n\n" + rule.Fix)
	help := sarifMessage(advice)
	help["markdown"] = sarifBraces.Replace(fmt.Sprintf("%s\n\nBad:\n\n```\n%s\n```\n\nGood:\n\n```\n%s\n```",
		advice, strings.TrimSpace(rule.Bad), strings.TrimSpace(rule.Good)))
	return object{
		"id": name, "shortDescription": sarifMessage(rule.Summary), "fullDescription": sarifMessage(rule.Reason), "help": help,
		"defaultConfiguration": configuration,
	}
}
