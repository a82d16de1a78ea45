package complete

import (
	"regexp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/parser"
)

// unfinishedSuppression captures the rules that are named already, and the one being typed.
var unfinishedSuppression = regexp.MustCompile(`^#[\s\pZ]*widl:[\s\pZ]*ignore(?:-file)?[\s\pZ]+((?:[\w-]+[\s\pZ]*,[\s\pZ]*)*)([\w-]*)$`)

// rules takes a comment as far as the cursor. Nothing else is completed in comments.
func rules(comment string, offset int) List {
	match := unfinishedSuppression.FindStringSubmatch(comment)
	if match == nil {
		return List{}
	}
	named, typed := strings.Fields(strings.ReplaceAll(match[1], ",", " ")), match[2]
	var items []Item
	for _, rule := range lint.Rules() {
		if !rule.Fatal && !slices.Contains(named, rule.Name) {
			items = append(items, Item{Kind: Rule, Label: rule.Name, Text: rule.Name, Documentation: rule.Summary})
		}
	}
	return List{parser.Span{Start: offset - len(typed), End: offset}, starting(typed, items...)}
}
