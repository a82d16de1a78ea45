package cli

import (
	"errors"
	"os"

	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// pathsFlags name the many files that a command works on.
type pathsFlags struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Files, folders to search for .widl files, or - for standard input. The default is the working folder."`
	expressionFlag
}

// sources lists each file once, in the order of the arguments. It reports those that cannot be reached and
// goes on. Having none is an error, unless every argument is excluded: a pre-commit hook may name only such.
func (f *pathsFlags) sources(s *session) ([]workspace.Source, error) {
	folder, err := s.folder()
	if err != nil {
		return nil, err
	}
	list := sourceList{session: s, index: map[string]int{}}
	list.excludes = s.workspace.Snapshot().Excludes(folder)
	arguments := f.Paths
	if f.Expr != nil {
		text, err := s.textSource(expressionName, *f.Expr)
		if err != nil {
			return nil, err
		}
		list.sources = append(list.sources, text)
	} else if len(arguments) == 0 {
		arguments = []string{"."}
	}
	excluded := 0
	for _, argument := range arguments {
		if _, err := os.Lstat(argument); err == nil && list.isExcluded(argument) {
			excluded++
		} else {
			list.discover(argument)
		}
	}
	switch {
	case len(list.sources) > 0:
	case excluded == len(f.Paths) && excluded > 0:
		s.note("every path given is excluded by %s", config.FileName)
	default:
		return nil, errors.New("found no .widl file")
	}
	return list.sources, nil
}
