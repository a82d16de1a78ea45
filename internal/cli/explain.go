package cli

import (
	"fmt"

	"github.com/widl-lang/widl/internal/lint"
)

type explainCommand struct {
	Rule string `arg:"" optional:"" help:"A rule's name, as a finding shows it in brackets."`
}

func (c *explainCommand) Run(s *session) error {
	if c.Rule == "" {
		fmt.Fprint(s.out, lint.List())
		return nil
	}
	rule, err := lint.Find(c.Rule)
	if err != nil {
		return err
	}
	fmt.Fprint(s.out, rule.Explain())
	return nil
}
