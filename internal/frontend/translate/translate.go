// Package translate turns a sentence and a phrase table into a WIDL-expression of its translations
// (thesis 5.2). Finding the best of them is left to package realize.
package translate

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/realize"
)

// MaxWords is the length of the longest sentence that is translated.
const MaxWords = 250

// CheckLength refuses a sentence of more than [MaxWords].
func CheckLength(words []string) error {
	if len(words) > MaxWords {
		return fmt.Errorf("the line has %d words, more than the limit of %d; put each sentence on a line of its own", len(words), MaxWords)
	}
	return nil
}

// Beams limit what an expression holds.
type Beams struct {
	// Ratio is how likely a phrase's translation must be beside the best, and Size is how many are kept at most.
	Ratio float64
	Size  int
	// Swap is the most source words in two tiles that may change places.
	Swap int
}

// DefaultScoring gives weights that suit a table of so many columns, beside a model of weight 1. An
// expression has one column more, the last, which weighs the order of its phrases.
func DefaultScoring(columns int) realize.Scoring {
	// A table's scores mostly say the same, so together they count for as much however many there are.
	each := display.Round(min(1, 1.8/float64(columns)))
	return realize.Scoring{Columns: append(slices.Repeat([]float64{each}, columns), 1), Words: 0.4, Phrases: -0.4}
}

// A Translator builds expressions. It is safe for concurrent use.
type Translator struct {
	table   *Table
	beams   Beams
	scoring realize.Scoring
	// weightSize is the unit of pruning, since only the weights' ratios matter to a search.
	weightSize float64

	mutex sync.Mutex
	tiles map[string]func() *tile
}

// New gives a translator that prunes by the scoring under which its expressions will be searched.
func New(table *Table, beams Beams, scoring realize.Scoring) *Translator {
	// As in a search, a column with no weight has the weight 1.
	scoring.Columns = slices.Concat(scoring.Columns, slices.Repeat([]float64{1}, table.Columns+1))[:table.Columns+1]
	size := math.Abs(scoring.Words) + math.Abs(scoring.Phrases)
	for _, weight := range scoring.Columns {
		size += math.Abs(weight)
	}
	for _, model := range scoring.Models {
		size += math.Abs(model.Weight)
	}
	return &Translator{table: table, beams: beams, scoring: scoring, weightSize: max(size, 1e-3), tiles: map[string]func() *tile{}}
}

// Expression gives the translations of a sentence under a name, with which the names of its parts start too.
func (t *Translator) Expression(name string, words []string) (*compose.Node, error) {
	if err := CheckLength(words); err != nil {
		return nil, err
	}
	var parts []*compose.Node
	for _, chunk := range t.chart(words).pruned(t.weightSize) {
		parts = append(parts, chunk.expression("_"+name, words))
	}
	sentence := compose.Named(name, strings.Join(words, " "), compose.Sequence(parts...))
	if _, err := sentence.Expr(); err != nil {
		return nil, fmt.Errorf("%w; try a lower --table-limit", err)
	}
	return sentence, nil
}
