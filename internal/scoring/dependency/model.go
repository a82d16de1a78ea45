// Package dependency is a generative, head-driven and lexicalised model of sentences, after Collins (2003), in dependency
// form. Start with [Model.ScoreSentences], [Model.Parse] and [Trainer].
//
// A sentence is generated from its root down. Each head generates its dependents outward, first on one side and then on
// the other. For each dependent it chooses:
//
//  1. the relation, or to stop, given its own category and the relations that it has generated on that side;
//  2. the dependent's category, given the relation and its own category, which is where words agree;
//  3. the dependent's word, given that category and the relation.
//
// The head's lemma adjusts each choice, by a ratio of how often it was seen with an outcome to how often it was expected.
// The probability of a sentence is the sum over its trees and categories (chart.go).
package dependency

import (
	"slices"
)

// A Model is safe for concurrent use.
type Model struct {
	header
	// words is sorted, and a word's id is its index. It also holds lemmas, and the endings of lexicon.go.
	words  []string
	tables [tableCount]table

	// The rest is derived.
	argumentBits []state
	// categoriesOf lists those of each tag.
	categoriesOf [][]int
	// categoryShares and tagShares are their probabilities in running text.
	categoryShares, tagShares []float64
	idle                      idleParsers
}

// A header holds the model's small parts.
type header struct {
	Relations  []string   `json:"relations"`
	Tags       []tag      `json:"tags"`
	Categories []category `json:"categories"`
	Splits     splits     `json:"splits"`
	// Capitals is the share of each class's words that have a capital within a sentence.
	Capitals []float64 `json:"capitals"`
	// Sentences and Words count the training text.
	Sentences int `json:"sentences"`
	Words     int `json:"words"`
	// UsualGain is the log10 by which an ordinary word is likelier in its sentence than alone.
	UsualGain float64 `json:"usualGain"`
	// Bounds holds, for each length from 1, the best score of some training sentences.
	Bounds []bound `json:"bounds"`
}

type bound struct {
	Log10     float64 `json:"log10"`
	Sentences int     `json:"sentences"`
}

// The tables, each with its contexts and outcomes. The first have counts, and those from valence on have ratios.
const (
	relationCounts  = iota // head, side, state → relation
	categoryCounts         // head, side, relation → category
	attachedCounts         // category, side → the relation by which it is attached
	neighbourCounts        // category → the next word's category
	wordCounts             // word → category
	lemmas                 // word → class, with the lemma as its value
	valence                // head's lexeme, side, arguments → relation
	selection              // head's lexeme, side, relation → category
	roles                  // lexeme → side and relation
	pairs                  // head's lexeme, side, relation, class → 1 + lemma, or 0 for all others
	tableCount
)

// A lexeme is a lemma's id and its class.
type lexeme int32

const unknownLexeme = lexeme(-1)

// These are the widths of the parts of a table's context.
const classBits, relationBits, stateBits, levelShift = 5, 8, 12, 40

const (
	mostCategories = 1 << 16
	mostVocabulary = 1<<outcomeBits - 1
	// rootCategory generates a sentence's head, and stands before and after its words.
	rootCategory = 0
	// negligible stands for a probability of 0, which could leave a sentence with no tree.
	negligible = 1e-6
)

func newLexeme(lemma, class int) lexeme { return lexeme(lemma<<classBits | class) }

func (l lexeme) lemma() int { return int(l >> classBits) }

// contextOf packs a head of some kind with a side, and a state or a relation. The level tells the kinds apart.
func contextOf(level, head int, s side, detail int) uint64 {
	return uint64(level)<<levelShift | uint64(head)<<(stateBits+1) | uint64(s)<<stateBits | uint64(detail)
}

func (m *Model) classOf(category int) int { return m.Tags[m.Categories[category].Tag].Class }

func (m *Model) relationContexts(head int, s side, at state) [4]uint64 {
	kind := m.classOf(head)<<16 | int(m.Categories[head].Flags)
	return [4]uint64{contextOf(0, head, s, int(at)), contextOf(1, head, s, int(at.arguments())|min(int(at), 1)), contextOf(2, kind, s, int(at)), contextOf(3, kind, s, int(at.arguments()))}
}

func (m *Model) categoryContexts(head int, s side, relation int) [4]uint64 {
	return [4]uint64{contextOf(0, head, s, relation), contextOf(1, m.Categories[head].Tag, s, relation), contextOf(2, m.classOf(head), s, relation), anyCategory}
}

// anyCategory is the context in which all categories are counted.
const anyCategory = 3 << levelShift

func (m *Model) neighbourContexts(before int) [3]uint64 {
	return [3]uint64{contextOf(0, before, 0, 0), contextOf(1, m.classOf(before), 0, 0), anyCategory}
}

// These weigh how much a context's distinct outcomes foretell new ones, where plain Witten-Bell smoothing has 1.
const relationNovelty, categoryNovelty, neighbourNovelty = 2, 3, 4

func (m *Model) relationMixture(head int, s side, at state) mixture {
	contexts := m.relationContexts(head, s, at)
	return m.tables[relationCounts].mix(len(m.Relations), relationNovelty, contexts[:]...)
}

func (m *Model) categoryMixture(head int, s side, relation int) mixture {
	contexts := m.categoryContexts(head, s, relation)
	return m.tables[categoryCounts].mix(len(m.Categories), categoryNovelty, contexts[:]...)
}

func lexicalContext(head lexeme, s side, detail int) uint64 {
	return contextOf(0, int(head), s, detail)
}

// pairContext has the relation and the dependent's class, which take one bit more than a state.
func pairContext(head lexeme, s side, relation, class int) uint64 {
	return ((uint64(head)<<1|uint64(s))<<relationBits|uint64(relation))<<classBits | uint64(class)
}

func role(s side, relation int) int { return relation<<1 | int(s) }

func (m *Model) next(from state, relation int) state {
	return from.arguments() | m.argumentBits[relation] | state(relation)
}

func (m *Model) wordID(word string) (int, bool) { return slices.BinarySearch(m.words, word) }

// derive fills in what follows from the header and the counts of categories.
func (m *Model) derive() {
	m.argumentBits = nil
	for _, relation := range m.Relations {
		m.argumentBits = append(m.argumentBits, argumentBit(relation))
	}
	counts := m.tables[categoryCounts].row(anyCategory)
	total := max(counts.total, 1)
	m.categoriesOf, m.tagShares, m.categoryShares = make([][]int, len(m.Tags)), make([]float64, len(m.Tags)), make([]float64, len(m.Categories))
	for id, c := range m.Categories {
		m.categoryShares[id] = max(float64(counts.value(id)), negligible) / total
		m.categoriesOf[c.Tag], m.tagShares[c.Tag] = append(m.categoriesOf[c.Tag], id), m.tagShares[c.Tag]+m.categoryShares[id]
	}
}
