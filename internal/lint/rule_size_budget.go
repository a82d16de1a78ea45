package lint

import (
	"fmt"
	"math/big"
)

var _ = register(Rule{
	Name:    "size-budget",
	Level:   Warning,
	Summary: "An expression has more derivations than the budget.",
	Reason: "Set `size` under `[budget]` to keep expressions small enough that someone can review all that they may " +
		"say.",
	Bad:    "news = interleave(today, the, rain, fell)",
	Good:   "news = interleave(today, lock(the rain), fell)",
	Beside: File{"widl.toml", "[budget]\nsize = 10"},

	declaration: checkSize,
})

func checkSize(p *pass) {
	if p.settings.Size == 0 || p.Expr == nil {
		return
	}
	budget, _ := big.NewFloat(p.settings.Size).Int(nil)
	if size := p.Expr.Metrics().Size; size.Cmp(budget) > 0 {
		p.report(p.head(), "this expression has %s derivations, above the budget of %s", spellCount(size), spellCount(budget))
	}
}

func spellCount(count *big.Int) string {
	const mostDigits = 15
	digits := count.String()
	if len(digits) <= mostDigits {
		return digits
	}
	return fmt.Sprintf("about %s.%se%d", digits[:1], digits[1:3], len(digits)-1)
}
