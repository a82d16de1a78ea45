package dependency

import (
	"slices"
	"strings"
)

// classes are the parts of speech of Universal Dependencies. Any other counts as X.
var classes = strings.Fields("X NOUN PROPN VERB ADJ ADV INTJ SYM NUM ADP AUX CCONJ DET PART PRON PUNCT SCONJ")

// A tag is what a word is, whatever its place in the tree.
type tag struct {
	// Class is an index into classes.
	Class    int    `json:"class"`
	Features string `json:"features,omitempty"`
	// Word is set for a frequent function word, which has a tag to itself.
	Word string `json:"word,omitempty"`
}

// A category is a tag with flags.
type category struct {
	Tag   int   `json:"tag"`
	Flags flags `json:"flags,omitempty"`
}

// flags say what a word's phrase holds. A head generates its two sides apart, knowing nothing of its own head, so whatever
// must reach further is a part of its category, as the frames and gaps of Collins's Models 2 and 3 are.
type flags uint16

const (
	subjectBefore flags = 1 << iota
	subjectAfter
	// interrogative says that the phrase starts with a question word or a relative one.
	interrogative
	// gap says that the object of the phrase's verb has gone to the front: "what you uploaded".
	gap
	passive
	coordinated
	// attributive marks a word that comes before a noun, where it takes no article or complement.
	attributive
	// The phrase's verb has a reflexive object, which its subject must agree with.
	reflexiveSingular
	reflexivePlural

	interrogativeSubject = subjectBefore | subjectAfter
)

// keptFeatures are those that other words agree with or select.
var keptFeatures = strings.Fields("Case Definite Degree Gender Mood Number Person PronType Tense VerbForm")

func keepFeatures(features string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(features, "|"), func(feature string) bool {
		name, _, _ := strings.Cut(feature, "=")
		return !slices.Contains(keptFeatures, name)
	}), "|")
}

func (t tree) isVerb(i int) bool { return t[i].Tag == "VERB" || t[i].Tag == "AUX" }

// isInterrogative holds for "who", "which file" and "to whom", but not for a clause.
func (t tree) isInterrogative(i int) bool {
	if strings.Contains(t[i].Features, "PronType=Int") || strings.Contains(t[i].Features, "PronType=Rel") {
		return true
	}
	return !t.isVerb(i) && !t.is(i, "conj") && slices.ContainsFunc(t.dependents(i), func(j int) bool {
		return (j < i || strings.HasPrefix(t[j].Relation, promoted)) && t.isInterrogative(j)
	})
}

// flags takes a tree whose function words are promoted, and the same tree before that.
func (t tree) flags(original tree) []flags {
	all := make([]flags, len(t))
	for i, w := range t {
		head := w.Head
		if head == noHead {
			continue
		}
		isInterrogative := t.isInterrogative(i)
		switch isSubject := t.isVerb(head) && t.is(i, "nsubj", "csubj", "expl"); {
		case isSubject && i < head && isInterrogative:
			all[head] |= interrogativeSubject
		case isSubject && i < head:
			all[head] |= subjectBefore
		case isSubject && all[head]&subjectBefore == 0:
			all[head] |= subjectAfter
		case isInterrogative && (i < head || !t.isVerb(head) && t.isInterrogative(head)):
			all[head] |= interrogative
		case t.is(i, "cc") && i > head && (t[head].Tag == "NOUN" || t[head].Tag == "PROPN" || t[head].Tag == "PRON"):
			all[head] |= coordinated
		case t.is(i, "amod", "compound") && i < head:
			all[i] |= attributive
		}
		if strings.Contains(w.Features, "VerbForm=Part") && strings.Contains(w.Features, "Tense=Past") && w.Relation != promoted+"aux" && all[i]&attributive == 0 {
			all[i] |= passive
		}
	}
	for i, w := range t {
		switch {
		case w.Head == noHead:
		case t.is(i, "obj") && i < w.Head && t.isInterrogative(i):
			if site := original[i].Head; !t.hasStranded(site) {
				t.markUpTo(all, site, gap, func(j int) bool { return j == w.Head })
			}
		case t.isStranded(i):
			t.markUpTo(all, i, gap, func(j int) bool { return j != i && (all[j]&passive != 0 || !t.continuesClause(j)) })
		case w.Relation == "acl:relcl" && all[i]&(interrogativeSubject|interrogative) == subjectBefore && !t.has(t.contentOf(i), "obj"):
			// As in "the files you uploaded".
			t.markUpTo(all, t.contentOf(i), gap, func(j int) bool { return j == i })
		case t.is(i, "obj") && strings.Contains(w.Features, "Reflex=Yes") && strings.Contains(w.Features, "Person=3"):
			number := reflexiveSingular
			if strings.Contains(w.Features, "Number=Plur") {
				number = reflexivePlural
			}
			t.markUpTo(all, w.Head, number, func(j int) bool { return !t.continuesClause(j) })
		}
	}
	return all
}

// markUpTo sets a flag on a word and on those above it, as far as the last.
func (t tree) markUpTo(all []flags, i int, f flags, isLast func(int) bool) {
	for all[i] |= f; !isLast(i) && t[i].Head != noHead; all[i] |= f {
		i = t[i].Head
	}
}

// continuesClause reports whether a verb has its head's subject.
func (t tree) continuesClause(i int) bool {
	return t.is(i, "xcomp") || strings.HasPrefix(t[i].Relation, promoted) && !t.has(i, "nsubj")
}

// isStranded holds for a preposition that has no object after it.
func (t tree) isStranded(i int) bool {
	_, hasObject := t.complementOf(i)
	return t[i].Tag == "ADP" && t.is(i, "obl", "nmod") && !hasObject
}

func (t tree) hasStranded(head int) bool {
	return slices.ContainsFunc(t.dependents(head), t.isStranded)
}

// A side is where a dependent stands.
type side uint8

const (
	left side = iota
	right
)

func sideOf(dependent, head int) side {
	if dependent < head {
		return left
	}
	return right
}

// stop is the relation that a head generates when it has no more dependents on a side. root is that of a sentence's head.
const (
	stop = iota
	root
	mostRelations = 256
)

// A state is what a head remembers of its dependents on one side: the last one's relation, and above that a bit for each
// kind that it takes only once.
type state uint16

const states = mostRelations << 4

func (s state) arguments() state { return s &^ (mostRelations - 1) }

// argumentBit gives a relation's bit in a state, or 0.
func argumentBit(relation string) state {
	switch base, _, _ := strings.Cut(relation, ":"); {
	case base == "nsubj", base == "csubj", base == "expl":
		return mostRelations
	case base == "obj":
		return mostRelations << 1
	case base == "ccomp", base == "xcomp", strings.HasPrefix(base, promoted):
		return mostRelations << 2
	case relation == "det", relation == "nmod:poss":
		return mostRelations << 3
	}
	return 0
}
