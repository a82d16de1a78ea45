package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/widl-lang/widl/internal/workspace"
)

// The names of texts that are not files. They count as lying in the working folder, which settles their
// imports and their widl.toml.
const (
	stdinName      = "<stdin>"
	expressionName = "<expr>"
)

// A source is a .widl text that the workspace can reach.
type source struct {
	// name is for the user, and path for the workspace.
	name, path string
}

// sourceFlags name the one text that a command works on, and some expressions in it.
type sourceFlags struct {
	File *string `arg:"" optional:"" help:"A .widl file, or - for standard input."`
	expressionFlag
	Names []string `name:"name" placeholder:"NAME" help:"Take only the expression of this name. May be repeated."`
}

type expressionFlag struct {
	Expr *string `short:"e" placeholder:"EXPR" help:"Take this text in place of a file."`
}

// open checks the text that the flags name, shows its faults, and gives the sound expressions among those
// asked for.
func (f *sourceFlags) open(s *session) (*selection, error) {
	from, err := f.source(s)
	if err != nil {
		return nil, err
	}
	file, err := s.workspace.Snapshot().Check(from.path)
	if err != nil {
		return nil, err
	}
	return s.selectExpressions(from, file, f.Names)
}

// openOne is open for a command that takes a single expression.
func (f *sourceFlags) openOne(s *session) (*selection, error) {
	picked, err := f.open(s)
	if err == nil && len(picked.expressions)+picked.broken > 1 {
		return nil, fmt.Errorf("%s holds several expressions; choose one with --name", picked.name)
	}
	return picked, err
}

func (f *sourceFlags) source(s *session) (source, error) {
	switch {
	case f.Expr != nil && f.File != nil:
		return source{}, fmt.Errorf("give a file or -e, not both; if %q belongs to the expression, put quotes around it all", *f.File)
	case f.Expr != nil:
		return s.textSource(expressionName, *f.Expr)
	case f.File == nil || *f.File == "":
		return source{}, errors.New("give a .widl file, - for standard input, or -e and an expression")
	}
	return s.argumentSource(*f.File)
}

// argumentSource takes a file, a pipe or "-". The last two can be read only once, so it reads them now.
func (s *session) argumentSource(argument string) (source, error) {
	if argument == "-" {
		text, err := workspace.Read(stdinName, s.stdin)
		if err != nil {
			return source{}, err
		}
		return s.textSource(stdinName, text)
	}
	if info, err := os.Stat(argument); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		text, err := workspace.ReadFile(argument)
		if err != nil {
			return source{}, err
		}
		return s.textSource("<"+filepath.Base(argument)+">", text)
	}
	path, err := s.absolute(argument)
	return source{argument, path}, err
}

func (s *session) textSource(name, text string) (source, error) {
	path, err := s.absolute(name)
	if err != nil {
		return source{}, err
	}
	s.workspace.SetOverlay(path, text)
	return source{name, path}, nil
}
