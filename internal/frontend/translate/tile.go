package translate

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/scoring"
)

// A tile is the likely translations of a source phrase.
type tile struct {
	node *compose.Node
	// options has the best first.
	options []option
	// columns counts the table's scores and the column for order.
	columns int
	// copied says that the table lacks the word.
	copied bool
}

type option struct {
	row
	// own is the part of its score that is the same wherever it stands, and estimate adds the models' guess.
	own, estimate float64
}

// copyPenalty has pruning drop the copy of a word wherever a longer phrase can translate it. A copy has no
// scores, and would otherwise beat most translations.
const copyPenalty = 100

// tileFor gives nil for a phrase of several words that the table lacks. A single one is copied.
func (t *Translator) tileFor(words []string) *tile {
	phrase := strings.Join(words, " ")
	rows := t.table.rowsFor(phrase)
	if rows == nil {
		if len(words) > 1 {
			return nil
		}
		copied := t.likeliest([]row{{target: phrase}})
		copied[0].estimate -= copyPenalty * t.weightSize
		return &tile{compose.Atom(phrase), copied, t.table.Columns + 1, true}
	}
	t.mutex.Lock()
	shared := t.tiles[phrase]
	if shared == nil {
		shared = sync.OnceValue(func() *tile { return newTile(phrase, t.likeliest(rows)) })
		t.tiles[phrase] = shared
	}
	t.mutex.Unlock()
	return shared()
}

func newTile(phrase string, options []option) *tile {
	choices := make([]compose.Choice, len(options))
	for i, o := range options {
		choices[i] = compose.Choice{Node: compose.Phrase(strings.Fields(o.target)...), Weights: slices.Concat(o.scores, []float64{1})}
	}
	return &tile{compose.Named(nameFor(phrase), phrase, compose.Or(choices...)), options, len(choices[0].Weights), false}
}

var markNames = strings.NewReplacer(".", " stop ", ",", " comma ", "?", " question ", "!", " exclamation ", ":", " colon ", ";", " semicolon ")

// nameFor spells a phrase as a private name.
func nameFor(phrase string) string {
	apart := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	return "_" + cmp.Or(strings.Join(strings.FieldsFunc(markNames.Replace(Unescape(phrase)), apart), "-"), "mark")
}

// likeliest applies the beams.
func (t *Translator) likeliest(rows []row) []option {
	options, targets := make([]option, len(rows)), make([]string, len(rows))
	for i, r := range rows {
		targets[i] = r.target
	}
	for i, fluency := range t.fluency(targets) {
		own := t.ownScore(rows[i])
		options[i] = option{rows[i], own, own + fluency}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.estimate, a.estimate) })
	var kept []option
	seen, least := map[string]bool{}, options[0].estimate+math.Log10(t.beams.Ratio)
	for _, o := range options {
		if len(kept) == t.beams.Size || o.estimate < least {
			break
		}
		if !seen[o.target] {
			kept, seen[o.target] = append(kept, o), true
		}
	}
	return kept
}

func (t *Translator) ownScore(r row) (score float64) {
	for column, probability := range r.scores {
		score += t.scoring.Columns[column] * math.Log10(probability)
	}
	if r.target != "" {
		score += t.scoring.Phrases + t.scoring.Words*float64(1+strings.Count(r.target, " "))
	}
	return score
}

// fluency gives the models' weighted score for each text, with no words around it.
func (t *Translator) fluency(texts []string) []float64 {
	request, atoms := scoring.Request{Fragment: true, Itemized: true}, map[string]int{}
	for _, text := range texts {
		if _, known := atoms[text]; !known && text != "" {
			atoms[text], request.Atoms = len(request.Atoms), append(request.Atoms, text)
		}
	}
	scores := make([]float64, len(texts))
	var ways []scoring.Transition
	for _, model := range t.scoring.Models {
		scorer := model.Model.Bind(request)
		for i, text := range texts {
			if atom, hasWords := atoms[text]; hasWords {
				ways = scorer.Next(scorer.Start(), atom, ways[:0])
				scores[i] += model.Weight * ways[0].Log10
			}
		}
	}
	return scores
}
