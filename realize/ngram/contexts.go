package ngram

import "slices"

// A contextTree is the part of a model's trie that an expression's words can reach, built on demand. Here a word
// is its index in ids.
type contextTree struct {
	model *Model
	// ids is sorted.
	ids []uint32
	// prepays says that if none of the words extends a context, its back-off weight is added on entering it, since
	// any next word would add it. The context can then share a state with its suffix, as in KenLM's state
	// minimization.
	prepays  bool
	contexts []context
	arcs     []arc
}

const (
	// emptyContext has an arc for every word, at that word's index.
	emptyContext int32 = 0
	unset        int32 = -1
)

// A context is an entry of the model that is shorter than its order.
type context struct {
	backoff float64
	// filter has the bit word%64 set for each arc, so most words with no arc are rejected without a search.
	filter             uint64
	firstArc, arcCount int32
	length             int32
	// shorter is the longest proper suffix that is a context.
	shorter int32
	state   int32
}

// An arc is an entry that extends a context by one of the words. A context's arcs are sorted by word.
type arc struct {
	word, entry uint32
	// longest is the longest context that ends with the arc, and to the longest that can affect a later score.
	// Until the arc is first followed, to is unset and the fields below are zero.
	to, longest int32
	// prepaid sums the back-offs of the contexts between the two.
	log10, prepaid float64
}

func newContextTree(m *Model, ids []uint32, prepays bool) contextTree {
	t := contextTree{model: m, ids: ids, prepays: prepays, arcs: make([]arc, len(ids))}
	t.contexts = []context{{arcCount: int32(len(ids)), shorter: unset, state: unset}}
	for word, id := range ids {
		t.arcs[word] = arc{word: uint32(word), entry: id, to: unset}
	}
	return t
}

// follow backs off from a context until it has an arc for a word, and gives the sum of the back-off weights on the
// way. The arc is valid until the tree next grows.
func (t *contextTree) follow(from int32, word uint32) (*arc, float64) {
	index, backoffs := int32(word), 0.0
	for from != emptyContext {
		c := &t.contexts[from]
		if c.filter&(1<<(word%64)) != 0 {
			if found := t.findArc(c, word); found != unset {
				index = found
				break
			}
		}
		from, backoffs = c.shorter, backoffs+c.backoff
	}
	if t.arcs[index].to == unset {
		t.resolve(from, index)
	}
	return &t.arcs[index], backoffs
}

func (t *contextTree) findArc(c *context, word uint32) int32 {
	for low, high := c.firstArc, c.firstArc+c.arcCount; low < high; {
		switch middle := low + (high-low)/2; {
		case t.arcs[middle].word < word:
			low = middle + 1
		case t.arcs[middle].word > word:
			high = middle
		default:
			return middle
		}
	}
	return unset
}

// resolve works out the score of a context's arc, and where it leads.
func (t *contextTree) resolve(from, index int32) {
	c, a := t.contexts[from], t.arcs[index]
	if from == emptyContext {
		a.longest, a.log10 = emptyContext, float64(t.model.unigram(a.entry))
	} else {
		suffix, backoffs := t.follow(c.shorter, a.word)
		a.longest, a.log10 = suffix.longest, c.backoff+backoffs+suffix.log10
		if p := t.model.levels[c.length].probability(a.entry); p != pruned {
			a.log10 = float64(p)
		}
	}
	if length := c.length + 1; int(length) < t.model.Order() {
		a.longest = t.addContext(length, a.entry, a.longest)
	}
	for a.to = a.longest; t.forgettable(a.to); a.to = t.contexts[a.to].shorter {
		a.prepaid += t.contexts[a.to].backoff
	}
	t.arcs[index] = a
}

// forgettable reports whether a context can be replaced by its suffix without changing the score of any text.
func (t *contextTree) forgettable(index int32) bool {
	c := &t.contexts[index]
	return index != emptyContext && c.arcCount == 0 && (t.prepays || c.backoff == 0)
}

// addContext adds the entry of some length, with its arcs.
func (t *contextTree) addContext(length int32, entry uint32, shorter int32) int32 {
	own, longer := &t.model.levels[length-1], &t.model.levels[length]
	c := context{backoff: float64(own.backoff(entry)), firstArc: int32(len(t.arcs)), length: length, shorter: shorter, state: unset}
	addArc := func(word int, child uint32) {
		t.arcs = append(t.arcs, arc{word: uint32(word), entry: child, to: unset})
		c.filter |= 1 << (word % 64)
		c.arcCount++
	}
	// The shorter list is searched for in the longer.
	if children := own.children(entry); int(children.end-children.start) < len(t.ids) {
		for child := children.start; child < children.end; child++ {
			if word, found := slices.BinarySearch(t.ids, longer.get(child, longer.word)); found {
				addArc(word, child)
			}
		}
	} else {
		for word, id := range t.ids {
			if child := longer.find(children, id); child != none {
				addArc(word, child)
			}
		}
	}
	t.contexts = append(t.contexts, c)
	return int32(len(t.contexts) - 1)
}
