package cli

import (
	"errors"
	"os"

	"github.com/alecthomas/kong"

	"github.com/widl-lang/widl/internal/config"
	"github.com/widl-lang/widl/internal/workspace"
)

// pathsFlags name the many files that a command works on.
type pathsFlags struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Files, folders to search for .widl files, or - for standard input. The default is the working folder."`
	expressionFlag

	excludesFrom configFlag
}

// AfterApply lets the command's --config, if it has one, govern the excludes too.
func (f *pathsFlags) AfterApply(parsed *kong.Context) error {
	for _, flag := range parsed.Flags() {
		if flag.Name == "config" {
			f.excludesFrom.Config = flag.Target.String()
		}
	}
	return nil
}

// sources lists each file once, in the order of the arguments. It reports those that cannot be reached and
// goes on. Having none is an error, unless every argument is excluded: a pre-commit hook may name only such.
func (f *pathsFlags) sources(s *session) ([]source, error) {
	folder, err := s.folder()
	if err != nil {
		return nil, err
	}
	list := sourceList{session: s, index: map[string]int{}}
	list.excludes = workspace.NewExcludes(folder, func(path string) (*config.Config, error) { return f.excludesFrom.settings(s, path) })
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

type sourceList struct {
	*session
	excludes *workspace.Excludes
	sources  []source
	// index finds a source by its path without links.
	index map[string]int
}

func (l *sourceList) isExcluded(name string) bool {
	path, err := l.absolute(name)
	return err == nil && l.excludes.Has(path)
}

func (l *sourceList) discover(argument string) {
	for name, err := range workspace.Discover(argument, l.isExcluded) {
		if err == nil {
			err = l.add(name)
		}
		if errors.Is(err, workspace.ErrLinkLoop) {
			l.warn("%s", l.describe(err))
		} else if err != nil {
			l.fail(err)
		}
	}
}

func (l *sourceList) add(name string) error {
	path, err := l.absolute(name)
	if err != nil {
		return err
	}
	identity, err := workspace.Resolve(path)
	if err != nil {
		// Reading the file will show what is wrong with it.
		identity = path
	}
	if i, seen := l.index[identity]; seen {
		// A file's own name wins over a link, since its imports and settings count from there.
		if path == identity && l.sources[i].path != path && isRegular(path) {
			l.sources[i] = source{name, path}
		}
		return nil
	}
	found, err := l.argumentSource(name)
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
