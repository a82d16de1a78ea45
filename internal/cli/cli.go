// Package cli holds the commands of the widl program.
//
// A command is one file: a struct of kong flags with a Run method, which its init function registers. It
// embeds the flags that it shares with others (sourceFlags or pathsFlags, configFlag, scoringFlags,
// searchFlags, jobsFlag, formatFlag), and reaches the outside only through the session. A command with
// subcommands is a struct of such structs.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/widl-lang/widl/internal/system/version"
)

// The exit statuses. A command gives the last by returning an error, and the others through its session.
const (
	statusFine     = 0
	statusFindings = 1
	statusTrouble  = 2
	// statusClosedPipe is what a shell shows for a process that SIGPIPE ended.
	statusClosedPipe = 141
)

// commands makes each command afresh, since parsing fills it in.
var commands []func() kong.Option

// register adds the command whose flags and Run method are those of C.
func register[C any](name, help string) {
	commands = append(commands, func() kong.Option { return kong.DynamicCommand(name, help, "", new(C)) })
}

// Run carries out a command line, given without the program's name, and returns the exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := newSession(stdin, stdout, stderr)
	err := dispatch(ctx, s, args)
	if flushErr := s.out.Flush(); err == nil {
		err = flushErr
	}
	if errors.Is(err, syscall.EPIPE) {
		return statusClosedPipe
	}
	if err != nil {
		s.fail(err)
	}
	return s.status
}

func dispatch(ctx context.Context, s *session, args []string) error {
	answered := false
	options := []kong.Option{
		kong.Name("widl"),
		kong.Description("Find the best sentences of WIDL-expressions, and check files of them.\n\n" +
			`Try: widl realize -e "interleave(shipped, has, order, been, your)"`),
		kong.Vars{"version": versionLine()},
		kong.Writers(s.out, s.stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, WrapUpperBound: 110}),
		// Weights can be negative.
		kong.WithHyphenPrefixedParameters(true),
		kong.KindMapper(reflect.String, kong.MapperFunc(verbatim)),
		kong.Exit(func(int) { answered = true }),
		kong.BindFor(ctx),
		kong.Bind(s),
	}
	for _, command := range commands {
		options = append(options, command())
	}
	var root struct {
		Version kong.VersionFlag `help:"Print the version."`
	}
	parser, err := kong.New(&root, options...)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args, parser.Stdout, s.status = []string{"--help"}, s.stderr, statusTrouble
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
	command := "widl"
	if fault, ok := errors.AsType[*kong.ParseError](err); ok && fault.Context != nil && fault.Context.Selected() != nil {
		command = fault.Context.Selected().FullPath()
	}
	return fmt.Errorf("%w (see `%s --help`)", err, command)
}

func versionLine() string { return "widl " + version.String() }
