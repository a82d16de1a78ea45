package lint

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"unicode/utf8"
)

// List gives a line for each rule, with its default level and its summary.
func List() string {
	var list strings.Builder
	table := tabwriter.NewWriter(&list, 0, 0, 2, ' ', 0)
	for _, rule := range Rules() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", rule.Name, rule.Level, rule.Summary)
	}
	_ = table.Flush()
	return list.String()
}

// Explain gives all that the manual says of a rule, as Markdown that also reads well in a terminal.
func (r *Rule) Explain() string {
	level := "Default level: " + r.Level.String() + "."
	if r.Fatal {
		level = "Always an error: it cannot be turned off or suppressed."
	}
	parts := []string{"## " + r.Name, wrap(r.Summary + " " + level), wrap(r.Reason)}
	if r.Beside.Name != "" {
		parts = append(parts, "With this `"+r.Beside.Name+"`:", block(r.Beside.Text))
	}
	parts = append(parts, "Bad:", block(r.Bad), "Good:", block(r.Good))
	if r.Fix != "" {
		parts = append(parts, wrap("Fix. "+r.Fix))
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// block indents an example, and spells out the bytes that are not UTF-8.
func block(text string) string {
	var shown strings.Builder
	for i, r := range text {
		if r == utf8.RuneError {
			fmt.Fprintf(&shown, `\x%02x`, text[i])
		} else {
			shown.WriteRune(r)
		}
	}
	return "    " + strings.ReplaceAll(shown.String(), "\n", "\n    ")
}

func wrap(paragraph string) string {
	const width = 80
	var lines []string
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}
