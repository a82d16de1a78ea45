package lm

import (
	"fmt"
	"strconv"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
)

type lmInfoCommand struct {
	Model string `arg:"" help:"An ARPA or binary model, or builtin."`
	command.FormatFlag
}

type modelInfoJSON struct {
	Order  int   `json:"order"`
	Counts []int `json:"counts"`
	Bits   int   `json:"bits"`
	Bytes  int   `json:"bytes"`
}

func (c *lmInfoCommand) Run(s *command.Session) error {
	const exactBits = 32
	model, err := openModel(s, c.Model)
	if err != nil {
		return err
	}
	info := model.Info()
	if c.JSON() {
		return terminal.WriteJSON(s.Out, modelInfoJSON{model.Order(), info.Counts, info.ValueBits, info.Bytes})
	}
	row := func(label, value string) {
		fmt.Fprintln(s.Out, s.OutStyle.Paint(terminal.Faint, fmt.Sprintf("%-9s", label)), value)
	}
	row("order", strconv.Itoa(model.Order()))
	for n, count := range info.Counts {
		row(fmt.Sprintf("%d-grams", n+1), display.Int(count))
	}
	if info.ValueBits == exactBits {
		row("values", "exact")
	} else {
		row("values", fmt.Sprintf("rounded to %d bits", info.ValueBits))
	}
	row("memory", display.Plural(info.Bytes, "byte"))
	return nil
}
