// Package amr turns an Abstract Meaning Representation into a WIDL-expression of English sentences, after Nitrogen and HALogen (Knight and
// Hatzivassiloglou 1995, Langkilde 2000). It has no search of its own. Start with [Read].
//
//  1. A graph is read from PENMAN notation (penman.go), and each concept is looked up (lexicon.go, derive.go).
//  2. Concepts that stand for a relation become roles, and the graph becomes a tree with mentions (normalize.go, reified.go).
//  3. A grammar writes each node in the forms that its place allows (sentence.go, clause.go, verb.go, noun.go and their neighbours).
//     The patterns of a role say which forms those are (role.go). Each is written once, so the result is a forest.
//
// english.txt holds the words and the patterns.
package amr

import (
	"context"
	"iter"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

// Defaults gives the settings that widl.toml and the flags override. A word's bonus offsets the models' liking for short sentences.
func Defaults() *config.Config {
	settings := config.Default()
	settings.Options.Columns, settings.Options.Words = []float64{2}, 1.5
	return settings
}

// A Graph is a [frontend.Input]. Its reference is its `::snt` comment.
type Graph struct {
	frontend.Origin
	root     *node
	concepts []string
	lexicon  Lexicon
}

// Read streams the graphs of a file in PENMAN notation.
func Read(lines *records.Reader, lexicon Lexicon) iter.Seq2[*Graph, error] {
	return func(yield func(*Graph, error) bool) {
		for text := range graphTexts(lines) {
			g := &Graph{Origin: text.Origin, lexicon: lexicon}
			nodes, fault := text.parse()
			if fault != nil {
				if fault.Name = lines.Name; !yield(g, fault) {
					return
				}
				continue
			}
			for _, n := range nodes {
				if lexicon.classify(n); !n.isConstant {
					g.concepts = append(g.concepts, stemsOf(n)[0])
				}
			}
			if g.root = lexicon.normalize(nodes[0]); !yield(g, nil) {
				return
			}
		}
		if err := lines.Failure(); err != nil {
			yield(nil, err)
		}
	}
}

// Realize implements [frontend.Input].
func (g *Graph) Realize(ctx context.Context, options realize.Options) (frontend.Output, error) {
	return frontend.Search(ctx, compose.Named(g.Name(), "", newWriter(g.lexicon).sentence(g.root)), nil, options)
}

// Concepts gives the word of each concept, in the order of the file.
func (g *Graph) Concepts() string { return strings.Join(g.concepts, " ") }

// Capitalized starts a text's first quotation with a capital, which prose would not give it in mid-sentence.
func Capitalized(text string) string {
	before, quoted, found := strings.Cut(text, `" `)
	if !found {
		return text
	}
	return before + `" ` + prose.Capital(quoted, language.English)
}
