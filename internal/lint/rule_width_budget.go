package lint

var _ = register(Rule{
	Name:    "width-budget",
	Level:   Warning,
	Summary: "An expression is wider than the budget.",
	Reason: "The work of a search grows exponentially with the width, which is the most vertices in a cut. Set `width` " +
		"under `[budget]` to keep a library quick. To narrow an expression, fix the order of some arguments, or " +
		"split an `interleave` into locked parts.",
	Bad:    "news = interleave(today, the, rain, fell)",
	Good:   "news = interleave(today, lock(the rain), fell)",
	Beside: File{"widl.toml", "[budget]\nwidth = 3"},

	declaration: checkWidth,
})

func checkWidth(p *pass) {
	if budget := p.settings.Width; budget > 0 && p.Expr != nil && p.Expr.Width() > budget {
		p.report(p.head(), "this expression has width %d, above the budget of %d", p.Expr.Width(), budget)
	}
}
