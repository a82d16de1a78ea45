package lint

import (
	"strings"

	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "single-argument",
	Level:   Warning,
	Summary: "An `or` or an `interleave` has only one argument.",
	Reason:  "There is nothing to choose or to order. Often the commas between arguments are missing.",
	Fix: "Removes the operator. Safe if its argument is one term and it has no weight but 1. Unsafe for several " +
		"terms, which may have been meant as arguments. If they stand on several lines, it puts commas between the lines instead.",
	Bad:  "news = interleave(today rain fell)",
	Good: "news = interleave(today, rain, fell)",

	operator: checkSingleArgument,
})

func checkSingleArgument(p *pass, o operator) {
	if o.Kind == parser.Lock || len(o.Arguments) > 1 {
		return
	}
	only := o.Arguments[0]
	found := p.report(o.Keyword, "this `%s` has only one argument", o.Kind)
	sequence, several := only.Body.(*parser.Sequence)
	if several {
		found.Message += "; are commas missing?"
		if commas := commasAtLineEnds(p, sequence); commas != nil && only.Weights == nil {
			found.fix(false, "Put a comma after each line", commas...)
			return
		}
	}
	if o.Subscript == nil && (only.Weights == nil || len(only.Weights) == 1 && only.Weights[0].Value == 1) {
		found.fix(!several, "Remove the `"+o.Kind.String()+"`", p.unwrap(o)...)
	}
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
