package lint

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "missed-arrow",
	Level:   Warning,
	Summary: "A mistyped arrow, or the weight after it, is read as words.",
	Reason: "A weight follows `->`. If every choice ends in a number and these sum to 1, they are likely weights, but " +
		"would be part of the text. So would the first dash of `-->`. If you mean that, use quotes.",
	Fix:  "Unsafe: writes `->`.",
	Bad:  "drink = or(tea: 0.7, coffee: 0.3)",
	Good: "drink = or(tea -> 0.7, coffee -> 0.3)",

	operator: checkArrows,
	bySyntax: true,
})

// nearWeight finds what stands for the arrow, and the number, at the end of a choice.
var nearWeight = regexp.MustCompile(`[^\s:](\s*(?::|[-–—−] ?>|[⇒⟶➔])\s*|\s+)(0?\.\d+|\d+(?:\.\d+)?%)$`)

func checkArrows(p *pass, o operator) {
	checkLongArrows(p, o)
	if o.Kind != parser.Or || o.Subscript != nil || len(o.Arguments) < 2 {
		return
	}
	var edits []parser.Edit
	sum := 0.0
	for _, argument := range o.Arguments {
		// Only the end is read, so that nested choices are not read again at each level.
		const longest = 60
		from := max(argument.Start, argument.End-longest)
		tail := p.Text[from:argument.End]
		if len(argument.Weights) > 0 || !strings.ContainsAny(tail[len(tail)-1:], "0123456789%") {
			return
		}
		match := nearWeight.FindStringSubmatchIndex(tail)
		if match == nil || strings.ContainsAny(tail[match[2]:match[3]], "\r\n") {
			return
		}
		// "1:0.5" is a ratio.
		if before := tail[match[2]-1]; tail[match[2]:match[3]] == ":" && '0' <= before && before <= '9' {
			return
		}
		digits, percent := strings.CutSuffix(tail[match[4]:], "%")
		value, _ := strconv.ParseFloat(digits, 64)
		if percent {
			// "up 40%, down 60%" is ordinary prose.
			if strings.TrimSpace(tail[match[2]:match[3]]) == "" {
				return
			}
			value /= 100
		}
		sum += value
		edits = append(edits, parser.Edit{Span: parser.Span{Start: from + match[2], End: from + match[3]}, Text: " -> "})
	}
	if math.Abs(sum-1) <= 0.02 {
		p.report(o.Keyword, "the numbers that end these choices are read as words; a weight follows `->`").
			fix(false, "Write `->` before each", edits...)
	}
}

// checkLongArrows finds "-->", whose first dash would end the choice as a word.
func checkLongArrows(p *pass, o operator) {
	for _, argument := range o.Arguments {
		first, last := endsOf(argument.Body)
		if first != last && strings.Trim(p.Source(last), "-") == "" && strings.HasPrefix(p.Text[last.End:], "->") {
			p.report(parser.Span{Start: last.Start, End: last.End + len("->")}, "this arrow is too long, so %s is read as a word; write `->`", display.Quote(p.Source(last))).
				fix(false, "Write `->`", parser.Edit{Span: last})
		}
	}
}
