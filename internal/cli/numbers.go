package cli

import (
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

type featuresJSON struct {
	Columns []terminal.Number `json:"columns"`
	Models  []terminal.Number `json:"models"`
	Words   int               `json:"words"`
	Phrases int               `json:"phrases"`
}

func newFeaturesJSON(f realize.Features) *featuresJSON {
	return &featuresJSON{numbers(f.Columns), numbers(f.Models), f.Words, f.Phrases}
}
