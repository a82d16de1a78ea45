package command

import (
	"time"

	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/realize"
)

// numbers never gives nil, which JSON would show as null.
func numbers(values []float64) []terminal.Number {
	list := make([]terminal.Number, len(values))
	for i, value := range values {
		list[i] = terminal.Number(value)
	}
	return list
}

// FeaturesJSON is [realize.Features], with null for what is not finite.
type FeaturesJSON struct {
	Columns []terminal.Number `json:"columns"`
	Models  []terminal.Number `json:"models"`
	Words   int               `json:"words"`
	Phrases int               `json:"phrases"`
}

// NewFeaturesJSON converts them.
func NewFeaturesJSON(f realize.Features) *FeaturesJSON {
	return &FeaturesJSON{numbers(f.Columns), numbers(f.Models), f.Words, f.Phrases}
}

// RankingJSON is the line that `widl realize` prints for an expression.
type RankingJSON struct {
	Name         string            `json:"name"`
	Line         int               `json:"line"`
	Optimal      bool              `json:"optimal"`
	Confidence   float64           `json:"confidence,omitempty"`
	Gap          terminal.Number   `json:"gap"`
	States       int               `json:"states"`
	Milliseconds terminal.Number   `json:"ms"`
	Realizations []realizationJSON `json:"realizations"`
}

type realizationJSON struct {
	Text     string          `json:"text"`
	Pretty   *string         `json:"pretty,omitempty"`
	Score    terminal.Number `json:"score"`
	Features *FeaturesJSON   `json:"features"`
}

// NewRankingJSON takes a function that gives a text's pretty form, or nil.
func NewRankingJSON(name string, line int, r realize.Result, elapsed time.Duration, pretty func(string) *string) RankingJSON {
	list := make([]realizationJSON, len(r.Realizations))
	for i, found := range r.Realizations {
		list[i] = realizationJSON{found.Text, pretty(found.Text), terminal.Number(found.Score), NewFeaturesJSON(found.Features)}
	}
	return RankingJSON{name, line, r.Optimal, r.Confidence, terminal.Number(r.Gap), r.States, terminal.Number(elapsed.Microseconds()) / 1000, list}
}
