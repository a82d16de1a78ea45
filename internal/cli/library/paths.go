package library

import (
	"errors"
	"os"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// pathsFlags name the many files that a command works on.
type pathsFlags struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Files, folders to search for .widl files, or - for standard input. The default is the working folder."`
	command.ExpressionFlag
}

// sources lists each file once, in the order of the arguments. It reports those that cannot be reached and
// goes on. Having none is an error, unless every argument is excluded: a pre-commit hook may name only such.
func (f *pathsFlags) sources(s *command.Session) ([]workspace.Source, error) {
	folder, err := s.Folder()
	if err != nil {
		return nil, err
	}
	list := sourceList{Session: s, index: map[string]int{}}
	list.excludes = s.Workspace.Snapshot().Excludes(folder)
	arguments := f.Paths
	if f.Expr != nil {
		text, err := s.TextSource(command.ExpressionName, *f.Expr)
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
		s.Note("every path given is excluded by %s", config.FileName)
	default:
		return nil, errors.New("found no .widl file")
	}
	return list.sources, nil
}

// A sourceList gathers the files that some arguments stand for.
type sourceList struct {
	*command.Session
	excludes *workspace.Excludes
	sources  []workspace.Source
	// index finds a source by its path without links.
	index map[string]int
}

func (l *sourceList) isExcluded(name string) bool {
	path, err := l.Absolute(name)
	return err == nil && l.excludes.Has(path)
}

func (l *sourceList) discover(argument string) {
	for name, err := range l.Workspace.Discover(argument, l.isExcluded) {
		if err == nil {
			err = l.add(name)
		}
		if errors.Is(err, workspace.ErrLinkLoop) {
			l.Warn("%s", l.Describe(err))
		} else if err != nil {
			l.Fail(err)
		}
	}
}

func (l *sourceList) add(name string) error {
	path, err := l.Absolute(name)
	if err != nil {
		return err
	}
	identity, err := l.Workspace.Resolve(path)
	if err != nil {
		// Reading the file will show what is wrong with it.
		identity = path
	}
	if i, seen := l.index[identity]; seen {
		// A file's own name wins over a link, since its imports and settings count from there.
		if path == identity && l.sources[i].Path != path && isRegular(path) {
			l.sources[i] = workspace.Source{Name: name, Path: path}
		}
		return nil
	}
	found, err := l.ArgumentSource(name)
	if err == nil {
		l.index[identity] = len(l.sources)
		l.sources = append(l.sources, found)
	}
	return err
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
