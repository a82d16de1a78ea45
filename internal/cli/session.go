package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/lint/report"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// A session is one run of a command: its streams, its files and its exit status so far. Only the command's
// own goroutine may print or set the status.
type session struct {
	stdin io.Reader
	// out holds results until it is flushed or the command ends. It keeps a write's error until then too.
	out      *bufio.Writer
	outStyle terminal.Style
	// stdout is what lies behind out, for a command that does its own buffering.
	stdout   io.Writer
	stderr   io.Writer
	errStyle terminal.Style

	workspace *workspace.Workspace
	// folder is the working folder without links, so that ".." means here what it means to the system.
	folder func() (string, error)
	status int
	said   map[string]bool
	// failures holds what has been given to fail, each once.
	failures []report.Failure
}

func newSession(stdin io.Reader, stdout, stderr io.Writer) *session {
	return &session{
		stdin: stdin,
		out:   bufio.NewWriter(stdout), outStyle: terminal.StyleFor(stdout), stdout: stdout,
		stderr: stderr, errStyle: terminal.StyleFor(stderr),
		workspace: workspace.New(workspace.Host, lint.CheckLevel),
		said:      map[string]bool{},
		folder: sync.OnceValues(func() (string, error) {
			folder, err := os.Getwd()
			if err != nil {
				return "", err
			}
			return filepath.EvalSymlinks(folder)
		}),
	}
}

// texts gives what it takes to read the texts that arguments name.
func (s *session) texts() corpus.Source {
	return corpus.Source{Stdin: s.stdin, Note: s.note, Warn: s.warn, Resolve: s.workspace.Resolve}
}

// foundFault records findings or failed expectations, which the command has shown.
func (s *session) foundFault() { s.status = max(s.status, statusFindings) }

// fail reports a part of the job that could not be done. The command may go on with the rest.
func (s *session) fail(err error) {
	s.status = statusTrouble
	failure := report.Failure{Message: s.describe(err)}
	if fault, ok := errors.AsType[*config.Error](err); ok {
		failure.File, failure.Position = s.relative(fault.Path), report.Position{Line: fault.Line, Column: fault.Column}
	} else if fault, ok := errors.AsType[*fs.PathError](err); ok {
		failure.File = s.relative(fault.Path)
	}
	if !s.said[failure.Message] {
		s.failures = append(s.failures, failure)
	}
	s.say(terminal.Red, "error", failure.Message)
}

func (s *session) warn(format string, args ...any) {
	s.say(terminal.Yellow, "warning", fmt.Sprintf(format, args...))
}

func (s *session) note(format string, args ...any) {
	s.say(terminal.Cyan, "note", fmt.Sprintf(format, args...))
}

// say prints each message once, since many files share one widl.toml and its models.
func (s *session) say(colour terminal.Colour, label, message string) {
	if s.said[message] {
		return
	}
	s.said[message] = true
	fmt.Fprintf(s.stderr, "widl: %s %s\n", s.errStyle.Paint(colour, label+":"), display.Printable(message))
}
