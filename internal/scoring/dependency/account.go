package dependency

import (
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/realize/ngram"
)

// otherTrees names the step that holds what the best tree leaves of a score.
const otherTrees = "(other trees)"

// Account gives each word's share of a text's score in its best tree, with its relation and its head in place of an n-gram.
// A last step makes up the score.
func (m *Model) Account(text string, fragment bool) (steps []ngram.Step) {
	p := m.borrowParser()
	defer p.release()
	rest := 0.0
	for _, piece := range m.Splits.pieces(prose.Words(text)) {
		t := p.bestTree(piece, fragment)
		for _, w := range t {
			step := ngram.Step{Word: w.form, Gram: m.Relations[w.relation], Log10: math.Log10(w.weight) - m.UsualGain, Unknown: w.lexeme == unknownLexeme}
			if strings.HasPrefix(step.Gram, promoted) {
				step.Gram = "complement"
			}
			if w.head != noHead {
				step.Gram += " of " + t[w.head].form
			}
			steps, rest = append(steps, step), rest-step.Log10
		}
		rest += p.score(piece, fragment)
	}
	return append(steps, ngram.Step{Word: otherTrees, Log10: rest})
}

// Disagreement finds two words of a text that go together far worse than their counterparts in a better text do, where the
// texts differ in the form of a word or two. They come in the text's order.
func (m *Model) Disagreement(text, better string, fragment bool) (first, second string, found bool) {
	const leastFactor = 3
	words := prose.Words(text)
	pieces, betterPieces := m.Splits.pieces(words), m.Splits.pieces(prose.Words(better))
	if !slices.EqualFunc(pieces, betterPieces, func(a, b []token) bool { return len(a) == len(b) }) {
		return "", "", false
	}
	p := m.borrowParser()
	defer p.release()
	worst := 1.0 / leastFactor
	for n, piece := range pieces {
		t := p.bestTree(betterPieces[n], fragment)
		for i, w := range t {
			if w.head == noHead || piece[i].form == w.form && piece[w.head].form == t[w.head].form {
				continue
			}
			head, dependent := p.counterpart(piece, t, w.head), p.counterpart(piece, t, i)
			if head == nil || dependent == nil {
				continue
			}
			if change := p.fit(head, dependent, sideOf(i, w.head), w.relation) / p.fit(t[w.head].reading, w.reading, sideOf(i, w.head), w.relation); change < worst {
				worst, first, second, found = change, words[piece[min(i, w.head)].word], words[piece[max(i, w.head)].word], true
			}
		}
	}
	return first, second, found
}

// counterpart gives the reading of a token that is another form of the word at its place in a tree, or nil if it is not one.
// Determiners and pronouns have no lemmas in common, so any two of a class count.
func (p *parser) counterpart(tokens []token, t []parsed, i int) (best *reading) {
	if tokens[i].form == t[i].form {
		return t[i].reading
	}
	class := p.classOf(t[i].category)
	for _, r := range p.readings(tokens[i].form, i == 0) {
		isForm := r.lexeme == t[i].lexeme || classes[class] == "DET" || classes[class] == "PRON" || classes[class] == "NUM"
		if p.classOf(r.category) != class || !isForm {
			continue
		}
		if p.Categories[r.category].Flags == p.Categories[t[i].category].Flags {
			return r
		} else if best == nil {
			best = r
		}
	}
	return best
}

// fit is how many times likelier a dependent's category is under this head than under any of its class.
func (p *parser) fit(head, dependent *reading, s side, relation int) float64 {
	contexts := p.categoryContexts(head.category, s, relation)
	general := p.tables[categoryCounts].mix(len(p.Categories), categoryNovelty, contexts[2:]...)
	return p.dependentsOf(head, s, relation).probability(dependent.category) / general.probability(dependent.category)
}
