package translate

import (
	"context"
	"reflect"
	"sync"

	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/realize"
)

// A Sentence is a line to translate, as a [frontend.Input].
type Sentence struct {
	frontend.Origin
	Words       []string
	translators *translators
}

// Prepare reads as much of a phrase table as some sentences need. It must come before their other methods.
func Prepare(sentences []*Sentence, path string, beams Beams) (table *Table, err error) {
	shared, words := &translators{beams: beams}, make([][]string, len(sentences))
	for i, s := range sentences {
		s.translators, words[i] = shared, s.Words
	}
	shared.table, err = OpenTable(path, words)
	return shared.table, err
}

// Unknown is [Table.Unknown].
func (s *Sentence) Unknown() []string { return s.translators.table.Unknown(s.Words) }

// Gloss is [Table.Gloss].
func (s *Sentence) Gloss() string { return s.translators.table.Gloss(s.Words) }

// Realize implements [frontend.Input].
func (s *Sentence) Realize(ctx context.Context, options realize.Options) (frontend.Output, error) {
	if len(s.Words) == 0 {
		return frontend.Output{Result: realize.Result{Optimal: true}}, nil
	}
	expression, err := s.translators.under(options.Scoring).Expression(s.Name(), s.Words)
	if err != nil {
		return frontend.Output{}, frontend.RefusalError{Cause: err}
	}
	return frontend.Search(ctx, expression, nil, options)
}

// translators gives the sentences that are searched under the same weights one translator, and so the same tiles.
// The beams go by the weights, which each round of tuning changes.
type translators struct {
	table *Table
	beams Beams

	mutex   sync.Mutex
	scoring realize.Scoring
	latest  *Translator
}

func (t *translators) under(scoring realize.Scoring) *Translator {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.latest == nil || !reflect.DeepEqual(scoring, t.scoring) {
		t.scoring, t.latest = scoring, New(t.table, t.beams, scoring)
	}
	return t.latest
}
