package cli

import (
	"context"

	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/lsp"
)

func init() { register[lspCommand]("lsp", "Serve an editor over standard input and output.") }

type lspCommand struct {
	Stdio bool `help:"Changes nothing. Many editors pass it."`
}

func (lspCommand) Run(ctx context.Context, s *session) error {
	// The protocol asks for status 1 when the client leaves without a shutdown.
	if err := lsp.Serve(ctx, s.stdin, s.stdout, s.stderr); err != nil {
		s.say(terminal.Red, "error", err.Error())
		s.foundFault()
	}
	return nil
}
