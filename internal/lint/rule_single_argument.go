package lint

import (
	"regexp"
	"strings"

	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "single-argument",
	Level:   Warning,
	Summary: "An `or` or an `interleave` has only one argument.",
	Reason:  "There is nothing to choose or to order. Often the commas between arguments are missing.",
	Fix: "Safe: removes an operator around one word, name or operator that has no weight but 1. Unsafe: puts commas " +
		"between lines, or in place of semicolons or slashes. Anything else may be several arguments, and is left to you.",
	Bad:  "news = interleave(today; rain; fell)",
	Good: "news = interleave(today, rain, fell)",

	operator: checkSingleArgument,
	bySyntax: true,
})

func checkSingleArgument(p *pass, o operator) {
	if o.Kind == parser.Lock || len(o.Arguments) > 1 {
		return
	}
	only := o.Arguments[0]
	if template.Spreads(only) {
		return
	}
	found := p.report(o.Keyword, "this `%s` has only one argument", o.Kind)
	sequence, several := only.Body.(*parser.Sequence)
	if several || isPlainWord(only.Body) && !oneWord.MatchString(p.Source(only.Body.Range())) {
		found.Message += "; are commas missing?"
		if commas := commasForSeparators(p, only.Body); commas != nil && only.Weights == nil {
			found.fix(false, "Part the arguments with commas", commas...)
		} else if several && only.Weights == nil {
			found.fix(false, "Put a comma after each line", commasAtLineEnds(p, sequence)...)
		}
		return
	}
	if o.Subscript == nil && (only.Weights == nil || len(only.Weights) == 1 && only.Weights[0].Value == 1) {
		found.fix(true, "Remove the `"+o.Kind.String()+"`", p.unwrap(o)...)
	}
}

var (
	// oneWord has no sign in it that could have been meant to part it.
	oneWord   = regexp.MustCompile(`^(?:[\pL\pM\pN]+(?:['’-][\pL\pM\pN]+)*|.)$`)
	separator = regexp.MustCompile(`[;；/／]`)
)

// commasForSeparators leaves addresses and fractions alone.
func commasForSeparators(p *pass, body parser.Node) (commas []parser.Edit) {
	terms := []parser.Node{body}
	if sequence, ok := body.(*parser.Sequence); ok {
		terms = sequence.Terms
	}
	for _, term := range terms {
		word := p.Source(term.Range())
		if !isPlainWord(term) || strings.Contains(word, "/") && strings.ContainsAny(word, ":.0123456789") {
			continue
		}
		for _, match := range separator.FindAllStringIndex(word, -1) {
			commas = append(commas, parser.Edit{Span: parser.Span{Start: term.Range().Start + match[0], End: term.Range().Start + match[1]}, Text: ","})
		}
	}
	return commas
}

func commasAtLineEnds(p *pass, sequence *parser.Sequence) []parser.Edit {
	var commas []parser.Edit
	for i, term := range sequence.Terms[1:] {
		end := sequence.Terms[i].Range().End
		if gap := p.Text[end:term.Range().Start]; strings.ContainsAny(gap, "\r\n") && !strings.Contains(gap, "·") {
			commas = append(commas, parser.Edit{Span: parser.Span{Start: end, End: end}, Text: ","})
		}
	}
	return commas
}
