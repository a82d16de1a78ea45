package lint

import (
	"regexp"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

var missedKeyword = register(Rule{
	Name:    "missed-keyword",
	Level:   Warning,
	Summary: "What looks like an `expect` or an `import` is read as words.",
	Reason: "These are keywords only in lower case, `expect` before a `$name` and `import` before a path in double quotes. " +
		"Otherwise the line is a sentence. `widl test` cannot check such an `expect`, and so fails on it. " +
		"If you mean a sentence, give it a name.",
	Fix:  "Unsafe: writes the keyword's form.",
	Bad:  "news = rain fell\nexpect news best \"rain fell\"",
	Good: "news = rain fell\nexpect $news best \"rain fell\"",

	declaration: checkKeywords,
})

var (
	// nearExpect also takes the keyword with letters swapped, doubled or dropped, as in "except".
	nearExpect = regexp.MustCompile(`^(?i:e[xpect]{3,6}(?:s|ed)?)[\s\pZ]+\$?([\pL_][\pL\pM\pN_.-]*)(?s:\[.*\])?[\s\pZ]+(?:accepts|rejects|best|says)[\s\pZ]+["“']`)
	nearImport = regexp.MustCompile(`^(?i:import)[\s\pZ]+["'“‘<]?([^"\\\n]+?\.widl)["'”’>]?(?:[\s\pZ]+as[\s\pZ]+\S+)?$`)
	// pathEnd is what closes a path that nearImport found.
	pathEnd = regexp.MustCompile(`^["'”’>]?`)
)

// MissedExpectations gives, as errors, the lines that look like expectations but are read as words. It leaves
// out those for which the rule is off or suppressed.
func MissedExpectations(file *analysis.File, settings *config.Lint) []analysis.Diagnostic {
	if missedKeyword.levelUnder(settings) == Off {
		return nil
	}
	var missed []analysis.Diagnostic
	r, suppressions := &run{file: file, settings: settings}, readSuppressions(file)
	for _, d := range file.Definitions {
		if !nearExpect.MatchString(d.Text) {
			continue
		}
		p := pass{run: r, Definition: d, rule: missedKeyword}
		checkKeywords(&p)
		for _, found := range p.found {
			if located := r.locate(d, found); !suppressions.cover(located.Rule, located.Span.Start) {
				located.Severity = analysis.Error
				missed = append(missed, located)
			}
		}
	}
	return missed
}

func checkKeywords(p *pass) {
	if p.Name != nil || p.Body == nil || !p.IsExpression() {
		return
	}
	if match := nearExpect.FindStringSubmatchIndex(p.Text); match != nil {
		span, right := parser.Span{End: match[3]}, "expect $"+p.Text[match[2]:match[3]]
		p.report(span, "this line is read as words, so it is never tested; write %s", display.Quote(right)).
			fix(false, "Make it an expectation", parser.Edit{Span: span, Text: right})
	} else if match := nearImport.FindStringSubmatchIndex(p.Text); match != nil {
		span := parser.Span{End: match[3] + len(pathEnd.FindString(p.Text[match[3]:]))}
		right := `import "` + p.Text[match[2]:match[3]] + `"`
		p.report(span, "this line is read as words, so it imports nothing; write %s", display.Quote(right)).
			fix(false, "Make it an import", parser.Edit{Span: span, Text: right})
	}
}
