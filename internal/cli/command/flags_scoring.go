package command

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/widl-lang/widl/internal/workspace/config"
)

// ModelFlags replace the configured models.
type ModelFlags struct {
	Models  []ModelFlag `name:"lm" group:"Score:" xor:"lm" sep:"none" placeholder:"PATH[=WEIGHT]" help:"Score with this model, in place of the configured ones. May be repeated. The embedded English models are called builtin and builtin-syntax, and a fetched one hf:OWNER/NAME."`
	NoLM    bool        `name:"no-lm" group:"Score:" xor:"lm" help:"Score with no language model."`
	Context *string     `group:"Score:" placeholder:"TEXT" help:"Text that a neural model reads first, such as a tone or a question."`
}

func (f ModelFlags) override(settings *config.Config) {
	replace(&settings.Context, f.Context)
	if f.NoLM || len(f.Models) > 0 {
		settings.Models = nil
	}
	for _, model := range f.Models {
		settings.Models = append(settings.Models, config.Model(model))
	}
}

// A ModelFlag is one --lm.
type ModelFlag config.Model

// UnmarshalText reads PATH or PATH=WEIGHT. A file that has "=" in its name needs no weight.
func (m *ModelFlag) UnmarshalText(text []byte) error {
	*m = ModelFlag{Path: config.ExpandHome(string(text)), Weight: 1}
	if at := strings.LastIndexByte(m.Path, '='); at >= 0 {
		if _, err := os.Stat(m.Path); err != nil {
			weight := m.Path[at+1:]
			m.Path = m.Path[:at]
			if err := (*config.Weight)(&m.Weight).UnmarshalText([]byte(weight)); err != nil {
				return fmt.Errorf("there is no file %q, and as a weight %w", text, err)
			}
		}
	}
	if m.Path == "" {
		return errors.New("a model needs a path")
	}
	return nil
}

// ScoringFlags hold every term of the score.
type ScoringFlags struct {
	ModelFlags
	ColumnWeights *WeightList    `group:"Score:" placeholder:"W,W..." help:"Weights of the expression's own columns (1 each)."`
	WordWeight    *config.Weight `group:"Score:" placeholder:"W" help:"Added for each word (0)."`
	PhraseWeight  *config.Weight `group:"Score:" placeholder:"W" help:"Added for each phrase (0)."`
}

func (f ScoringFlags) override(settings *config.Config) {
	f.ModelFlags.override(settings)
	options := &settings.Options
	replace((*WeightList)(&options.Columns), f.ColumnWeights)
	replace((*config.Weight)(&options.Words), f.WordWeight)
	replace((*config.Weight)(&options.Phrases), f.PhraseWeight)
}

// A WeightList is the value of --column-weights.
type WeightList []float64

// UnmarshalText reads weights with commas between them.
func (l *WeightList) UnmarshalText(text []byte) error {
	fields := strings.Split(string(text), ",")
	*l = make(WeightList, len(fields))
	for i, field := range fields {
		if err := (*config.Weight)(&(*l)[i]).UnmarshalText([]byte(field)); err != nil {
			return err
		}
	}
	return nil
}
