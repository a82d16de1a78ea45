package cli

import (
	"errors"
	"os"

	"github.com/widl-lang/widl/internal/workspace"
)

// A sourceList gathers the files that some arguments stand for.
type sourceList struct {
	*session
	excludes *workspace.Excludes
	sources  []workspace.Source
	// index finds a source by its path without links.
	index map[string]int
}

func (l *sourceList) isExcluded(name string) bool {
	path, err := l.absolute(name)
	return err == nil && l.excludes.Has(path)
}

func (l *sourceList) discover(argument string) {
	for name, err := range l.workspace.Discover(argument, l.isExcluded) {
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
	identity, err := l.workspace.Resolve(path)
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
