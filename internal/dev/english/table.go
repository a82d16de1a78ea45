package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

const (
	begin   = "<s>"
	end     = "</s>"
	unknown = "<unk>"
)

// A context is the last two words read. A shorter one is padded on the left with "".
type context [2]string

func (c context) length() int { return min(len(c[0]), 1) + min(len(c[1]), 1) }

// shorter drops the first word.
func (c context) shorter() context {
	if c[0] != "" {
		return context{"", c[1]}
	}
	return context{}
}

type entry struct {
	word        string
	probability float64
}

// A row lists words that follow a context, in order. Any other word has its probability in the shorter
// context, times the back-off.
type row struct {
	entries []entry
	backoff float64
}

func (r *row) find(word string) (int, bool) {
	return slices.BinarySearchFunc(r.entries, word, func(e entry, word string) int { return strings.Compare(e.word, word) })
}

func (r *row) set(word string, probability float64) {
	if at, found := r.find(word); found {
		r.entries[at].probability = probability
	} else {
		r.entries = slices.Insert(r.entries, at, entry{word, probability})
	}
}

// A table is a back-off trigram model that can be edited.
type table map[context]*row

func (t table) row(c context) *row {
	if t[c] == nil {
		t[c] = &row{backoff: 1}
	}
	return t[c]
}

// add takes an n-gram in any order. The table is usable once sorted.
func (t table) add(words []string, probability, backoff float64) {
	padded, last := [4]string{}, words[len(words)-1]
	copy(padded[4-len(words):], words)
	r := t.row(context{padded[1], padded[2]})
	r.entries = append(r.entries, entry{last, probability})
	if backoff != 1 {
		t.row(context{padded[2], last}).backoff = backoff
	}
}

func (t table) sort() {
	for _, r := range t {
		slices.SortFunc(r.entries, func(a, b entry) int { return strings.Compare(a.word, b.word) })
	}
}

// contexts lists the contexts that pass a test, shorter ones first. The fixed order makes sums repeatable.
func (t table) contexts(wanted func(context) bool) []context {
	list := slices.DeleteFunc(slices.Collect(maps.Keys(t)), func(c context) bool { return !wanted(c) })
	slices.SortFunc(list, func(a, b context) int { return cmp.Or(strings.Compare(a[0], b[0]), strings.Compare(a[1], b[1])) })
	return list
}

func every(context) bool { return true }

func (t table) probability(c context, word string) float64 {
	backoff := 1.0
	if r := t[c]; r != nil {
		if at, found := r.find(word); found {
			return r.entries[at].probability
		}
		backoff = r.backoff
	}
	if c.length() == 0 {
		return 0
	}
	return backoff * t.probability(c.shorter(), word)
}

// frequency says how often a context occurs in running text.
func (t table) frequency(c context) float64 {
	switch {
	case c == context{"", begin}:
		return t.probability(context{}, end)
	case c.length() == 0:
		return 1
	}
	before := context{"", c[0]}
	return t.frequency(before) * t.probability(before, c[1])
}

// unlisted gives the sum, in the shorter context, of the words that a row leaves out.
func (t table) unlisted(c context) float64 {
	total := 1.0
	for _, e := range t[c].entries {
		total -= t.probability(c.shorter(), e.word)
	}
	const roundingError = 1e-9
	return max(total, roundingError)
}

func (r *row) listed() (sum float64) {
	for _, e := range r.entries {
		sum += e.probability
	}
	return sum
}

// normalize scales each context so that it sums to 1.
func (t table) normalize() {
	totals := map[context]float64{}
	for _, c := range t.contexts(every) {
		r, total := t[c], t[c].listed()
		if c.length() > 0 {
			r.backoff *= cmp.Or(totals[c.shorter()], totals[context{}])
			total += r.backoff * t.unlisted(c)
			r.backoff /= total
		}
		for i := range r.entries {
			r.entries[i].probability /= total
		}
		totals[c] = total
	}
}
