package dependency

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/conllu"
)

// Universal Dependencies hangs auxiliaries and prepositions on content words. But a subject agrees with the auxiliary, and a
// verb selects the preposition, so the model's own trees have those as heads. This file converts between the two.

// promoted starts the relation of a content word to the function word that has taken its place: ^aux, ^case.
const promoted = "^"

const noHead = -1

// A tree is a sentence whose words all lead to a root.
type tree []conllu.Word

func (t tree) dependents(head int) (dependents []int) {
	for i := range t {
		if t[i].Head == head {
			dependents = append(dependents, i)
		}
	}
	return dependents
}

func (t tree) is(i int, relations ...string) bool {
	return slices.Contains(relations, t[i].BaseRelation())
}

func (t tree) has(head int, relations ...string) bool {
	for i := range t {
		if t[i].Head == head && t.is(i, relations...) {
			return true
		}
	}
	return false
}

func (t tree) isUnder(i, ancestor int) bool {
	for i != noHead && i != ancestor {
		i = t[i].Head
	}
	return i == ancestor
}

func distance(a, b int) int { return max(a-b, b-a) }

// promoteFunctionWords turns a tree of Universal Dependencies into the model's. It gives the tree as it was before they rose.
func (t tree) promoteFunctionWords() (original tree) {
	for i := range t {
		// A conjunction announces the next conjunct, so the first one generates both.
		if conjunct := t[i].Head; conjunct > i && t.is(conjunct, "conj") && t.is(i, "cc", "punct") && t.dependents(conjunct)[0] == i && t[conjunct].Head != noHead {
			t[i].Head = t[conjunct].Head
		}
		if t.is(i, "nsubj", "csubj") {
			t[i].Relation = t[i].BaseRelation()
		}
		t.freeStranded(i)
	}
	original = slices.Clone(t)
	for content := range t {
		functions := slices.DeleteFunc(original.dependents(content), func(i int) bool { return !original.is(i, "aux", "cop", "case", "mark") })
		slices.SortStableFunc(functions, func(a, b int) int { return distance(a, content) - distance(b, content) })
		top := content
		for i, function := range functions {
			takesSubject := original.is(function, "aux", "cop") && !slices.ContainsFunc(functions[i+1:], func(f int) bool { return original.is(f, "aux", "cop") })
			t.promote(original, function, top, takesSubject)
			top = function
		}
	}
	for i := range t {
		// "What" in "what do you want to say" rises to "do", so that its arc crosses no other.
		for head := t[i].Head; head > i && t[head].Head > i && t[head].Head < head && t.isInterrogative(i); head = t[i].Head {
			t[i].Head = t[head].Head
		}
	}
	return original
}

// freeStranded makes "about" in "what did you talk about" depend on the verb, since the model has no crossing arcs.
func (t tree) freeStranded(i int) {
	if noun := t[i].Head; noun != noHead && t.is(i, "case") && noun < t[noun].Head && t[noun].Head < i {
		t[i].Head, t[i].Relation, t[noun].Relation = t[noun].Head, "obl", "obj"
	}
}

// promote puts a function word in the place of its head. It takes along the dependents that lie beyond it, and those that
// belong to the whole phrase.
func (t tree) promote(original tree, function, head int, takesSubject bool) {
	dependents := slices.DeleteFunc(t.dependents(head), func(i int) bool { return i == function })
	if function > head {
		slices.Reverse(dependents)
	}
	isVerbal := original.is(function, "aux", "cop")
	// The dependents before first, and from last on, are taken along.
	first, last := 0, len(dependents)
	for n, i := range dependents {
		isNear := (i < head) == (function < head)
		switch {
		case isNear && distance(i, head) > distance(function, head),
			isNear && isVerbal && t.is(i, "advmod") && t[i].Tag == "PART" && distance(i, function) == 1,
			isNear && takesSubject && t.is(i, "nsubj", "csubj", "expl"):
			first = n + 1
		case !isNear && last == len(dependents) && original.coversPhrase(t.contentOf(i), function):
			for last = n; last > first && t.is(dependents[last-1], "cc", "punct") && (dependents[last-1] < head) == (i < head); {
				last--
			}
		}
	}
	for n, i := range dependents {
		if n < first || n >= last {
			t[i].Head = function
		}
	}
	relation := promoted + t[function].Relation
	t[function].Head, t[function].Relation = t[head].Head, t[head].Relation
	t[head].Head, t[head].Relation = function, relation
}

// coversPhrase reports whether a dependent goes with a function word's whole phrase, as the last mark of a sentence does.
func (t tree) coversPhrase(i, function int) bool {
	switch {
	case t.is(i, "punct"):
		return i == len(t)-1
	case !t.is(function, "aux", "cop"):
		return t.is(i, "conj") && t.has(i, t[function].BaseRelation())
	case t.is(i, "conj"):
		return t.has(i, "nsubj", "aux", "cop") || strings.Contains(t[i].Features, "VerbForm=Fin")
	}
	return t.is(i, "parataxis") || t.is(function, "cop") && t.is(i, "advcl")
}

// complementOf gives the word whose place a function word has taken.
func (t tree) complementOf(function int) (int, bool) {
	i := slices.IndexFunc(t, func(w conllu.Word) bool { return w.Head == function && strings.HasPrefix(w.Relation, promoted) })
	return i, i >= 0
}

// contentOf follows the complements from a word to the last.
func (t tree) contentOf(i int) int {
	for {
		below, found := t.complementOf(i)
		if !found {
			return i
		}
		i = below
	}
}

// demoteFunctionWords turns a tree of the model into Universal Dependencies.
func (t tree) demoteFunctionWords() {
	for i := range t {
		if t[i].Head != noHead && t[i].Head < i && t.is(i, "cc", "punct") {
			siblings := t.dependents(t[i].Head)
			if next := slices.IndexFunc(siblings, func(j int) bool { return j > i && !t.is(j, "cc", "punct") }); next >= 0 && t.is(siblings[next], "conj") {
				t[i].Head = siblings[next]
			}
		}
	}
	for function := range t {
		for content, found := t.complementOf(function); found; content, found = t.complementOf(function) {
			for _, i := range t.dependents(function) {
				if i != content && !t.is(i, "fixed") {
					t[i].Head = content
					// A second complement has no place to take.
					if strings.HasPrefix(t[i].Relation, promoted) {
						t[i].Relation = "dep"
					}
				}
			}
			relation := strings.TrimPrefix(t[content].Relation, promoted)
			t[content].Head, t[content].Relation = t[function].Head, t[function].Relation
			t[function].Head, t[function].Relation = content, relation
		}
	}
}
