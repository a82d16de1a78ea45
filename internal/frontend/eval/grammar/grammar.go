// Package grammar asks models to tell a grammatical sentence from its ungrammatical twin, as the benchmark BLiMP does
// (Warstadt and others 2020).
package grammar

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/realize"
)

// A Pair is two sentences in prose, with the group that they are counted in.
type Pair struct{ Good, Bad, Phenomenon string }

// Read streams JSON Lines of {"good", "bad", "phenomenon"}, or of BLiMP's own keys for those. An error is the last.
func Read(lines *records.Reader) iter.Seq2[Pair, error] {
	const shape = `the line is not an object with a "good" and a "bad" sentence`
	return func(yield func(Pair, error) bool) {
		if !lines.IsJSON() {
			yield(Pair{}, fmt.Errorf("%s: pairs must be JSON Lines, or a JSON array", lines.Name))
			return
		}
		for lines.Next() {
			if lines.Line() == "" {
				continue
			}
			var record struct {
				Pair
				SentenceGood string `json:"sentence_good"`
				SentenceBad  string `json:"sentence_bad"`
				Term         string `json:"linguistics_term"`
			}
			err := lines.Decode(&record, shape)
			if record.Good == "" && record.Bad == "" {
				record.Pair = Pair{record.SentenceGood, record.SentenceBad, record.Term}
			}
			if err == nil && (len(prose.Words(record.Good)) == 0 || len(prose.Words(record.Bad)) == 0) {
				err = lines.Fault(shape)
			}
			if !yield(record.Pair, err) || err != nil {
				return
			}
		}
		if err := lines.Failure(); err != nil {
			yield(Pair{}, err)
		}
	}
}

// Margin gives the good sentence's score less the bad one's, as a search would see them.
func (p Pair) Margin(ctx context.Context, scoring realize.Scoring) (float64, error) {
	var scores [2]float64
	for i, sentence := range []string{p.Good, p.Bad} {
		text := strings.Join(prose.Words(sentence), " ")
		expr, err := analysis.Compile(template.Quote(text))
		if err != nil {
			return 0, err
		}
		verdict, err := realize.Score(ctx, expr, text, realize.Options{Scoring: scoring})
		if err != nil {
			return 0, err
		}
		scores[i] = verdict.Score
	}
	return scores[0] - scores[1], nil
}

// A Row counts the pairs of a phenomenon. A tie is not right.
type Row struct {
	Phenomenon  string
	Pairs       int
	Right, Ties int
}

// A Table has a row for each phenomenon.
type Table map[string]Row

// Add counts a pair.
func (t Table) Add(p Pair, margin float64) {
	const tie = 1e-9
	row := t[p.Phenomenon]
	if row.Phenomenon, row.Pairs = p.Phenomenon, row.Pairs+1; margin > tie {
		row.Right++
	} else if margin >= -tie {
		row.Ties++
	}
	t[p.Phenomenon] = row
}

// Rows gives those of the named phenomena in order, and last one that is named "all".
func (t Table) Rows() (rows []Row) {
	all := Row{Phenomenon: "all"}
	for _, name := range slices.Sorted(maps.Keys(t)) {
		row := t[name]
		if all.Pairs, all.Right, all.Ties = all.Pairs+row.Pairs, all.Right+row.Right, all.Ties+row.Ties; name != "" {
			rows = append(rows, row)
		}
	}
	return append(rows, all)
}
