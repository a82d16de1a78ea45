// Package tree turns an unordered dependency tree of lemmas into a WIDL-expression of its sentences, after FERGUS (Bangalore and
// Rambow 2000). It has no search of its own. Start with [Read].
//
//  1. Each head's dependents are sorted by their content, so that nothing of the input's order is left (node.go).
//  2. A [Model] proposes orders of each head and its dependents (order.go), and forms of each word (forms.go).
//  3. Those become the weights of an interleave and of a choice (expression.go).
//
// train.go learns a model from a treebank, and english.go has the one that needs none.
package tree

import (
	"context"
	"iter"
	"strings"

	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/text/conllu"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

// Defaults gives the settings that widl.toml and the flags override. The tree model counts for more than the language model.
func Defaults() *config.Config {
	settings := config.Default()
	settings.Options.Columns = []float64{2}
	return settings
}

// A Model proposes orders and forms. It is safe for concurrent use.
type Model interface {
	// scores takes a head's items, the head first, and where the head stands beside its own.
	scores(items []*node, at side) *scores
	// forms gives at least one, the likeliest first.
	forms(*node) []form
	// Contract joins the words of a text that the language writes as one, such as "de le", and elides them, as in "de été".
	Contract(text string) string
}

// Options say how trees become expressions.
type Options struct {
	Model Model
	// Paraphrase adds other trees that mean the same in English.
	Paraphrase bool
	// HideForms is for a treebank. Otherwise a word with no lemma has it in the place of its form, as in the shared tasks on realization.
	HideForms bool
}

// A Sentence is a [frontend.Input]. Its reference is its forms, in the order of their ids.
type Sentence struct {
	frontend.Origin
	root    *node
	options Options
}

// Read streams the trees of a file in CoNLL-U.
func Read(lines *records.Reader, options Options) iter.Seq2[*Sentence, error] {
	return func(yield func(*Sentence, error) bool) {
		for words, err := range conllu.Sentences(lines) {
			s := &Sentence{options: options}
			if err == nil {
				s.Line, s.Reference = words[0].Line, referenceOf(words)
				for _, w := range words {
					s.Line = min(s.Line, w.Line)
				}
				if s.root, err = build(words, options.HideForms); err != nil {
					err = &records.Error{Name: lines.Name, Line: s.Line, Message: err.Error()}
				}
			}
			if !yield(s, err) {
				return
			}
		}
	}
}

func referenceOf(words []conllu.Word) string {
	var forms []string
	hasForms := false
	for _, w := range words {
		forms, hasForms = append(forms, w.Form), hasForms || w.Form != blank
	}
	if !hasForms {
		return ""
	}
	return strings.Join(forms, " ")
}

// Realize implements [frontend.Input].
func (s *Sentence) Realize(ctx context.Context, options realize.Options) (frontend.Output, error) {
	w := writer{Options: s.options, written: map[placed]*compose.Node{}}
	return frontend.Search(ctx, compose.Named(s.Name(), "", w.phrase(s.root, atRoot)), nil, options)
}

// Likeliest gives the text that the tree model would choose by itself.
func (s *Sentence) Likeliest() string { return likeliestText(s.options.Model, s.root, atRoot) }

func likeliestText(model Model, top *node, at side) string {
	var words []string
	var add func(*node, side)
	add = func(head *node, at side) {
		items, sides := bestOrder(model, head, at)
		for i, item := range items {
			if item == head {
				words = append(words, model.forms(head)[0].Text)
			} else {
				add(item, sides[i])
			}
		}
	}
	add(top, at)
	return strings.Join(words, " ")
}
