// Package analysis checks parsed .widl files, and turns their declarations into expressions whose
// metrics are known without enumeration. It does no I/O.
package analysis

import (
	"slices"
	"sync"

	"github.com/widl-lang/widl/parser"
)

// A Checker checks files, and remembers the last result for each path, so that an edit costs little
// more than the declarations that it touches. The zero value is ready, and safe for concurrent use.
type Checker struct {
	mutex sync.Mutex
	slots map[string]*slot
}

// A slot has its own lock, so that different files are checked in parallel but none is checked twice.
type slot struct {
	mutex sync.Mutex
	file  *File
}

// Check checks a file and all that it imports. It calls open once for each of them, with the import's
// path joined to the importing file's folder. It fails only if path itself cannot be opened.
//
// A declaration keeps its [*Expr] from one call to the next as long as neither its text nor anything
// that it uses has changed, so the pointer can serve as a cache key.
func (c *Checker) Check(path string, open func(path string) (*parser.File, error)) (*File, error) {
	return c.Batch(open)(path)
}

// Forget drops what is remembered of a path. It only frees memory: Check never gives a stale result.
func (c *Checker) Forget(path string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	delete(c.slots, path)
}

func (c *Checker) slotFor(path string) *slot {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.slots == nil {
		c.slots = map[string]*slot{}
	}
	if c.slots[path] == nil {
		c.slots[path] = &slot{file: &File{}}
	}
	return c.slots[path]
}

// checkSource checks one file, whose imports must already be resolved.
func (c *Checker) checkSource(s *source) *File {
	slot := c.slotFor(s.path)
	slot.mutex.Lock()
	defer slot.mutex.Unlock()
	if slot.file.Syntax != s.syntax || !slices.Equal(slot.file.links, s.links) || slot.file.tag != nil && *slot.file.tag != s.language() {
		slot.file = checkFile(s, slot.file)
	}
	return slot.file
}

func checkFile(s *source, earlier *File) *File {
	f := &File{Path: s.path, Syntax: s.syntax, links: s.links}
	for _, err := range s.syntax.Errors {
		f.Diagnostics = append(f.Diagnostics, Diagnostic{Span: err.Span, Severity: Error, Rule: err.Rule, Message: err.Message, Fix: err.Fix})
	}
	var twin *File
	if sameLayout(f, earlier) {
		twin = earlier
	}
	f.declareNames(twin)
	f.declareNamespaces()
	f.recallOutcomes(earlier)
	f.graph = f.resolveUses(twin)
	f.graph.buildAll(s.language)
	sortDiagnostics(f.Diagnostics)
	return f
}
