package lm

import (
	"errors"

	"github.com/widl-lang/widl/internal/cli/command"
)

type lmCompileCommand struct {
	Model string `arg:"" help:"An ARPA or binary model, or builtin."`
	OutputFlag
	Bits *int `placeholder:"N" help:"Round each value to this many bits, from 2 to 16, for a smaller file. Without this, scores stay exact."`
}

func (c *lmCompileCommand) Run(s *command.Session) error {
	switch {
	case c.Bits == nil:
	case *c.Bits < 2 || *c.Bits > 16:
		return errors.New("--bits must be from 2 to 16")
	case c.isARPA():
		return errors.New("--bits is for the binary format, and the output is ARPA")
	}
	if err := c.CheckOutput([]string{c.Model}); err != nil {
		return err
	}
	model, err := openModel(s, c.Model)
	if err == nil && c.Bits != nil {
		model, err = model.Quantize(*c.Bits)
	}
	if err != nil {
		return err
	}
	return c.writeModel(s, model)
}
