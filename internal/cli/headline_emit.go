package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// A headlineEmitter writes a file for each article, since each has a model of its own. It holds back the
// first until it knows whether the files need numbers.
type headlineEmitter struct {
	// path is empty if no file is wanted, and name is that of the input.
	path, name string
	settings   *config.Config

	count int
	first writtenHeadline
}

func (e *headlineEmitter) add(h writtenHeadline) error {
	switch e.count++; e.count {
	case 1:
		e.first = h
		return nil
	case 2:
		if err := e.write(e.numbered(1), e.first); err != nil {
			return err
		}
	}
	return e.write(e.numbered(e.count), h)
}

func (e *headlineEmitter) finish() error {
	if e.count != 1 {
		return nil
	}
	return e.write(e.path, e.first)
}

func (e *headlineEmitter) numbered(n int) string {
	return fmt.Sprintf("%s-%d.widl", strings.TrimSuffix(e.path, ".widl"), n)
}

func (e *headlineEmitter) write(path string, h writtenHeadline) error {
	if e.path == "" || h.fault != nil {
		return nil //nolint:nilerr // The command has reported the fault.
	}
	comment := fmt.Sprintf("Headlines for the article at line %d of %s.\n"+
		"A phrase is weighted by its keywords, by its frequency and position, and by its form.", h.line, filepath.Base(e.name))
	source, err := compose.Source(comment, compose.Named("headline", "", h.draft.Expression))
	if err != nil {
		return err
	}
	settings := *e.settings
	settings.DocumentWeight = nil
	model := madeModel{"article", h.draft.Model, *e.settings.DocumentWeight}
	return emission{path: path, source: source, settings: &settings, made: []madeModel{model}}.write()
}
