package headline

import (
	"cmp"
	"slices"

	"github.com/widl-lang/widl/internal/text/english"
)

const (
	// longestPhrase holds whatever the word limit.
	longestPhrase = 12
	// phrasesPerLength is how many phrases of each length a word keeps.
	phrasesPerLength = 2
)

// harmOfDropping is what a phrase loses in form, as a log10, without a dependent in some role.
var harmOfDropping = [...]float64{complement: 0.25, modifier: 0.03, adjunct: 0.03, alias: 0}

// A phrase is a word with some of what depends on it.
type phrase struct {
	// words are indices into a sentence, in order.
	words []int
	// weight adds up the keywords, and harm what was left out.
	weight, harm float64
}

func (p phrase) join(other phrase) phrase {
	words := slices.Concat(p.words, other.words)
	slices.Sort(words)
	return phrase{words, p.weight + other.weight, p.harm + other.harm}
}

// A pruner makes phrases by cutting branches from the tree of a sentence.
type pruner struct {
	sentence
	dependents [][]int
	keywords   keywords
	longest    int
	// barred marks the words that no phrase may have.
	barred []bool
}

// phrasesOf gives the better phrases that a word heads, shortest first. It gives none if what the word
// needs is barred or too long.
func (p *pruner) phrasesOf(head int) []phrase {
	w := &p.sentence[head]
	if p.barred[head] || w.Class == english.Stop {
		return nil
	}
	phrases := []phrase{{words: []int{head}, weight: p.keywords.weightOf(w)}}
	var standIns []phrase
	isBare := true
	for _, dependent := range p.dependents[head] {
		d, options := &p.sentence[dependent], p.phrasesOf(dependent)
		isBare = isBare && (d.Class.IsContent() || d.role != needed)
		if d.role == alias {
			standIns = append(standIns, options...)
			// Without their comma, the two read well only as "president Lincoln".
			if dependent > head == (w.Class == english.Name) {
				continue
			}
		}
		if d.role.isOptional() {
			options = append(options, phrase{harm: harmOfDropping[d.role]})
		}
		phrases = p.joinAll(phrases, options)
	}
	if isBare {
		for _, standIn := range standIns {
			phrases = append(phrases, standIn.join(phrase{harm: harmOfDropping[complement]}))
		}
	}
	return bestOfEachLength(phrases)
}

func (p *pruner) joinAll(phrases, options []phrase) (joined []phrase) {
	for _, first := range phrases {
		for _, second := range options {
			if len(first.words)+len(second.words) <= p.longest {
				joined = append(joined, first.join(second))
			}
		}
	}
	return bestOfEachLength(joined)
}

func bestOfEachLength(phrases []phrase) (best []phrase) {
	slices.SortStableFunc(phrases, func(a, b phrase) int {
		return cmp.Or(cmp.Compare(len(a.words), len(b.words)), cmp.Compare(b.weight-b.harm, a.weight-a.harm))
	})
	for i, p := range phrases {
		if i < phrasesPerLength || len(phrases[i-phrasesPerLength].words) < len(p.words) {
			best = append(best, p)
		}
	}
	return best
}

// barRepeats leaves each content word one mention under a head: the one that the fewest optional branches
// lead to.
func (p *pruner) barRepeats(head int) {
	said := map[string]bool{}
	for level := []int{head}; len(level) > 0; {
		var below []int
		for i := 0; i < len(level); i++ {
			if w := &p.sentence[level[i]]; w.Class.IsContent() {
				p.barred[level[i]], said[w.stem()] = said[w.stem()], true
			}
			for _, dependent := range p.dependents[level[i]] {
				if p.sentence[dependent].role.isOptional() {
					below = append(below, dependent)
				} else {
					level = append(level, dependent)
				}
			}
		}
		level = below
	}
}
