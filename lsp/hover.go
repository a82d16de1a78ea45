package lsp

import (
	"context"
	"math/big"
	"strconv"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide"
)

func (r *request) hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	s, err := r.source(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	target, found := ide.Under(s.File, s.offset(params.Position))
	if !found {
		return nil, nil
	}
	p := &page{markdown: r.client.markdownHover}
	p.source(s.Syntax.Text[target.Span.Start:target.Span.End])
	describeMetrics(p, target.Expr.Metrics())
	return &protocol.Hover{Contents: p.content(), Range: new(s.rangeOf(target.Span))}, nil
}

func describeMetrics(p *page, metrics analysis.Metrics) {
	length := counted(big.NewInt(int64(metrics.Longest)), "word")
	if metrics.Shortest != metrics.Longest {
		length = ide.Count(big.NewInt(int64(metrics.Shortest))) + " to " + ide.Count(big.NewInt(int64(metrics.Longest))) + " words"
	}
	p.facts(
		fact{"size", counted(metrics.Size, "derivation")},
		fact{"width", ide.Count(big.NewInt(int64(metrics.Width)))},
		fact{"length", length},
		fact{"mass", strconv.FormatFloat(metrics.Mass, 'g', 6, 64)},
	)
}

func counted(n *big.Int, noun string) string {
	if n.IsInt64() && n.Int64() == 1 {
		return "1 " + noun
	}
	return ide.Count(n) + " " + noun + "s"
}
