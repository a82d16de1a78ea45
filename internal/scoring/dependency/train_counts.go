package dependency

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// A word is an example with the model's numbers.
type word struct {
	form, category int32
	lexeme         lexeme
	head, relation int16
}

// An estimator makes one model from a trainer's sentences.
type estimator struct {
	*Model
	trainer   *Trainer
	sentences [][]word
	// ids has the model's number for each of the trainer's forms.
	ids []int
}

func (tr *Trainer) estimate() (*Model, error) {
	e := estimator{Model: &Model{}, trainer: tr}
	// The last relation is the one for words that fit no other.
	e.Relations = append(slices.Clone(tr.relations.values), "dep")
	counts := make([]int, len(tr.forms.values))
	for _, sentence := range tr.sentences {
		for _, w := range sentence {
			counts[w.form]++
		}
		e.Sentences, e.Words = e.Sentences+1, e.Words+len(sentence)
	}
	e.Splits = tr.splits.splits(func(word string) int {
		if id, found := tr.forms.ids[word]; found {
			return counts[id]
		}
		return 0
	})
	e.makeVocabulary(counts)
	e.categorize()
	if len(e.words) >= mostVocabulary || len(e.Categories) > mostCategories {
		return nil, fmt.Errorf("the trees have %d distinct words and %d categories, and the limits are %d and %d", len(e.words), len(e.Categories), mostVocabulary, mostCategories)
	}
	e.countTrees()
	e.derive()
	e.countWords(counts)
	e.estimateRatios()
	return e.Model, nil
}

// mostRareCount is how often a word may be seen and still stand for those that never were.
const mostRareCount = 5

// makeVocabulary takes the forms and lemmas, and the endings that several rare words share.
func (e *estimator) makeVocabulary(counts []int) {
	const leastWords = 5
	shared := map[string]int{}
	for form, count := range counts {
		if count > 0 && count <= mostRareCount {
			for _, ending := range endings(e.trainer.forms.values[form]) {
				shared[ending]++
			}
		}
	}
	maps.DeleteFunc(shared, func(_ string, words int) bool { return words < leastWords })
	e.words = slices.AppendSeq(slices.Clone(e.trainer.forms.values), maps.Keys(shared))
	slices.Sort(e.words)
	for _, form := range e.trainer.forms.values {
		id, _ := e.wordID(form)
		e.ids = append(e.ids, id)
	}
}

// categorize gives each word its category. The commonest have the lowest numbers, which keeps the file small.
func (e *estimator) categorize() {
	uses, auxiliaries := map[[2]int32]int{}, map[int32]bool{}
	for _, sentence := range e.trainer.sentences {
		for _, w := range sentence {
			uses[[2]int32{w.form, w.tag}]++
			if classes[e.trainer.tags.values[w.tag].Class] == "AUX" {
				auxiliaries[w.form] = true
			}
		}
	}
	var tags numbering[tag]
	var categories numbering[category]
	categories.of(category{Tag: tags.of(tag{Word: endingMark})})
	for _, sentence := range e.trainer.sentences {
		words := make([]word, len(sentence))
		for i, w := range sentence {
			t := e.trainer.tags.values[w.tag]
			if e.hasOwnTag(classes[t.Class], uses[[2]int32{w.form, w.tag}], auxiliaries[w.form]) {
				t.Word = e.trainer.forms.values[w.form]
			}
			c := categories.of(category{tags.of(t), w.flags})
			words[i] = word{int32(e.ids[w.form]), int32(c), newLexeme(e.ids[w.lemma], t.Class), w.head, w.relation}
		}
		e.sentences = append(e.sentences, words)
	}
	e.Tags, e.Categories = tags.values, categories.values
}

// hasOwnTag picks the words whose grammar is their own, such as "these", "were" and "many".
func (e *estimator) hasOwnTag(class string, uses int, isAuxiliary bool) bool {
	const leastUses = 10
	switch class {
	case "NOUN", "PROPN", "X":
		return false
	case "VERB":
		return isAuxiliary && uses >= max(leastUses, e.Words/10_000)
	case "ADJ", "ADV":
		return uses >= max(5*leastUses, e.Words/30_000)
	}
	return uses >= max(leastUses, e.Words/60_000)
}

// eachStep visits the choices of a sentence's heads. The dependent is nil where a head stops.
func (m *Model) eachStep(sentence []word, visit func(head *word, s side, from state, dependent *word)) {
	at := make([][2]state, len(sentence))
	take := func(i int, s side) {
		if w := &sentence[i]; w.head != noHead && sideOf(i, int(w.head)) == s {
			visit(&sentence[w.head], s, at[w.head][s], w)
			at[w.head][s] = m.next(at[w.head][s], int(w.relation))
		}
	}
	for i := range sentence {
		take(i, right)
		take(len(sentence)-1-i, left)
	}
	for i := range sentence {
		visit(&sentence[i], left, at[i][left], nil)
		visit(&sentence[i], right, at[i][right], nil)
	}
}

func relationOf(dependent *word) int {
	if dependent == nil {
		return stop
	}
	return int(dependent.relation)
}

// countTrees fills the tables that know only categories.
func (e *estimator) countTrees() {
	e.derive()
	relations, categories, attached, neighbours := entries{}, entries{}, entries{}, entries{}
	count := func(into entries, outcome int, contexts ...uint64) {
		for _, context := range contexts {
			into[key(context, outcome)]++
		}
	}
	for _, sentence := range e.sentences {
		e.eachStep(sentence, func(head *word, s side, from state, dependent *word) {
			contexts := e.relationContexts(int(head.category), s, from)
			count(relations, relationOf(dependent), contexts[:]...)
			if dependent != nil {
				contexts = e.categoryContexts(int(head.category), s, int(dependent.relation))
				count(categories, int(dependent.category), contexts[:]...)
				count(attached, int(dependent.relation), contextOf(0, int(dependent.category), s, 0))
			}
		})
		before := e.neighbourContexts(rootCategory)
		for _, w := range sentence {
			if w.head == noHead {
				contexts := e.categoryContexts(rootCategory, right, root)
				count(categories, int(w.category), contexts[:]...)
			}
			count(neighbours, int(w.category), before[:]...)
			before = e.neighbourContexts(int(w.category))
		}
		count(neighbours, rootCategory, before[:]...)
	}
	e.tables[relationCounts], e.tables[categoryCounts] = relations.table(), categories.table()
	e.tables[attachedCounts], e.tables[neighbourCounts] = attached.table(), neighbours.table()
}

// countWords fills the lexicon.
func (e *estimator) countWords(counts []int) {
	examples, categories, lemmaCounts := e.trainer.sentences, entries{}, map[[3]int]int{}
	capitals, inside := make([]float64, len(classes)), make([]float64, len(classes))
	for n, sentence := range e.sentences {
		for i, w := range sentence {
			class := e.classOf(int(w.category))
			if categories[key(uint64(w.form), int(w.category))]++; counts[examples[n][i].form] <= mostRareCount {
				for _, ending := range endings(e.words[w.form]) {
					if id, found := e.wordID(ending); found {
						categories[key(uint64(id), int(w.category))]++
					}
				}
			}
			lemmaCounts[[3]int{int(w.form), class, w.lexeme.lemma()}]++
			if i > 0 {
				if inside[class]++; examples[n][i].capital {
					capitals[class]++
				}
			}
		}
	}
	for class := range classes {
		e.Capitals = append(e.Capitals, (capitals[class]+1)/(inside[class]+2))
	}
	usual := entries{}
	for _, use := range slices.SortedFunc(maps.Keys(lemmaCounts), func(a, b [3]int) int { return cmp.Or(lemmaCounts[a]-lemmaCounts[b], slices.Compare(a[:], b[:])) }) {
		usual[key(uint64(use[0]), use[1])] = int32(use[2])
	}
	e.addListed(categories, usual)
	e.tables[wordCounts], e.tables[lemmas] = categories.table(), usual.table()
}

// addListed gives each listed word the commonest category of its tag, unless the trees have it with that tag.
func (e *estimator) addListed(categories, lemmas entries) {
	for _, w := range e.trainer.listed {
		form, t := uint64(e.ids[w.form]), slices.Index(e.Tags, e.trainer.tags.values[w.tag])
		if t < 0 || slices.ContainsFunc(e.categoriesOf[t], func(c int) bool { return categories[key(form, c)] > 0 }) {
			continue
		}
		commonest := slices.MaxFunc(e.categoriesOf[t], func(a, b int) int { return cmp.Compare(e.categoryShares[a], e.categoryShares[b]) })
		categories[key(form, commonest)], lemmas[key(form, e.Tags[t].Class)] = 1, int32(e.ids[w.lemma])
	}
}
