package analysis

import (
	"fmt"
	"sync"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/parser"
)

// Batch gives a function that does what [Checker.Check] does, for files that stay as they are. It opens and
// checks each file once, however many others import it. It is safe for concurrent use.
func (c *Checker) Batch(open func(path string) (*parser.File, error)) func(path string) (*File, error) {
	return c.BatchIn(func(string) language.Tag { return language.English }, open)
}

// BatchIn is [Checker.Batch] for files that need not be in English. It asks for the language of each file whose
// templates depend on it.
func (c *Checker) BatchIn(languageOf func(path string) language.Tag, open func(path string) (*parser.File, error)) func(path string) (*File, error) {
	return (&batch{checker: c, open: open, languageOf: languageOf, sources: map[string]*source{}}).check
}

type batch struct {
	checker    *Checker
	open       func(string) (*parser.File, error)
	languageOf func(string) language.Tag

	// mutex guards the graph of sources. Opening and checking them happen outside it.
	mutex   sync.Mutex
	sources map[string]*source
	// walks counts the traversals of the graph. A source records the last that visited it, so none needs a visited
	// set.
	walks int
}

func (b *batch) check(path string) (*File, error) {
	b.mutex.Lock()
	entry := b.sourceAt(path)
	b.mutex.Unlock()
	if entry.load(b.open); entry.err != nil {
		return nil, entry.err
	}
	if !b.resolve(entry) {
		refused := &source{path: path, language: entry.language, syntax: entry.syntax}
		for _, index := range entry.imports {
			fault := fmt.Sprintf("this file's imports reach more than the limit of %d files", maxFiles)
			refused.links = append(refused.links, link{declaration: index, rule: ruleLimit, fault: fault})
		}
		return b.checker.checkSource(refused), nil
	}
	return entry.checked(b.checker), nil
}

func (b *batch) sourceAt(path string) *source {
	if b.sources[path] == nil {
		b.sources[path] = &source{path: path, language: sync.OnceValue(func() language.Tag { return b.languageOf(path) })}
	}
	return b.sources[path]
}

// resolve opens all that a file imports, directly or not, and finds the cycles. It is false if the files are
// more than the limit.
func (b *batch) resolve(entry *source) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	// A source with a component was resolved earlier, with all its imports. It is visited again only to count the
	// files.
	fresh, within := b.walk(entry, func(s *source) bool { return s.component == nil })
	if within && len(b.sources) > maxFiles {
		_, within = b.walk(entry, func(*source) bool { return true })
	}
	if !within {
		return false
	}
	indexOf := make(map[*source]int, len(fresh))
	for i, s := range fresh {
		indexOf[s] = i
	}
	successors := make([][]int, len(fresh))
	for i, s := range fresh {
		for _, target := range s.targets {
			if index, isFresh := indexOf[target]; isFresh {
				successors[i] = append(successors[i], index)
			}
		}
	}
	eachComponent(len(fresh), func(i int) []int { return successors[i] }, func(component []int) {
		for _, i := range component {
			fresh[i].component = fresh[component[0]]
		}
	})
	return true
}

// walk lists the wanted sources that an entry reaches through wanted ones, and stops once they pass the limit.
func (b *batch) walk(entry *source, wanted func(*source) bool) (reached []*source, within bool) {
	b.walks++
	visit := func(s *source) {
		if s != nil && s.walk != b.walks && wanted(s) {
			s.walk, reached = b.walks, append(reached, s)
		}
	}
	visit(entry)
	for next := 0; next < len(reached) && len(reached) <= maxFiles; next++ {
		s := reached[next]
		if s.targets == nil {
			s.follow(b)
		}
		for _, target := range s.targets {
			visit(target)
		}
	}
	return reached, len(reached) <= maxFiles
}
