package lm

import (
	"context"
	"fmt"
	"strconv"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/scoring/dependency"
	"github.com/widl-lang/widl/internal/scoring/neural"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
)

type lmInfoCommand struct {
	Model string `arg:"" help:"An ARPA, binary, syntax or neural model, builtin or builtin-syntax."`
	command.FormatFlag
}

type modelInfoJSON struct {
	Order  int   `json:"order"`
	Counts []int `json:"counts"`
	Bits   int   `json:"bits"`
	Bytes  int   `json:"bytes"`
}

func (c *lmInfoCommand) Run(ctx context.Context, s *command.Session) error {
	const exactBits = 32
	if kindOf(s, c.Model) != ngramKind {
		return c.describeSentenceModel(ctx, s)
	}
	model, err := openModel(s, c.Model)
	if err != nil {
		return err
	}
	info := model.Info()
	if c.JSON() {
		return terminal.WriteJSON(s.Out, modelInfoJSON{model.Order(), info.Counts, info.ValueBits, info.Bytes})
	}
	row := func(label, value string) { printRow(s, 9, label, value) }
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

func printRow(s *command.Session, width int, label, value string) {
	fmt.Fprintln(s.Out, s.OutStyle.Paint(terminal.Faint, fmt.Sprintf("%-*s", width, label)), value)
}

func (c *lmInfoCommand) describeSentenceModel(ctx context.Context, s *command.Session) error {
	model, _, err := s.Workspace.Model(ctx, c.Model)
	if err != nil {
		return fmt.Errorf("cannot load the model: %w", err)
	}
	if described, ok := model.(interface{ Info() dependency.Info }); ok {
		return c.describeSyntax(s, described.Info())
	} else if described, ok := model.(interface{ Info() neural.Info }); ok {
		return c.describeNeural(s, described.Info())
	}
	return fmt.Errorf("%s changed while it was read", c.Model)
}

func (c *lmInfoCommand) describeNeural(s *command.Session, info neural.Info) error {
	if c.JSON() {
		return terminal.WriteJSON(s.Out, struct {
			Kind string `json:"kind"`
			neural.Info
		}{neuralKind, info})
	}
	row := func(label, value string) { printRow(s, 11, label, value) }
	row("kind", neuralKind)
	row("parameters", display.Int(info.Parameters))
	row("layers", display.Int(info.Layers))
	row("vocabulary", display.Plural(info.Vocabulary, "token"))
	row("text limit", display.Plural(info.MostTokens, "token"))
	row("memory", "up to "+display.Plural(info.Bytes, "byte"))
	return nil
}

func (c *lmInfoCommand) describeSyntax(s *command.Session, info dependency.Info) error {
	if c.JSON() {
		return terminal.WriteJSON(s.Out, struct {
			Kind string `json:"kind"`
			dependency.Info
		}{syntaxKind, info})
	}
	row := func(label, value string) { printRow(s, 11, label, value) }
	row("kind", syntaxKind)
	row("trained on", display.Plural(info.Words, "word")+" in "+display.Plural(info.Sentences, "sentence"))
	row("vocabulary", display.Int(info.Vocabulary))
	row("categories", display.Int(info.Categories))
	row("relations", display.Int(info.Relations))
	row("memory", display.Plural(info.Bytes, "byte"))
	return nil
}
