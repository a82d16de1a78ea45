package tree

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/text/conllu"
)

const (
	blank = "_"
	// Ordering takes time cubic in a head's dependents.
	mostWords, mostDependents = 500, 100
)

// A node is a word with its phrase. It does not change once it is finished.
type node struct {
	lemma, tag, features, relation string
	dependents                     []*node
	// position is for training alone.
	position int

	words int
	// asks says that the phrase holds a question word or a relative one.
	asks bool
	// digest is equal for phrases that are alike in all but their positions.
	digest uint64
}

func newNode(w conllu.Word, hideForms bool) *node {
	lemma := w.Lemma
	if lemma == blank && !hideForms {
		lemma = w.Form
	}
	features := strings.Split(w.Features, "|")
	slices.Sort(features)
	return &node{lemma: norm.NFC.String(lemma), tag: strings.ToUpper(w.Tag), features: strings.Join(features, "|"), relation: w.Relation}
}

// build hangs any further roots on the largest.
func build(words []conllu.Word, hideForms bool) (*node, error) {
	if len(words) > mostWords {
		return nil, fmt.Errorf("the tree has %d words, and the limit is %d", len(words), mostWords)
	}
	nodes, top := make([]*node, len(words)), &node{}
	for i, w := range words {
		nodes[i] = newNode(w, hideForms)
		nodes[i].position = i
		// An underscore may be the word itself, and X is also the tag of a stray piece of one.
		if nodes[i].lemma == blank && !hideForms && !slices.Contains([]string{"PUNCT", "SYM", "X"}, nodes[i].tag) {
			return nil, fmt.Errorf("the word on line %d has neither a lemma nor a form", w.Line)
		}
	}
	for i, w := range words {
		head := top
		if w.Head >= 0 {
			head = nodes[w.Head]
		}
		if head.dependents = append(head.dependents, nodes[i]); len(head.dependents) > mostDependents {
			return nil, fmt.Errorf("a word has more than %d dependents", mostDependents)
		}
	}
	var finishAll func(*node)
	finishAll = func(n *node) {
		for _, dependent := range n.dependents {
			finishAll(dependent)
		}
		n.finish()
	}
	finishAll(top)
	last := len(top.dependents) - 1
	return top.dependents[last].with(top.dependents[:last]...), nil
}

// finish takes a node whose dependents are finished.
func (n *node) finish() *node {
	slices.SortFunc(n.dependents, func(a, b *node) int { return cmp.Or(a.words-b.words, cmp.Compare(a.digest, b.digest)) })
	n.words, n.asks = 1, n.has("PronType=Int") || n.has("PronType=Rel")
	n.digest = hashOf(n.lemma, n.tag, n.features, n.relation)
	for _, d := range n.dependents {
		n.words, n.digest = n.words+d.words, mix(n.digest, d.digest)
		n.asks = n.asks || d.asks && n.tag != "VERB" && !d.is("acl", "advcl", "ccomp", "conj", "parataxis")
	}
	return n
}

// with gives a copy that has more dependents.
func (n node) with(more ...*node) *node {
	n.dependents = slices.Concat(n.dependents, more)
	return n.finish()
}

func (n *node) has(feature string) bool { return strings.Contains(n.features+"|", feature+"|") }

func (n *node) baseRelation() string {
	base, _, _ := strings.Cut(n.relation, ":")
	return base
}

func (n *node) is(relations ...string) bool { return slices.Contains(relations, n.baseRelation()) }

// dependent gives the first that has one of some relations, or nil.
func (n *node) dependent(relations ...string) *node {
	if i := slices.IndexFunc(n.dependents, func(d *node) bool { return d.is(relations...) }); i >= 0 {
		return n.dependents[i]
	}
	return nil
}

// items are what an order arranges: the word itself, and then the phrases of its dependents.
func (n *node) items() []*node { return append([]*node{n}, n.dependents...) }

// hashOf and mix are part of the format of a model's file.
func hashOf(texts ...string) (hash uint64) {
	for _, text := range texts {
		for i := range len(text) {
			hash = mix(hash, uint64(text[i]))
		}
		hash = mix(hash, 256)
	}
	return hash
}

func mix(hash, more uint64) uint64 {
	hash = (hash*31 + more + 1) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}
