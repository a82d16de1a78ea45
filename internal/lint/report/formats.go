package report

import "github.com/widl-lang/widl/internal/text/terminal"

// Formats lists the names that [For] takes, with the default first.
func Formats() []string { return []string{"text", "json", "github", "sarif", "junit"} }

// For gives the reporter of one of the [Formats], or nil for any other name.
func For(format string, style terminal.Style) Reporter {
	return map[string]Reporter{
		"text":   Text{style},
		"json":   JSON{},
		"github": GitHub{},
		"sarif":  SARIF{},
		"junit":  JUnit{},
	}[format]
}
