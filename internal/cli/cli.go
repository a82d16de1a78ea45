// Package cli reads the command line of the widl program, and runs the command. Start at [commands].
//
// A command is a struct of kong flags with a Run method, in the package of its family. It embeds the flags that
// it shares with others, and reaches the outside only through a [command.Session]. It holds flags and printing
// alone: the work is done in the packages that it calls.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/widl-lang/widl/internal/cli/command"
)

// Run carries out a command line, given without the program's name, and returns the exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := command.NewSession(stdin, stdout, stderr)
	err := dispatch(ctx, s, args)
	if flushErr := s.Out.Flush(); err == nil {
		err = flushErr
	}
	if errors.Is(err, syscall.EPIPE) {
		return command.StatusClosedPipe
	}
	if err != nil {
		s.Fail(err)
	}
	return s.Status
}

func dispatch(ctx context.Context, s *command.Session, args []string) error {
	answered := false
	options := []kong.Option{
		kong.Name("widl"),
		kong.Description("Find the best sentences of WIDL-expressions, and check files of them.\n\n" +
			`Try: widl realize -e "interleave(shipped, has, order, been, your)"`),
		kong.Vars{"version": versionLine},
		kong.Writers(s.Out, s.Stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, WrapUpperBound: 110}),
		// Weights can be negative.
		kong.WithHyphenPrefixedParameters(true),
		kong.KindMapper(reflect.String, kong.MapperFunc(verbatim)),
		kong.Exit(func(int) { answered = true }),
		kong.BindFor(ctx),
		kong.Bind(s),
	}
	parser, err := kong.New(new(commands), options...)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args, parser.Stdout, s.Status = []string{"--help"}, s.Stderr, command.StatusTrouble
	}
	parsed, err := parser.Parse(args)
	switch {
	case answered:
		return nil
	case err != nil:
		return withHelpPointer(err)
	}
	return parsed.Run()
}

// verbatim keeps an argument's bytes. Kong would replace those that are not UTF-8, and so lose a file or
// change a word in silence.
func verbatim(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	if err != nil {
		return err
	}
	target.SetString(token.String())
	return nil
}

func withHelpPointer(err error) error {
	path := "widl"
	if fault, ok := errors.AsType[*kong.ParseError](err); ok && fault.Context != nil && fault.Context.Selected() != nil {
		path = fault.Context.Selected().FullPath()
	}
	return fmt.Errorf("%w (see `%s --help`)", err, path)
}
