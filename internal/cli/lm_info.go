package cli

import (
	"fmt"
	"strconv"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
)

type lmInfoCommand struct {
	Model string `arg:"" help:"An ARPA or binary model, or builtin."`
	formatFlag
}

type modelInfoJSON struct {
	Order  int   `json:"order"`
	Counts []int `json:"counts"`
	Bits   int   `json:"bits"`
	Bytes  int   `json:"bytes"`
}

func (c *lmInfoCommand) Run(s *session) error {
	const exactBits = 32
	model, err := s.openModel(c.Model)
	if err != nil {
		return err
	}
	info := model.Info()
	if c.json() {
		return terminal.WriteJSON(s.out, modelInfoJSON{model.Order(), info.Counts, info.ValueBits, info.Bytes})
	}
	row := func(label, value string) {
		fmt.Fprintln(s.out, s.outStyle.Paint(terminal.Faint, fmt.Sprintf("%-9s", label)), value)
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
