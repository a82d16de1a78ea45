package library

import (
	"fmt"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/lint"
)

type explainCommand struct {
	Rule string `arg:"" optional:"" help:"A rule's name, as a finding shows it in brackets."`
}

func (c *explainCommand) Run(s *command.Session) error {
	if c.Rule == "" {
		fmt.Fprint(s.Out, lint.List())
		return nil
	}
	rule, err := lint.Find(c.Rule)
	if err != nil {
		return err
	}
	fmt.Fprint(s.Out, rule.Explain())
	return nil
}
