package expression

import (
	"context"
	"fmt"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/cli/expression/export"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

type graphCommand struct {
	sourceFlags
	Format  string        `enum:"dot,fst,symbols" default:"dot" placeholder:"dot|fst|symbols" help:"The WIDL-graph (the default), the unfolded acceptor, or the acceptor's symbol table."`
	Column  config.Count  `group:"Acceptor:" placeholder:"N" help:"Take this column of weights alone. The default multiplies them all."`
	MaxArcs config.Count  `group:"Acceptor:" default:"1000000" placeholder:"N" help:"Refuse an acceptor of more arcs (1000000)."`
	Memory  config.Memory `group:"Acceptor:" placeholder:"SIZE" help:"Refuse an acceptor that needs more memory (512MB)."`
}

func (c *graphCommand) Run(ctx context.Context, s *command.Session) error {
	picked, err := c.openOne(s)
	if err != nil || len(picked.expressions) == 0 {
		return err
	}
	if c.Format == "dot" {
		const mostVertices = 10_000_000
		if picked.expressions[0].Metrics().Vertices > mostVertices {
			return fmt.Errorf("with its references expanded, the graph has more than the limit of %s vertices; draw one of the names that it uses", display.Int(mostVertices))
		}
		return export.DOT(s.Out, picked.expressions[0].Expr)
	}
	acceptor, err := c.unfold(ctx, picked.expressions[0])
	switch {
	case err != nil:
		return err
	case c.Format == "symbols":
		return export.Symbols(s.Out, acceptor)
	case len(acceptor.Arcs) == 0:
		s.Warn("the acceptor is empty: every derivation has probability 0")
	}
	return export.FST(s.Out, acceptor)
}

func (c *graphCommand) unfold(ctx context.Context, e expression) (realize.Acceptor, error) {
	options := realize.Options{Memory: int64(c.Memory)}
	if int(c.Column) > e.Columns() {
		return realize.Acceptor{}, fmt.Errorf("--column is %d, but the expression has %s of weights", c.Column, display.Plural(e.Columns(), "column"))
	}
	if c.Column > 0 {
		options.Columns = make([]float64, e.Columns())
		options.Columns[c.Column-1] = 1
	}
	acceptor, err := realize.Unfold(ctx, e.Expr, int(c.MaxArcs), options)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%w; --max-arcs and --memory set the limits, and --format dot needs no unfolding", err)
	}
	return acceptor, err
}
