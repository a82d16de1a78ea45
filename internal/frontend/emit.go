package frontend

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// emittedMark starts every text that an application writes. A file without it is someone's work.
const emittedMark = "# Written by widl, which may write over it for as long as this line is here.\n\n"

// An Emitter writes a batch's expressions to a .widl file, and beside it all that it takes to realize them alike.
// Where each input has its own model, each gets a file, and the files are numbered if there are several.
type Emitter[I Input] struct {
	// Path is empty if no file is wanted.
	Path  string
	Batch *Batch[I]
	// Comment heads a file, given the line of its first input.
	Comment func(line int) string

	// held are the outcomes that are yet to be written, and count is that of all.
	held  []Outcome[I]
	count int
}

// CheckEmittable refuses a file that holds someone's work, or that cannot be written.
func CheckEmittable(path string) error {
	for _, path := range []string{path, path + config.OwnSuffix} {
		if text, err := os.ReadFile(path); err == nil && len(text) > 0 && !strings.HasPrefix(string(text), strings.TrimSpace(emittedMark)) {
			return fmt.Errorf("%s exists and was not written by --emit-widl, so it was left alone", path)
		}
	}
	return rewrite.CheckWritable(path)
}

// Add takes the outcomes in order.
func (e *Emitter[I]) Add(o Outcome[I]) error {
	if e.Path == "" {
		return nil
	}
	e.held, e.count = append(e.held, o), e.count+1
	for ; e.Batch.OwnModel != "" && e.count > 1 && len(e.held) > 0; e.held = e.held[1:] {
		if err := e.write(fmt.Sprintf("%s-%d.widl", strings.TrimSuffix(e.Path, ".widl"), e.count-len(e.held)+1), e.held[:1]); err != nil {
			return err
		}
	}
	return nil
}

// Finish writes what is left.
func (e *Emitter[I]) Finish() error {
	if e.Path == "" {
		return nil
	}
	return e.write(e.Path, e.held)
}

func (e *Emitter[I]) write(path string, outcomes []Outcome[I]) error {
	var roots []*compose.Node
	var first Outcome[I]
	for _, o := range outcomes {
		if o.Expression != nil {
			roots, first = append(roots, o.Expression), outcomes[0]
		}
	}
	if e.Batch.OwnModel != "" && roots == nil {
		return nil
	}
	source, err := compose.Source(e.Comment(first.Line), roots...)
	if err != nil {
		return fmt.Errorf("%s was not written: %w", path, err)
	}
	if err := CheckEmittable(path); err != nil {
		return err
	}
	settings := *e.Batch.Settings
	if first.Model != nil {
		own := config.Model{Path: path + "." + e.Batch.OwnModel + ".arpa", Weight: *settings.DocumentWeight}
		if err := rewrite.Atomically(own.Path, first.Model.WriteARPA); err != nil {
			return err
		}
		settings.Models, settings.DocumentWeight = append(slices.Clip(settings.Models), own), nil
	}
	settingsText, err := settings.Format(filepath.Dir(path))
	if err == nil {
		err = rewrite.Text(path+config.OwnSuffix, emittedMark+settingsText)
	}
	if err != nil {
		return err
	}
	return rewrite.Text(path, emittedMark+source)
}
