package cli

import (
	"context"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/widl-lang/widl/internal/cli/application"
	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/cli/expression"
	"github.com/widl-lang/widl/internal/cli/library"
	"github.com/widl-lang/widl/internal/cli/lm"
	"github.com/widl-lang/widl/internal/system/version"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/lsp"
)

// commands lists them in the groups of `widl --help`, the daily ones first.
type commands struct {
	Expressions expression.Commands `embed:"" group:"Expressions:"`
	Libraries   library.Commands    `embed:"" group:"Libraries:"`
	LM          lm.Commands         `cmd:"" name:"lm" group:"Models and weights:" help:"Train, mix, fetch, choose, compile and inspect language models."`
	Tune        struct {
		Libraries    library.TuneCommands     `embed:""`
		Applications application.TuneCommands `embed:""`
	} `cmd:"" group:"Models and weights:" help:"Fit the weights of the score to the texts that you want."`
	Applications application.Commands `embed:"" group:"Applications of the thesis:"`

	LSP          lspCommand       `cmd:"" name:"lsp" group:"Other:" help:"Serve an editor over standard input and output."`
	PrintVersion versionCommand   `cmd:"" name:"version" group:"Other:" help:"Print the version."`
	Version      kong.VersionFlag `help:"Print the version."`
}

type lspCommand struct {
	Stdio bool `help:"Changes nothing. Many editors pass it."`
}

func (lspCommand) Run(ctx context.Context, s *command.Session) error {
	// The protocol asks for status 1 when the client leaves without a shutdown.
	if err := lsp.Serve(ctx, s.Stdin, s.Stdout, s.Stderr); err != nil {
		s.Say(terminal.Red, "error", err.Error())
		s.FoundFault()
	}
	return nil
}

var versionLine = "widl " + version.String()

type versionCommand struct{}

func (versionCommand) Run(s *command.Session) error {
	_, err := fmt.Fprintln(s.Out, versionLine)
	return err
}
