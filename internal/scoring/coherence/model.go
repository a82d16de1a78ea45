// Package coherence scores the order of a document's sentences (thesis 6.2). Its models read atoms that are whole
// sentences, and fit the same interface as n-gram models do.
//
// Start with [Model], a weighted sum of parts that [Train] fits, and then scorer.go, which makes it an automaton
// for search. The parts are in triggers.go, content.go, entities.go and stage.go.
package coherence

import (
	"errors"
	"fmt"
	"slices"
)

// A Part is one of the models that a [Model] combines.
type Part int

// The parts. All but Stage are the thesis's.
const (
	Direct Part = iota
	Inverse
	Content
	Entity
	Stage
)

// PartNames spells the parts, in order.
var PartNames = [...]string{"ibm-direct", "ibm-inverse", "content", "entity", "stage"}

func (p Part) String() string { return PartNames[p] }

// UnmarshalText reads one of the [PartNames].
func (p *Part) UnmarshalText(text []byte) error {
	*p = Part(slices.Index(PartNames[:], string(text)))
	if *p < 0 {
		return fmt.Errorf("%q is not one of %s", text, PartNames)
	}
	return nil
}

// Weights hold the weight of each [Part]. None is negative.
type Weights [len(PartNames)]float64

// DefaultWeights are where tuning starts.
var DefaultWeights = Weights{Direct: 0.1, Inverse: 0.1, Content: 0.4, Entity: 0.3, Stage: 15}

// Only gives the weights under which one part decides alone.
func Only(part Part) (weights Weights) {
	weights[part] = 1
	return weights
}

// A Model is a log-linear combination of its parts. It is immutable.
type Model struct {
	Weights Weights
	*parts
}

// parts are stored as they stand here, so a change to any of their types needs a new format version.
type parts struct {
	Vocabulary vocabulary   `json:"vocabulary"`
	Direct     triggerTable `json:"direct"`
	Inverse    triggerTable `json:"inverse"`
	Content    contentModel `json:"content"`
	Entity     entityModel  `json:"entity"`
	Stage      stageModel   `json:"stage"`
}

// With gives the same parts under other weights.
func (m *Model) With(weights Weights) *Model { return &Model{weights, m.parts} }

// MostTrainingWords limits the text that a model is trained on.
const MostTrainingWords = 1_000_000

// Train fits the parts to documents whose atoms are in their true order. The weights are [DefaultWeights].
func Train(documents [][]string) (*Model, error) {
	documents = slices.DeleteFunc(slices.Clone(documents), func(atoms []string) bool { return len(atoms) < 2 })
	if len(documents) == 0 {
		return nil, errors.New("there is no order to learn from, since no document has two sentences")
	}
	p := &parts{Vocabulary: newVocabulary(documents)}
	corpus := make([][]sentence, len(documents))
	for i, atoms := range documents {
		corpus[i] = p.Vocabulary.read(atoms)
	}
	p.Direct, p.Inverse = trainTriggers(corpus, &p.Vocabulary, false), trainTriggers(corpus, &p.Vocabulary, true)
	p.Content, p.Entity, p.Stage = trainContent(corpus, &p.Vocabulary), trainEntities(corpus), trainStages(corpus)
	return &Model{DefaultWeights, p}, nil
}

// Size counts what the model knows.
func (m *Model) Size() (words, topics int) { return len(m.Vocabulary.Words), len(m.Content.Topics) }
