package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

// A Library is what an import writes.
type Library struct {
	// Files has the text of each.
	Files map[string]string
	// Losses are in the order of their files and lines.
	Losses       []Loss
	Rules, Tests int
	// Faults are the errors that the files have even so, each with its place.
	Faults []string
}

// Import writes the grammar that read gives, with recursion unrolled so that a rule can be within itself depth times in all. If its saved
// choices take too long to expand, it reads the grammar again and keeps fewer.
func Import(read func() (*Grammar, error), depth int) (library *Library, err error) {
	for _, mostDraws := range []float64{20_000, 1000, 50, 1} {
		g, err := read()
		if err != nil {
			return nil, err
		}
		hasPicks := false
		for _, r := range g.Rules {
			r.Body.walk(func(n *Node) { hasPicks = hasPicks || n.Kind == Pick })
		}
		if library, err = g.write(depth, mostDraws); err != nil || library.Faults == nil || !hasPicks {
			return library, err
		}
	}
	return library, nil
}

func (g *Grammar) write(depth int, mostDraws float64) (*Library, error) {
	own := slices.Clone(g.Rules)
	before := len(g.Losses)
	g.unroll(depth)
	within := textIf(len(g.Losses) > before, fmt.Sprintf(", at least within a depth of %d,", depth))
	r := &rewriter{Grammar: g, shapes: map[*Node]shape{}}
	s := settler{r, mostDraws, map[modifiedRule]*Rule{}}
	if r.bottomUp(func(n *Node) *Node { return s.settle(n, 1) }); !g.IsUnspaced {
		r.bottomUp(r.spaced)
		r.shareJoins()
	}
	if r.steps > mostSteps {
		return nil, errors.New("the grammar joins or modifies pieces of too many different words to be written out")
	}
	for _, rule := range own {
		if rule.Body == nil {
			g.Lose(rule.At, "%s gives no text%s and is left out", rule.Name, cmp.Or(within, ","))
		}
	}
	if g.Rules = g.withoutUnused(own); len(g.Rules) == 0 && len(g.Losses) > 0 {
		return nil, g.Losses[0].Errorf("%s; so there is no rule that gives a text", g.Losses[0].Message)
	} else if len(g.Rules) == 0 {
		return nil, errors.New("there is no rule that gives a text")
	}
	files, err := newWriter(r).files()
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(g.Losses, func(a, b Loss) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Message, b.Message))
	})
	library := &Library{Files: files, Losses: slices.Compact(g.Losses), Rules: len(g.Rules), Tests: len(g.Tests), Faults: faultsOf(files)}
	if tag, err := language.Parse(cmp.Or(g.Language, "en")); err != nil {
		return nil, fmt.Errorf("%q is not a language tag such as de or pt-BR", g.Language)
	} else if !template.IsEnglish(tag) {
		files[config.FileName] = fmt.Sprintf("language = %q\n\n# The embedded models are English. `widl lm train` makes one of your own text.\nmodels = []\n", tag)
	}
	return library, nil
}

// withoutUnused drops the rules that were made here and that nothing uses.
func (g *Grammar) withoutUnused(own []*Rule) []*Rule {
	isUsed := map[*Rule]bool{}
	for _, r := range own {
		Use(r).eachUsed(isUsed, func(*Rule) {})
	}
	return slices.DeleteFunc(slices.Clone(g.Rules), func(r *Rule) bool { return !isUsed[r] || r.Body == nil })
}

func faultsOf(files map[string]string) (faults []string) {
	parsed, checker := map[string]*parser.File{}, new(analysis.Checker)
	for name, text := range files {
		parsed[name] = parser.Parse(text)
	}
	for name := range files {
		file, _ := checker.Check(name, func(name string) (*parser.File, error) {
			if file := parsed[path.Base(filepath.ToSlash(name))]; file != nil {
				return file, nil
			}
			return nil, fs.ErrNotExist
		})
		for _, d := range file.Diagnostics {
			if d.Severity == analysis.Error {
				faults = append(faults, fmt.Sprintf("%s:%d: %s", name, file.Syntax.LineAt(d.Span.Start), d.Message))
			}
		}
	}
	slices.SortFunc(faults, strings.Compare)
	return faults
}
