package lint

import (
	"regexp"
	"strings"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "thousands-comma",
	Level:   Warning,
	Summary: "The comma in a number separates arguments.",
	Reason: "`or(1,000, 2,000)` has four choices. Quote a number to keep its commas, or put a space after the comma if " +
		"two arguments are meant.",
	Fix:  "Unsafe: quotes the number.",
	Bad:  "prize = or(1,000, 2,000) dollars",
	Good: `prize = or("1,000", "2,000") dollars`,

	operator: checkThousands,
	bySyntax: true,
})

var (
	leadingGroup = regexp.MustCompile(`^\p{Sc}?[1-9]\d{0,2}$`)
	laterGroup   = regexp.MustCompile(`^\d{3}(\.\d+)?$`)
)

func checkThousands(p *pass, o operator) {
	tight := func(i int) bool { return o.Arguments[i].Start == o.Arguments[i-1].End+1 }
	spaced := false
	for i := 1; i < len(o.Arguments); i++ {
		spaced = spaced || !tight(i)
	}
	for i := 1; i < len(o.Arguments); i++ {
		_, number := endsOf(o.Arguments[i-1].Body)
		if !tight(i) || !leadingGroup.MatchString(p.Source(number)) {
			continue
		}
		lead := number
		for ; i < len(o.Arguments) && o.Arguments[i].Start == number.End+1; i++ {
			group, _ := endsOf(o.Arguments[i].Body)
			if !laterGroup.MatchString(p.Source(group)) {
				break
			}
			number.End = group.End
		}
		// Someone who spaces no comma may mean or(100,200,300) as it reads, but no number starts with 0.
		if text := p.Source(number); number != lead && (spaced || strings.Contains(text, ",0")) {
			p.report(number, "the comma in %s separates arguments; to keep the number whole, quote it", display.Quote(text)).
				fix(false, "Quote the number", parser.Edit{Span: number, Text: `"` + text + `"`})
		}
	}
}

// endsOf gives the first and the last term of an argument.
func endsOf(body parser.Node) (first, last parser.Span) {
	if sequence, ok := body.(*parser.Sequence); ok {
		return sequence.Terms[0].Range(), sequence.Terms[len(sequence.Terms)-1].Range()
	}
	return body.Range(), body.Range()
}
