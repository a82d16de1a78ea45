package ordering

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize"
)

// MostSentences is the length of the longest document that is ordered.
const MostSentences = 200

// A Bag holds a document's sentences with their order forgotten, so that not even a tie can go by it.
//
// In its expression each sentence is one word, a label. That makes a realization easy to read back and to
// compare with the true order.
type Bag struct {
	document *Document
	// atoms are distinct and scrambled, and an atom's label is its index.
	atoms []string
	// held has the index of each sentence's atom, in rising order, so a repeated sentence is in it twice.
	held []int
	// labels are those of the document's sentences, in its own order.
	labels []string
	expr   *analysis.Expr
}

// NewBag scrambles the sentences by a hash of each, which has no regard for where it stood.
func NewBag(d *Document) (*Bag, error) {
	written := d.Written()
	if len(written) > MostSentences {
		return nil, fmt.Errorf("the document has %d sentences, more than the limit of %d", len(written), MostSentences)
	}
	b := &Bag{document: d, atoms: slices.Compact(scrambled(written))}
	for _, atom := range written {
		index := slices.Index(b.atoms, atom)
		b.held, b.labels = append(b.held, index), append(b.labels, strconv.Itoa(index))
	}
	slices.Sort(b.held)
	var err error
	b.expr, err = b.interleave(strconv.Itoa).Expr()
	return b, err
}

func scrambled(atoms []string) []string {
	return slices.SortedFunc(slices.Values(atoms), func(a, b string) int {
		first, second := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
		return bytes.Compare(first[:], second[:])
	})
}

func (b *Bag) interleave(spell func(atom int) string) *compose.Node {
	var args []*compose.Node
	for _, atom := range b.held {
		args = append(args, compose.Atom(spell(atom)))
	}
	return compose.Interleave(compose.Uniform, args...)
}

// Reference spells the document's own order in labels.
func (b *Bag) Reference() string { return strings.Join(b.labels, " ") }

// Search finds the best orders under a model, spelled in labels.
func (b *Bag) Search(ctx context.Context, model realize.Model, options realize.Options) (realize.Result, error) {
	return realize.Search(ctx, b.expr, b.under(model, options))
}

// Score gives the score of an order, which is spelled in labels.
func (b *Bag) Score(ctx context.Context, model realize.Model, labels string) (float64, error) {
	verdict, err := realize.Score(ctx, b.expr, labels, b.under(model, realize.Options{}))
	return verdict.Score, err
}

func (b *Bag) under(model realize.Model, options realize.Options) realize.Options {
	options.Models = []realize.WeightedModel{{Model: labelled{model, b}, Weight: 1}}
	return options
}

// Order turns labels into indices of the document's sentences. Blank sentences come last.
func (b *Bag) Order(labels string) []int {
	places := map[string][]int{}
	for place, atom := range b.document.Atoms {
		places[atom] = append(places[atom], place)
	}
	order := []int{}
	for _, atom := range b.atomsOf(strings.Fields(labels)) {
		order, places[atom] = append(order, places[atom][0]), places[atom][1:]
	}
	return append(order, places[""]...)
}

func (b *Bag) atomsOf(labels []string) []string {
	atoms := make([]string, len(labels))
	for i, label := range labels {
		index, _ := strconv.Atoi(label)
		atoms[i] = b.atoms[index]
	}
	return atoms
}

// labelled has a model read the sentences that a bag's labels stand for.
type labelled struct {
	model realize.Model
	bag   *Bag
}

func (l labelled) Bind(request scoring.Request) scoring.Scorer {
	request.Atoms = l.bag.atomsOf(request.Atoms)
	return l.model.Bind(request)
}

// Realize implements [frontend.Input], for options with one model. Realizations are spelled in labels, which
// [Document.Order] reads.
func (d *Document) Realize(ctx context.Context, options realize.Options) (out frontend.Output, err error) {
	if d.bag, err = NewBag(d); err != nil {
		return out, frontend.RefusalError{Cause: err}
	}
	// This is the thesis's E1, over the sentences themselves.
	out.Expression = compose.Named("document-"+strconv.Itoa(d.Line), string(d.ID), d.bag.interleave(func(atom int) string { return d.bag.atoms[atom] }))
	out.Result, err = d.bag.Search(ctx, options.Models[0].Model, options)
	return out, err
}

// Order is [Bag.Order] for a realization of [Document.Realize].
func (d *Document) Order(labels string) []int { return d.bag.Order(labels) }
