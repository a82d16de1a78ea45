package dependency

import (
	"cmp"
	"slices"

	"github.com/widl-lang/widl/internal/text/conllu"
)

// A parsed is a token in the best tree.
type parsed struct {
	token
	*reading
	head, relation int
	// weight is its factor in the tree's: that of its relation, its category and its word, and of stopping on both its sides.
	weight float64
}

// bestTree reads the best tree back from the chart.
func (p *parser) bestTree(tokens []token, fragment bool) []parsed {
	weight, top := p.fill(tokens, fragment, true)
	if half := len(tokens) / 2; half > 0 && !isInRange(weight) {
		return p.joined(p.bestTree(tokens[:half], fragment), p.bestTree(tokens[half:], fragment))
	}
	t, place := make([]parsed, len(tokens)), p.nodes[top].place
	for i := range t {
		t[i] = parsed{token: tokens[i], weight: 1}
	}
	t[place].head, t[place].relation, t[place].weight = noHead, root, p.rootWeight(p.nodes[top].reading, fragment)
	p.readSide(t, top, left, place)
	p.readSide(t, top, right, len(t)-1-place)
	return t
}

// joined hangs one tree on the root of another, by the relation of last resort.
func (m *Model) joined(first, second []parsed) []parsed {
	top, start := slices.IndexFunc(first, func(w parsed) bool { return w.head == noHead }), len(first)
	for _, w := range second {
		if w.head == noHead {
			w.head, w.relation = top, len(m.Relations)-1
		} else {
			w.head += start
		}
		first = append(first, w)
	}
	return first
}

// readSide finds again the choices that gave a closed side its weight, from the outermost dependent inward.
func (p *parser) readSide(t []parsed, head int, s side, width int) {
	n := p.nodes[head]
	stopping := func(it item) float64 { return float64(p.relationsAfter(n.reading, s, it.state)[stop]) }
	last := slices.MaxFunc(p.itemsOf(p.open[p.half(head, s, width)]), func(a, b item) int { return cmp.Compare(a.weight*stopping(a), b.weight*stopping(b)) })
	t[n.place].reading = n.reading
	t[n.place].weight *= stopping(last)
	for at := last.state; width > 0; {
		dependent := p.lastDependent(head, s, width, at)
		d := p.nodes[dependent]
		reach := distance(n.place, d.place)
		p.readSide(t, dependent, s, width-reach)
		before, weight := at, 0.0
		most := -1.0
		for inner := range reach {
			for _, it := range p.itemsOf(p.open[p.half(head, s, inner)]) {
				for _, a := range p.arcsBetween(n.reading, d.reading, s) {
					own := float64(p.relationsAfter(n.reading, s, it.state)[a.relation]) * p.weightOf(a, n.reading, d.reading, s)
					if whole := it.weight * own * p.closed[p.half(dependent, 1-s, reach-1-inner)]; p.next(it.state, int(a.relation)) == at && whole > most {
						most, weight, before, width, t[d.place].relation = whole, own, it.state, inner, int(a.relation)
					}
				}
			}
		}
		at, t[d.place].head = before, n.place
		t[d.place].weight *= weight
		p.readSide(t, dependent, 1-s, reach-1-width)
	}
}

// lastDependent gives the outermost dependent of the best open side with some width and state.
func (p *parser) lastDependent(head int, s side, width int, at state) (best int) {
	most := -1.0
	for reach := 1; reach <= width; reach++ {
		place := p.beyond(head, s, reach)
		for dependent := p.firstNode[place]; dependent < p.firstNode[place+1]; dependent++ {
			for _, it := range p.itemsOf(p.attached[head*len(p.nodes)+dependent]) {
				if weight := it.weight * p.closed[p.half(dependent, s, width-reach)]; it.state == at && weight > most {
					most, best = weight, dependent
				}
			}
		}
	}
	return best
}

// Parse gives the best tree of a sentence's words, in Universal Dependencies. A word such as "didn't" has a row for each part,
// and brackets and quotation marks have none. Where the sentence is parsed in pieces, the later ones hang on the first.
func (m *Model) Parse(words []string) []conllu.Word {
	rows, _ := m.parsePieces(m.Splits.pieces(words), words)
	return rows
}

// parsePieces also gives the index of each row's word.
func (m *Model) parsePieces(pieces [][]token, words []string) (rows tree, wordOf []int) {
	p := m.borrowParser()
	defer p.release()
	for _, piece := range pieces {
		start, top := len(rows), slices.IndexFunc(rows, func(w conllu.Word) bool { return w.Head == noHead })
		for _, w := range p.bestTree(piece, false) {
			t := m.Tags[m.Categories[w.category].Tag]
			r := conllu.Word{Form: w.form, Lemma: w.form, Written: words[w.word], Tag: classes[t.Class], Features: t.Features, Relation: m.Relations[w.relation], Head: start + w.head}
			if w.lexeme != unknownLexeme {
				r.Lemma = m.words[w.lexeme.lemma()]
			}
			if w.head == noHead && start > 0 {
				r.Head, r.Relation = top, "parataxis"
			} else if w.head == noHead {
				r.Head = noHead
			}
			if last := len(rows) - 1; last >= 0 && wordOf[last] == w.word {
				rows[last].Fused, r.Written = true, ""
			}
			rows, wordOf = append(rows, r), append(wordOf, w.word)
		}
	}
	rows.demoteFunctionWords()
	return rows, wordOf
}
