package library

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/frontend/importer"
	"github.com/widl-lang/widl/internal/frontend/importer/hassil"
	"github.com/widl-lang/widl/internal/frontend/importer/jsgf"
	"github.com/widl-lang/widl/internal/frontend/importer/tracery"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
)

const lossesName = "not-imported.txt"

type importCommand struct {
	Notation string `arg:"" enum:"hassil,tracery,jsgf" help:"hassil, tracery or jsgf."`
	Path     string `arg:"" help:"A file, or for hassil and jsgf a folder; - for standard input."`
	command.FolderFlags
	Language string `placeholder:"TAG" help:"The language of the sentences, such as de. It chooses among those of Home Assistant's intents."`
	Depth    int    `default:"3" placeholder:"N" help:"How often a rule may lie within itself, or a part be repeated (3)."`
}

func (c *importCommand) Run(s *command.Session) error {
	if c.Depth < 1 || c.Depth > importer.MostDepth {
		return fmt.Errorf("--depth must be from 1 to %d", importer.MostDepth)
	} else if err := c.CheckFree(); err != nil {
		return err
	}
	// A grammar may be read twice, and a pipe cannot be.
	texts := map[string]string{}
	readFile := func(path string) (text string, err error) {
		if text, known := texts[path]; known {
			return text, nil
		} else if text, err = s.Texts().ReadAll(path); err == nil {
			texts[path] = text
		}
		return texts[path], err
	}
	bar := s.StartSpinner("importing")
	library, err := importer.Import(func() (*importer.Grammar, error) {
		g, err := c.read(readFile)
		if err == nil {
			g.Language = cmp.Or(c.Language, g.Language)
		}
		return g, err
	}, c.Depth)
	if bar.Close(); err != nil {
		return err
	}
	return c.write(s, library)
}

func (c *importCommand) read(readFile func(string) (string, error)) (*importer.Grammar, error) {
	switch c.Notation {
	case "tracery":
		text, err := readFile(c.Path)
		if err != nil {
			return nil, err
		}
		return tracery.Read(corpus.Name(c.Path), text)
	case "jsgf":
		paths, err := c.files(".gram", ".jsgf")
		if err != nil {
			return nil, err
		}
		return jsgf.Read(paths, readFile, c.Depth)
	}
	paths, err := c.files(".yaml", ".yml")
	if err == nil {
		paths, err = hassil.Select(c.Path, paths, c.Language)
	}
	if err != nil {
		return nil, err
	}
	return hassil.Read(paths, readFile, c.Language)
}

// files gives the path itself, unless it is a folder.
func (c *importCommand) files(extensions ...string) (paths []string, err error) {
	if info, fault := os.Stat(c.Path); fault != nil || !info.IsDir() {
		return []string{c.Path}, nil //nolint:nilerr // Reading it gives the error.
	}
	err = fs.WalkDir(os.DirFS(c.Path), ".", func(path string, entry fs.DirEntry, err error) error {
		switch isHidden := path != "." && strings.HasPrefix(filepath.Base(path), "."); {
		case err != nil:
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case !isHidden && !entry.IsDir() && slices.Contains(extensions, strings.ToLower(filepath.Ext(path))):
			paths = append(paths, filepath.Join(c.Path, path))
		}
		return err
	})
	if err == nil && paths == nil {
		err = fmt.Errorf("%s has no file that ends in %s", c.Path, strings.Join(extensions, " or "))
	}
	return paths, err
}

// write lists every loss in a file, and the first of each kind on standard error.
func (c *importCommand) write(s *command.Session, library *importer.Library) error {
	const mostShown = 20
	var report strings.Builder
	var firsts []importer.Loss
	counts, count := map[string]int{}, 0
	for _, loss := range library.Losses {
		fmt.Fprintln(&report, display.Printable(loss.Errorf("%s", loss.Message).Error()))
		if counts[loss.Message]++; counts[loss.Message] == 1 {
			firsts = append(firsts, loss)
		}
	}
	for name := range library.Files {
		count += strings.Count(filepath.Ext(name), ".widl")
	}
	if firsts != nil {
		library.Files[lossesName] = report.String()
	}
	if err := c.WriteFiles(library.Files); err != nil {
		return err
	}
	if firsts == nil && c.Force {
		if err := os.Remove(filepath.Join(c.Output, lossesName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, loss := range firsts[:min(len(firsts), mostShown)] {
		if more := counts[loss.Message] - 1; more > 0 {
			loss.Message += fmt.Sprintf(" (and at %s)", display.Plural(more, "other place"))
		}
		s.Warn("%v", loss.Errorf("%s", loss.Message))
	}
	for _, fault := range library.Faults {
		s.Warn("%s", filepath.Join(c.Output, fault))
		s.FoundFault()
	}
	fmt.Fprintf(s.Out, "Wrote %s and %s to %s in %s.\n",
		display.Plural(library.Rules, "definition"), display.Plural(library.Tests, "test"), display.Plural(count, "file"), display.Printable(c.Output))
	if firsts != nil {
		fmt.Fprintf(s.Out, "%s lists all that was not carried over as it is.\n", display.Printable(filepath.Join(c.Output, lossesName)))
	}
	return nil
}
