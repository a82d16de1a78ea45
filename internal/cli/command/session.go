// Package command holds what the commands share: the [Session] of one run, and the flags that they embed.
package command

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/lint/report"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// The exit statuses. A command gives the last by returning an error, and the others through its session.
const (
	StatusFine     = 0
	StatusFindings = 1
	StatusTrouble  = 2
	// StatusClosedPipe is what a shell shows for a process that SIGPIPE ended.
	StatusClosedPipe = 141
)

// A Session is one run of a command: its streams, its files and its exit status so far. Only the command's
// own goroutine may print or set the status.
type Session struct {
	Stdin io.Reader
	// Out holds results until it is flushed or the command ends. It keeps a write's error until then too.
	Out      *bufio.Writer
	OutStyle terminal.Style
	// Stdout is what lies behind out, for a command that does its own buffering.
	Stdout   io.Writer
	Stderr   io.Writer
	ErrStyle terminal.Style

	Workspace *workspace.Workspace
	// Folder is the working folder without links, so that ".." means here what it means to the system.
	Folder func() (string, error)
	Status int
	said   map[string]bool
	// Failures holds what has been given to fail, each once.
	Failures []report.Failure
}

// NewSession starts a run over the files of this machine.
func NewSession(stdin io.Reader, stdout, stderr io.Writer) *Session {
	return &Session{
		Stdin: stdin,
		Out:   bufio.NewWriter(stdout), OutStyle: terminal.StyleFor(stdout), Stdout: stdout,
		Stderr: stderr, ErrStyle: terminal.StyleFor(stderr),
		Workspace: workspace.New(workspace.Host, lint.CheckLevel),
		said:      map[string]bool{},
		Folder: sync.OnceValues(func() (string, error) {
			folder, err := os.Getwd()
			if err != nil {
				return "", err
			}
			return filepath.EvalSymlinks(folder)
		}),
	}
}

// Texts gives what it takes to read the texts that arguments name.
func (s *Session) Texts() corpus.Source {
	return corpus.Source{Stdin: s.Stdin, Note: s.Note, Warn: s.Warn, Resolve: s.Workspace.Resolve}
}

// FoundFault records findings or failed expectations, which the command has shown.
func (s *Session) FoundFault() { s.Status = max(s.Status, StatusFindings) }

// Fail reports a part of the job that could not be done. The command may go on with the rest.
func (s *Session) Fail(err error) {
	s.Status = StatusTrouble
	failure := report.Failure{Message: s.Describe(err)}
	if fault, ok := errors.AsType[*config.Error](err); ok {
		failure.File, failure.Position = s.Relative(fault.Path), report.Position{Line: fault.Line, Column: fault.Column}
	} else if fault, ok := errors.AsType[*fs.PathError](err); ok {
		failure.File = s.Relative(fault.Path)
	}
	if !s.said[failure.Message] {
		s.Failures = append(s.Failures, failure)
	}
	s.Say(terminal.Red, "error", failure.Message)
}

// Reject is [Session.Fail] for one record of many. It remembers nothing, since they may be endless.
func (s *Session) Reject(err error) {
	s.Status = StatusTrouble
	s.print(terminal.Red, "error", err.Error())
}

// Warn tells of a doubt, and leaves the status alone.
func (s *Session) Warn(format string, args ...any) {
	s.Say(terminal.Yellow, "warning", fmt.Sprintf(format, args...))
}

// Note tells of something that needs no action.
func (s *Session) Note(format string, args ...any) {
	s.Say(terminal.Cyan, "note", fmt.Sprintf(format, args...))
}

// Say prints each message once, since many files share one widl.toml and its models.
func (s *Session) Say(colour terminal.Colour, label, message string) {
	if s.said[message] {
		return
	}
	s.said[message] = true
	s.print(colour, label, message)
}

func (s *Session) print(colour terminal.Colour, label, message string) {
	fmt.Fprintf(s.Stderr, "widl: %s %s\n", s.ErrStyle.Paint(colour, label+":"), display.Printable(message))
}

// Absolute gives the workspace's name for a path that the user typed.
func (s *Session) Absolute(path string) (string, error) {
	if filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	folder, err := s.Folder()
	return filepath.Join(folder, path), err
}

// Relative gives the user's name for a path of the workspace: from the working folder, if that is shorter.
func (s *Session) Relative(path string) string {
	if folder, err := s.Folder(); err == nil {
		if short, err := filepath.Rel(folder, path); err == nil && len(short) < len(path) {
			return short
		}
	}
	return path
}

// Describe words an error with the user's names for files, and without the names of system calls.
func (s *Session) Describe(err error) string {
	message := err.Error()
	if fault, ok := errors.AsType[*config.Error](err); ok {
		return strings.Replace(message, fault.Path, s.Relative(fault.Path), 1)
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return strings.Replace(message, fault.Error(), s.Relative(fault.Path)+": "+fault.Err.Error(), 1)
	}
	return message
}

// Anchored gives settings whose models' paths hold from anywhere.
func (s *Session) Anchored(settings *config.Config) *config.Config {
	anchored := *settings
	anchored.Models = nil
	for _, model := range settings.Models {
		if path, err := s.Absolute(model.Path); err == nil && !config.IsNamed(model.Path) {
			model.Path = path
		}
		anchored.Models = append(anchored.Models, model)
	}
	return &anchored
}
