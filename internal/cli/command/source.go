package command

import (
	"iter"
	"os"
	"path/filepath"

	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/workspace"
)

// ExpressionName is that of a text given with -e. Like standard input, it counts as lying in the working folder,
// which settles its imports and its widl.toml.
const ExpressionName = "<expr>"

// ExpressionFlag is -e.
type ExpressionFlag struct {
	Expr *string `short:"e" placeholder:"EXPR" help:"Take this text in place of a file."`
}

// ArgumentSource takes a file, a pipe or "-". The last two can be read only once, so it reads them now.
func (s *Session) ArgumentSource(argument string) (workspace.Source, error) {
	if info, err := os.Stat(argument); argument == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		name, text, err := s.readText(argument)
		if err != nil {
			return workspace.Source{}, err
		}
		if argument != "-" {
			name = "<" + filepath.Base(argument) + ">"
		}
		return s.TextSource(name, text)
	}
	path, err := s.Absolute(argument)
	return workspace.Source{Name: argument, Path: path}, err
}

// TextSource has the workspace take a text for a file in the working folder.
func (s *Session) TextSource(name, text string) (workspace.Source, error) {
	path, err := s.Absolute(name)
	if err != nil {
		return workspace.Source{}, err
	}
	s.Workspace.SetOverlay(path, text)
	return workspace.Source{Name: name, Path: path}, nil
}

// readText reads a file, a pipe or "-", and gives the user's name for it too.
func (s *Session) readText(argument string) (name, text string, err error) {
	if argument == "-" {
		text, err = workspace.Read(corpus.StdinName, s.Stdin)
		return corpus.StdinName, text, err
	}
	text, err = workspace.ReadFile(workspace.Host, argument)
	return argument, text, err
}

// ReadLines is readText for a text with a sentence on each line.
func (s *Session) ReadLines(argument string) (name string, lines iter.Seq[corpus.Line], err error) {
	name, text, err := s.readText(argument)
	if err == nil {
		lines, err = corpus.Lines(name, text)
	}
	return name, lines, err
}
