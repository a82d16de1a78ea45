package tree

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/widl-lang/widl/internal/text/conllu"
)

// Learned is a [Model] from a treebank.
type Learned struct {
	weights []float32
	lexicon
}

func (m *Learned) scores(items []*node, at side) *scores {
	return newFamily(items, at).scores(items, m.weights)
}

// A Trainer learns from trees whose words are in order. Its zero value is ready.
type Trainer struct {
	// Sentences and Words count those that were added, and Skipped the trees that were too large or lacked forms.
	Sentences, Words, Skipped int
	examples                  []placed
	forms                     formCounter
}

// AddComment makes a trainer a [conllu.Document].
func (*Trainer) AddComment(string) {}

// AddSentence takes a tree with its forms.
func (t *Trainer) AddSentence(words []conllu.Word) {
	root, err := build(words, false)
	if err != nil || referenceOf(words) == "" {
		t.Skipped++
		return
	}
	t.Sentences, t.Words = t.Sentences+1, t.Words+len(words)
	t.forms.add(words)
	t.addExamples(root, atRoot)
}

func (t *Trainer) addExamples(head *node, at side) {
	if len(head.dependents) > 0 {
		t.examples = append(t.examples, placed{head, at})
	}
	for _, d := range head.dependents {
		if d.position < head.position {
			t.addExamples(d, beforeHead)
		} else {
			t.addExamples(d, afterHead)
		}
	}
}

// Epochs is the number of times that training reads the trees.
const Epochs = 4

// Train raises the likelihood of the true orders by AdaGrad. The same trees give the same model.
func (t *Trainer) Train(ctx context.Context, afterEpoch func()) (*Learned, error) {
	const rate, damping = 0.08, 0.3
	if t.Sentences == 0 {
		return nil, errors.New("there is no tree with forms to learn from")
	}
	m, squares := &Learned{make([]float32, 1<<slotBits), t.forms.lexicon()}, make([]float32, 1<<slotBits)
	rng := rand.New(rand.NewPCG(1, 1))
	for range Epochs {
		for _, i := range rng.Perm(len(t.examples)) {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			items := t.examples[i].items()
			f := newFamily(items, t.examples[i].side)
			f.scores(items, m.weights).gradient().eachScore(func(slope *float64, kind, first, second int) {
				const negligible = 0.01
				if math.Abs(*slope) > negligible {
					f.eachSlot(kind, first, second, func(slot uint64) {
						squares[slot] += float32(*slope * *slope)
						m.weights[slot] += float32(rate * *slope / math.Sqrt(damping+float64(squares[slot])))
					})
				}
			})
		}
		afterEpoch()
	}
	for slot, weight := range m.weights {
		m.weights[slot] = float32(quantized(weight)) / weightUnits
	}
	return m, nil
}

// gradient is that of the log probability of the items' true order.
func (s *scores) gradient() *scores {
	slopes := newScores(s.items)
	truth := slices.SortedFunc(slices.Values(s.items), func(a, b *node) int { return cmp.Compare(a.position, b.position) })
	p := s.start()
	for _, item := range truth[:len(truth)-1] {
		taken := slices.IndexFunc(p.left, func(i int) bool { return s.items[i].digest == item.digest })
		row := slopes.row(p)
		for at, log := range s.next(p) {
			i, slope := p.left[at], -math.Exp(log)
			if at == taken {
				slope++
			}
			row[i] += slope
			for _, j := range p.left {
				slopes.precedes[i][j] += slope * sigmoid(-s.precedes[i][j])
				slopes.precedes[j][i] -= slope * sigmoid(-s.precedes[i][j])
			}
		}
		p = p.take(taken, 0)
	}
	return slopes
}
