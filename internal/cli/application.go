package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize/ngram"
)

// applicationSettings gives the settings for an application's input, which is a path or "-". The nearest
// widl.toml overrides the application's defaults key by key, and the flags override both. Since --lm gives a
// model the weight 1, the defaults should be scaled to that. Load the result with [session.load].
func (f configFlag) applicationSettings(s *session, input string, defaults *config.Config, flags ...overrider) (*config.Config, error) {
	path, err := s.absolute(input)
	if err != nil {
		return nil, err
	}
	stated, err := f.settings(s, path)
	if err != nil {
		return nil, err
	}
	return overridden(stated.Over(defaults), flags), nil
}

type emitFlag struct {
	EmitWIDL string `name:"emit-widl" placeholder:"OUT.widl" help:"Also write the expressions to this file, and beside it the settings under which it gives the same results."`
}

// emittedMark starts every text that an application writes. A file without it is someone's work.
const emittedMark = "# Written by widl, which may write over it for as long as this line is here.\n\n"

// An emission is a .widl file with all that it needs to realize as it did in the application.
type emission struct {
	// path ends in .widl, and source is formatted.
	path, source string
	settings     *config.Config
	// made holds models that the application trained. They follow those of the settings.
	made []madeModel
}

type madeModel struct {
	// name tells the model's file from the others of its emission.
	name   string
	model  *ngram.Model
	weight float64
}

// checkEmit refuses, before the long work, a file that has the wrong name or holds someone's work.
func (f emitFlag) checkEmit() error {
	if f.EmitWIDL == "" {
		return nil
	}
	if filepath.Ext(f.EmitWIDL) != ".widl" {
		return fmt.Errorf("--emit-widl takes the name of the file to write, which ends in .widl; got %q", f.EmitWIDL)
	}
	return checkEmittable(f.EmitWIDL)
}

func checkEmittable(path string) error {
	for _, path := range []string{path, path + config.OwnSuffix} {
		if text, err := os.ReadFile(path); err == nil && len(text) > 0 && !strings.HasPrefix(string(text), strings.TrimSpace(emittedMark)) {
			return fmt.Errorf("%s exists and was not written by --emit-widl, so it was left alone", path)
		}
	}
	return checkWritable(path)
}

func (e emission) write() error {
	if err := checkEmittable(e.path); err != nil {
		return err
	}
	settings := *e.settings
	settings.Models = slices.Clone(settings.Models)
	for _, made := range e.made {
		path := e.path + "." + made.name + ".arpa"
		if err := rewrite.Atomically(path, made.model.WriteARPA); err != nil {
			return err
		}
		settings.Models = append(settings.Models, config.Model{Path: path, Weight: made.weight})
	}
	settingsText, err := settings.Format(filepath.Dir(e.path))
	if err != nil {
		return err
	}
	if err := writeText(e.path+config.OwnSuffix, emittedMark+settingsText); err != nil {
		return err
	}
	return writeText(e.path, emittedMark+e.source)
}

func writeText(path, text string) error {
	return rewrite.Atomically(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
