package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/internal/workspace"
)

// mostPassedOver keeps a folder of pictures from filling the screen with notes.
const mostPassedOver = 10

// A textList gathers the texts that some arguments stand for, each once.
type textList struct {
	*session
	paths []string
	// bytes is their size together, which says nothing if one of them is piped.
	bytes int64
	piped bool

	// seen holds paths without links.
	seen       map[string]bool
	passedOver int
	// inFolder holds the paths that no argument named.
	inFolder map[string]bool
}

func (s *session) listTexts(arguments []string) (*textList, error) {
	list := &textList{session: s, seen: map[string]bool{}, inFolder: map[string]bool{}}
	for _, argument := range arguments {
		if err := list.addArgument(argument); err != nil {
			return nil, err
		}
	}
	if more := list.passedOver - mostPassedOver; more > 0 {
		s.note("passing over %d more", more)
	}
	if len(list.paths) == 0 {
		return nil, errors.New("found no text file")
	}
	return list, nil
}

func (l *textList) addArgument(argument string) error {
	if argument == "-" {
		l.paths, l.piped = append(l.paths, argument), true
		return nil
	}
	info, err := os.Stat(argument)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		l.add(argument, info)
		return nil
	}
	// With the separator, the argument may itself be a link to a folder.
	root := filepath.Clean(argument) + string(filepath.Separator)
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch hidden := err == nil && path != root && strings.HasPrefix(entry.Name(), "."); {
		case hidden && entry.IsDir():
			return filepath.SkipDir
		case hidden || err != nil || entry.IsDir():
			return err
		}
		return l.addFound(path)
	})
}

// addFound takes a file that a folder holds, if it is text.
func (l *textList) addFound(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		l.passOver(path, "neither a file nor a link to one")
		return nil //nolint:nilerr // A broken link holds no text.
	}
	kind, err := kindOfFile(path)
	if kind == textContent {
		l.inFolder[path] = true
		l.add(path, info)
	} else if err == nil {
		l.passOver(path, string(kind))
	}
	return err
}

func (l *textList) passOver(path, what string) {
	if l.passedOver++; l.passedOver <= mostPassedOver {
		l.note("passing over %s: it is %s", path, what)
	}
}

func (l *textList) add(path string, info fs.FileInfo) {
	identity, err := l.absolute(path)
	if err == nil {
		identity, err = workspace.Resolve(identity)
	}
	if err == nil && l.seen[identity] {
		return
	}
	l.seen[identity] = true
	l.paths, l.bytes, l.piped = append(l.paths, path), l.bytes+info.Size(), l.piped || !info.Mode().IsRegular()
}
