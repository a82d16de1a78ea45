package expression

import (
	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/frontend/compose"
)

type expandCommand struct{ sourceFlags }

func (c *expandCommand) Run(s *command.Session) error {
	picked, err := c.open(s)
	if err != nil || len(picked.expressions) == 0 {
		return err
	}
	names, exprs := make([]string, len(picked.expressions)), make([]*analysis.Expr, len(picked.expressions))
	for i, e := range picked.expressions {
		names[i], exprs[i] = e.name, e.Expr
	}
	text, err := compose.Source("", compose.FromExprs(names, exprs)...)
	if err == nil {
		_, err = s.Out.WriteString(text)
	}
	return err
}
