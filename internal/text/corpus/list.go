package corpus

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// mostPassedOver keeps a folder of pictures from filling the screen with notes.
const mostPassedOver = 10

// Open gathers the texts that some arguments stand for.
func (s Source) Open(arguments []string) (*Corpus, error) {
	c := &Corpus{Source: s, Meter: io.Discard, seen: map[string]bool{}, inFolder: map[string]bool{}}
	for _, argument := range arguments {
		if err := c.addArgument(argument); err != nil {
			return nil, err
		}
	}
	if more := c.passedOver - mostPassedOver; more > 0 {
		s.Note("passing over %d more", more)
	}
	if len(c.Paths) == 0 {
		return nil, errors.New("found no text file")
	}
	return c, nil
}

func (c *Corpus) addArgument(argument string) error {
	if argument == "-" {
		c.Paths, c.Piped = append(c.Paths, argument), true
		return nil
	}
	info, err := os.Stat(argument)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		c.add(argument, info)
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
		return c.addFound(path)
	})
}

// addFound takes a file that a folder holds, if it is text.
func (c *Corpus) addFound(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		c.passOver(path, "neither a file nor a link to one")
		return nil //nolint:nilerr // A broken link holds no text.
	}
	kind, err := KindOfFile(path)
	if kind == Text {
		c.inFolder[path] = true
		c.add(path, info)
	} else if err == nil {
		c.passOver(path, string(kind))
	}
	return err
}

func (c *Corpus) passOver(path, what string) {
	if c.passedOver++; c.passedOver <= mostPassedOver {
		c.Note("passing over %s: it is %s", path, what)
	}
}

func (c *Corpus) add(path string, info fs.FileInfo) {
	identity, err := c.Resolve(path)
	if err == nil && c.seen[identity] {
		return
	}
	c.seen[identity] = true
	c.Paths, c.Bytes, c.Piped = append(c.Paths, path), c.Bytes+info.Size(), c.Piped || !info.Mode().IsRegular()
}
