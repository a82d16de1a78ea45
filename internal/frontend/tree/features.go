package tree

import (
	"math/bits"
	"strings"
)

// A feature joins a view of each of two items with a view of their head. All of this file is part of the format of a model's file.

const (
	relation = iota
	tag
	lemma
	marker
	size
	inflection
	shape
	frame
	views
)

const (
	anyHead = iota
	headTag
	headRole
	headLemma
	headClause
	headViews
)

// Each template also stands for the one with its two items exchanged.
var templates = mirrored([][3]int{
	{relation, relation, anyHead}, {relation, relation, headTag}, {relation, relation, headRole}, {relation, relation, headLemma}, {relation, relation, headClause},
	{tag, relation, anyHead}, {tag, relation, headRole}, {tag, tag, headTag}, {tag, tag, headClause},
	{lemma, relation, anyHead}, {lemma, relation, headTag}, {lemma, relation, headClause}, {lemma, tag, anyHead}, {lemma, lemma, anyHead},
	{marker, relation, anyHead}, {marker, relation, headLemma}, {marker, relation, headRole}, {marker, marker, anyHead},
	{size, relation, anyHead}, {size, relation, headRole}, {size, size, anyHead},
	{inflection, relation, anyHead}, {inflection, inflection, anyHead},
	{shape, relation, anyHead}, {shape, relation, headClause}, {shape, shape, anyHead},
	{frame, relation, anyHead}, {frame, relation, headRole},
})

func mirrored(all [][3]int) [][3]int {
	for _, t := range all {
		if t[0] != t[1] {
			all = append(all, [3]int{t[1], t[0], t[2]})
		}
	}
	return all
}

// slotBits is the size of the table into which features are hashed.
const slotBits = 22

// A family is a head's items as the features see them. One more item, the last, stands for the start of the phrase.
type family struct {
	items [][views]uint64
	head  [headViews]uint64
}

func newFamily(items []*node, at side) *family {
	head := items[0]
	f := &family{items: make([][views]uint64, len(items)+1)}
	clause := hashOf(head.tag)
	for i, item := range items {
		if f.items[i] = viewsOf(item, i == 0); i == 0 {
			continue
		}
		// These turn a clause around. Adding makes their order of no account.
		switch {
		case item.asks:
			clause += hashOf("asks", item.baseRelation())
		case item.is("cop", "expl"), item.is("punct") && strings.ContainsAny(item.lemma, `?"“«`):
			clause += hashOf(item.relation, item.lemma)
		}
	}
	f.head = [headViews]uint64{0, hashOf(head.tag), mix(hashOf(head.relation), uint64(at)), hashOf(strings.ToLower(head.lemma)), clause}
	return f
}

func viewsOf(item *node, isHead bool) (v [views]uint64) {
	role, lower := item.relation, strings.ToLower(item.lemma)
	if isHead {
		role = ""
	} else if item.is("punct") {
		role += lower
	}
	v = [views]uint64{relation: hashOf(role), tag: hashOf(role, item.tag), lemma: hashOf(role, lower), inflection: hashOf(role, item.tag, item.features)}
	v[marker], v[size], v[shape], v[frame] = v[relation], v[relation], v[relation], v[tag]
	if isHead {
		return v
	}
	v[size] = mix(v[size], uint64(bits.Len(uint(item.words*item.words))))
	if item.asks {
		v[shape]++
	}
	for _, d := range item.dependents {
		switch {
		case d.is("case", "mark", "cc"):
			v[marker] += hashOf(strings.ToLower(d.lemma))
		case d.is("punct"):
			v[shape] += hashOf(d.lemma)
		}
		if d.is("cc") {
			v[shape] += hashOf(d.relation)
		}
		v[frame] += hashOf(d.baseRelation())
	}
	return v
}

// The kinds of feature: that one item precedes another, and that it follows it at once, before the head is placed and after.
const precedence, adjacency = 0, 1

// eachSlot visits the places of the weights for two items.
func (f *family) eachSlot(kind, first, second int, visit func(slot uint64)) {
	for n, t := range templates {
		hash := mix(mix(mix(uint64(n<<2|kind), f.items[first][t[0]]), f.items[second][t[1]]), f.head[t[2]])
		visit(hash >> (64 - slotBits))
	}
}

// eachScore visits the scores that features give. A score of precedence is that of its pair of items, less that of the reverse.
func (s *scores) eachScore(visit func(score *float64, kind, first, second int)) {
	for i := range len(s.items) + 1 {
		for j := range s.items {
			if i == j {
				continue
			}
			if i < len(s.items) {
				visit(&s.precedes[i][j], precedence, i, j)
			}
			if i != 0 {
				visit(&s.follows[0][i][j], adjacency, i, j)
			}
			if j != 0 && i < len(s.items) {
				visit(&s.follows[1][i][j], adjacency+1, i, j)
			}
		}
	}
}

func (f *family) scores(items []*node, weights []float32) *scores {
	s := newScores(items)
	s.eachScore(func(score *float64, kind, first, second int) {
		var sum float32
		f.eachSlot(kind, first, second, func(slot uint64) { sum += weights[slot] })
		if *score += float64(sum); kind == precedence {
			s.precedes[second][first] -= float64(sum)
		}
	})
	return s
}
