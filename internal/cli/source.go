package cli

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"

	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/workspace"
)

// expressionName is that of a text given with -e. Like standard input, it counts as lying in the working folder,
// which settles its imports and its widl.toml.
const expressionName = "<expr>"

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
	file, err := s.workspace.Snapshot().Check(from.Path)
	if err != nil {
		return nil, err
	}
	return s.selectExpressions(from, file, f.Names)
}

// openOne is open for a command that takes a single expression.
func (f *sourceFlags) openOne(s *session) (*selection, error) {
	picked, err := f.open(s)
	if err == nil && len(picked.expressions)+picked.broken > 1 {
		return nil, fmt.Errorf("%s holds several expressions; choose one with --name", picked.Name)
	}
	return picked, err
}

func (f *sourceFlags) source(s *session) (workspace.Source, error) {
	switch {
	case f.Expr != nil && f.File != nil:
		return workspace.Source{}, fmt.Errorf("give a file or -e, not both; if %q belongs to the expression, put quotes around it all", *f.File)
	case f.Expr != nil:
		return s.textSource(expressionName, *f.Expr)
	case f.File == nil || *f.File == "":
		return workspace.Source{}, errors.New("give a .widl file, - for standard input, or -e and an expression")
	}
	return s.argumentSource(*f.File)
}

// argumentSource takes a file, a pipe or "-". The last two can be read only once, so it reads them now.
func (s *session) argumentSource(argument string) (workspace.Source, error) {
	if info, err := os.Stat(argument); argument == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		name, text, err := s.readText(argument)
		if err != nil {
			return workspace.Source{}, err
		}
		if argument != "-" {
			name = "<" + filepath.Base(argument) + ">"
		}
		return s.textSource(name, text)
	}
	path, err := s.absolute(argument)
	return workspace.Source{Name: argument, Path: path}, err
}

func (s *session) textSource(name, text string) (workspace.Source, error) {
	path, err := s.absolute(name)
	if err != nil {
		return workspace.Source{}, err
	}
	s.workspace.SetOverlay(path, text)
	return workspace.Source{Name: name, Path: path}, nil
}

// readText reads a file, a pipe or "-", and gives the user's name for it too.
func (s *session) readText(argument string) (name, text string, err error) {
	if argument == "-" {
		text, err = workspace.Read(corpus.StdinName, s.stdin)
		return corpus.StdinName, text, err
	}
	text, err = workspace.ReadFile(workspace.Host, argument)
	return argument, text, err
}

// readLines is readText for a text with a sentence on each line.
func (s *session) readLines(argument string) (name string, lines iter.Seq[corpus.Line], err error) {
	name, text, err := s.readText(argument)
	if err == nil {
		lines, err = corpus.Lines(name, text)
	}
	return name, lines, err
}
