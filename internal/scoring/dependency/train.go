package dependency

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/text/conllu"
)

const (
	// mostTrainingWords keeps training within a few gigabytes.
	mostTrainingWords = 30_000_000
	// longestTrainingSentence leaves out lists and tables, which would take quadratic time.
	longestTrainingSentence = 200
)

// A Trainer learns a model from trees. Its zero value is ready.
type Trainer struct {
	sentences [][]example
	words     int
	forms     numbering[string]
	tags      numbering[tag]
	relations numbering[string]
	splits    splitCounts
	// listed are the words that [Trainer.AddWord] gave.
	listed []example
}

// An example is a word of a tree whose function words are promoted. Its fields are the trainer's numbers.
type example struct {
	form, lemma, tag int32
	head, relation   int16
	flags            flags
	capital          bool
}

// A numbering gives values numbers, in the order in which they come.
type numbering[T comparable] struct {
	values []T
	ids    map[T]int
}

func (n *numbering[T]) of(value T) int {
	id, found := n.ids[value]
	if !found {
		if id = len(n.values); n.ids == nil {
			n.ids = map[T]int{}
		}
		n.values, n.ids[value] = append(n.values, value), id
	}
	return id
}

// AddComment makes a trainer a [conllu.Document].
func (*Trainer) AddComment(string) {}

// Words counts those that were added.
func (tr *Trainer) Words() int { return tr.words }

// AddSentence takes a tree of Universal Dependencies. One that is very long, or has several roots, is left out.
func (tr *Trainer) AddSentence(words []conllu.Word) {
	t := tree(slices.Clone(words))
	if len(t) > longestTrainingSentence || len(t.dependents(noHead)) != 1 || tr.words > mostTrainingWords {
		return
	}
	if tr.splits == nil {
		tr.splits = splitCounts{}
		tr.relations.of("")
		tr.relations.of("root")
	}
	tr.splits.add(t)
	t = t.joinCompounds()
	// Expressions are written with and without a last mark, so the model must know both.
	if last := len(t) - 1; last > 0 && len(tr.sentences)%2 == 0 && endsSentence(t[last].Form) {
		t = t.without(func(i int) bool { return i == last })
	}
	if len(t.dependents(noHead)) != 1 {
		return
	}
	original := t.promoteFunctionWords()
	sentence := make([]example, len(t))
	for i, f := range t.flags(original) {
		sentence[i] = tr.exampleOf(t[i])
		sentence[i].flags, sentence[i].capital = f, isCapitalised(t[i].Form)
	}
	tr.sentences, tr.words = append(tr.sentences, sentence), tr.words+len(sentence)
}

// AddWord tells of a form that no tree may have, as a dictionary does. It counts as seen once, unless a tree has it.
func (tr *Trainer) AddWord(word conllu.Word) {
	word.Head = noHead
	tr.listed = append(tr.listed, tr.exampleOf(word))
}

func (tr *Trainer) exampleOf(w conllu.Word) example {
	spelled := func(word string) int32 { return int32(tr.forms.of(strings.Join(strings.Fields(spell(word)), "_"))) }
	if w.Lemma == "_" || w.Lemma == "" {
		w.Lemma = w.Form
	}
	relation := root
	if w.Head != noHead {
		if _, known := tr.relations.ids[w.Relation]; w.Relation == "root" || w.Relation == "" || !known && len(tr.relations.values) >= mostRelations-1 {
			w.Relation = "dep"
		}
		relation = tr.relations.of(w.Relation)
	}
	class := max(slices.Index(classes, w.Tag), 0)
	return example{form: spelled(w.Form), lemma: spelled(w.Lemma), tag: int32(tr.tags.of(tag{Class: class, Features: keepFeatures(w.Features)})), head: int16(w.Head), relation: int16(relation)}
}

// Train gives the model of all that was added so far. The same trees give the same model.
func (tr *Trainer) Train(ctx context.Context) (*Model, error) {
	if tr.words == 0 {
		return nil, errors.New("there is no tree to train on")
	} else if err := tr.checkSize(); err != nil {
		return nil, err
	}
	m, err := tr.estimate()
	if err != nil {
		return nil, err
	}
	return m, m.calibrate(ctx, tr.sample())
}

// sample gives sentences of each length that is parsed whole, taken evenly from all.
func (tr *Trainer) sample() (sample [][]token) {
	// Long sentences take most of the time.
	const mostOfShortLength, mostOfLongLength, longestShort = 500, 150, 20
	var ofLength [MostWords + 1][][]example
	for _, sentence := range tr.sentences {
		if len(sentence) <= MostWords {
			ofLength[len(sentence)] = append(ofLength[len(sentence)], sentence)
		}
	}
	for length, sentences := range ofLength {
		count := min(len(sentences), mostOfShortLength)
		if length > longestShort {
			count = min(count, mostOfLongLength)
		}
		for i := range count {
			var tokens []token
			for _, w := range sentences[i*len(sentences)/count] {
				tokens = append(tokens, token{form: tr.forms.values[w.form]})
			}
			sample = append(sample, tokens)
		}
	}
	return sample
}

// AddParsed adds sentences with the trees that a model gives them, as the thesis does for its model SB* (8.4.2).
func (tr *Trainer) AddParsed(ctx context.Context, m *Model, sentences iter.Seq[[]string]) error {
	return parallel.Map(ctx, runtime.GOMAXPROCS(0), sentences, func(_ context.Context, words []string) ([]conllu.Word, error) {
		if len(words) > MostWords {
			return nil, nil
		}
		return m.Parse(words), nil
	}, func(t []conllu.Word) error {
		tr.AddSentence(t)
		return tr.checkSize()
	})
}

func (tr *Trainer) checkSize() error {
	if tr.words > mostTrainingWords {
		return fmt.Errorf("a syntax model can be trained on at most %d million words", mostTrainingWords/1_000_000)
	}
	return nil
}
