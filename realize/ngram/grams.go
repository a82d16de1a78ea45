package ngram

import "slices"

// grams lists n-grams of one length on their way into a model.
type grams struct {
	length int
	// words holds the ids of each n-gram in turn.
	words                   []uint32
	probabilities, backoffs []float32
}

func newGrams(length, capacity int) *grams {
	g := &grams{length: length}
	g.reserve(capacity)
	return g
}

func (g *grams) count() int { return len(g.probabilities) }

func (g *grams) at(i int) []uint32 { return g.words[i*g.length : (i+1)*g.length] }

func (g *grams) reserve(more int) {
	g.words = slices.Grow(g.words, more*g.length)
	g.probabilities, g.backoffs = slices.Grow(g.probabilities, more), slices.Grow(g.backoffs, more)
}

func (g *grams) add(words []uint32, probability, backoff float32) {
	g.words = append(g.words, words...)
	g.probabilities, g.backoffs = append(g.probabilities, probability), append(g.backoffs, backoff)
}

func (g *grams) addAll(more *grams) {
	g.words = append(g.words, more.words...)
	g.probabilities, g.backoffs = append(g.probabilities, more.probabilities...), append(g.backoffs, more.backoffs...)
}

// set replaces the n-gram at a place with the i-th of another list.
func (g *grams) set(place int, from *grams, i int) {
	// For so few words a loop is quicker than copy.
	to := g.at(place)
	for position, word := range from.at(i) {
		to[position] = word
	}
	g.probabilities[place], g.backoffs[place] = from.probabilities[i], from.backoffs[i]
}

func (g *grams) clear() {
	g.words, g.probabilities, g.backoffs = g.words[:0], g.probabilities[:0], g.backoffs[:0]
}

// A draft is a level before it is packed.
type draft struct {
	lastWords               []uint32
	probabilities, backoffs []float32
	// firstChildren has one more element than there are entries. The last level has none.
	firstChildren []uint32
}

// link joins sorted n-grams of each length into a trie. Every word has a unigram.
func link(lists []*grams) []draft {
	drafts := make([]draft, len(lists))
	var longer *grams
	for n, list := range slices.Backward(lists) {
		d := &drafts[n]
		if longer != nil {
			list, d.firstChildren = list.parentsOf(longer)
		}
		d.probabilities, d.backoffs, d.lastWords = list.probabilities, list.backoffs, make([]uint32, list.count())
		for i := range d.lastWords {
			d.lastWords[i] = list.at(i)[n]
		}
		longer = list
	}
	return drafts
}

// parentsOf merges the n-grams with those prefixes of longer ones that were pruned away, and gives
// the first child of each.
func (g *grams) parentsOf(longer *grams) (*grams, []uint32) {
	parents, firstChildren := newGrams(g.length, g.count()), make([]uint32, 0, g.count()+1)
	prefix := func(child int) []uint32 { return longer.at(child)[:g.length] }
	for i, child := 0, 0; i < g.count() || child < longer.count(); {
		if child == longer.count() || i < g.count() && slices.Compare(g.at(i), prefix(child)) <= 0 {
			parents.add(g.at(i), g.probabilities[i], g.backoffs[i])
			i++
		} else {
			parents.add(prefix(child), pruned, 0)
		}
		firstChildren = append(firstChildren, uint32(child))
		for parent := parents.at(parents.count() - 1); child < longer.count() && slices.Equal(parent, prefix(child)); {
			child++
		}
	}
	return parents, append(firstChildren, uint32(longer.count()))
}
