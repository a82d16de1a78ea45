package explain

import (
	"path/filepath"
	"strconv"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

// A Comparison sets a text beside the best.
type Comparison struct {
	Score     float64 `json:"score"`
	BestText  string  `json:"bestText"`
	BestScore float64 `json:"bestScore"`
	// Optimal says that the search was proved.
	Optimal bool `json:"optimal"`
	// Confidence is the p of a search that stopped at a p-admissible bound.
	Confidence float64   `json:"confidence,omitzero"`
	Features   []Rivalry `json:"features"`
	Models     []Account `json:"models"`
}

// A Feature is one term of a score.
type Feature struct {
	// Kind is "column", "model", "words" or "phrases".
	Kind     string  `json:"kind"`
	Name     string  `json:"name"`
	Weight   float64 `json:"weight"`
	Value    float64 `json:"value"`
	Weighted float64 `json:"weighted"`
}

// A Rivalry is a feature of a text, beside that of the best.
type Rivalry struct {
	Feature
	BestValue float64 `json:"bestValue"`
	// Difference is weighted, and is negative where the text loses.
	Difference float64 `json:"difference"`
}

// An Account is how one model read both texts.
type Account struct {
	Name      string `json:"name"`
	Steps     []Step `json:"steps"`
	BestSteps []Step `json:"bestSteps"`
	// Kind is empty for an n-gram model.
	Kind string `json:"kind,omitzero"`
	// Disagreement holds two words of the text that do not go together, as their counterparts in the best do.
	Disagreement []string `json:"disagreement,omitzero"`
}

// A grammarian is a model that can tell which words disagree.
type grammarian interface {
	Disagreement(text, better string, fragment bool) (first, second string, found bool)
}

// A WordModel can tell how it scores each word of a text.
type WordModel interface {
	Account(text string, fragment bool) []ngram.Step
}

// A Step is an [ngram.Step], marked if the other text has none like it.
type Step struct {
	Word    string  `json:"word"`
	Gram    string  `json:"ngram"`
	Log10   float64 `json:"log10"`
	Backoff float64 `json:"backoff"`
	Unknown bool    `json:"unknown"`
	Differs bool    `json:"differs"`
}

// ModelNames names models by their files, or by their whole paths where that would confuse two.
func ModelNames(models []config.Model) []string {
	uses := map[string]int{}
	for _, model := range models {
		uses[filepath.Base(model.Path)]++
	}
	names := make([]string, len(models))
	for i, model := range models {
		if names[i] = filepath.Base(model.Path); uses[names[i]] > 1 {
			names[i] = model.Path
		}
	}
	return names
}

// Features names and weights the terms of a score. Their weighted values add up to it.
func Features(f realize.Features, scoring realize.Scoring, modelNames []string) []Feature {
	var features []Feature
	add := func(kind, name string, weight, value float64) {
		features = append(features, Feature{kind, name, weight, display.UnsignedZero(value), display.UnsignedZero(weight * value)})
	}
	for i, value := range f.Columns {
		name, weight := "expression", 1.0
		if len(f.Columns) > 1 {
			name = "column " + strconv.Itoa(i+1)
		}
		if i < len(scoring.Columns) {
			weight = scoring.Columns[i]
		}
		add("column", name, weight, value)
	}
	for i, value := range f.Models {
		add("model", modelNames[i], scoring.Models[i].Weight, value)
	}
	add("words", "words", scoring.Words, float64(f.Words))
	add("phrases", "phrases", scoring.Phrases, float64(f.Phrases))
	return features
}

func (q Question) compare(own, best realize.Realization, found realize.Result) *Comparison {
	c := &Comparison{Score: display.UnsignedZero(own.Score), BestText: best.Text, BestScore: display.UnsignedZero(best.Score), Optimal: found.Optimal, Confidence: found.Confidence, Models: []Account{}}
	theirs := Features(best.Features, q.Options.Scoring, q.ModelNames)
	for i, feature := range Features(own.Features, q.Options.Scoring, q.ModelNames) {
		c.Features = append(c.Features, Rivalry{feature, theirs[i].Value, feature.Weighted - theirs[i].Weighted})
	}
	for i, weighted := range q.Options.Models {
		if model, ok := weighted.Model.(WordModel); ok {
			steps, bestSteps := model.Account(own.Text, q.Options.Fragment), model.Account(best.Text, q.Options.Fragment)
			account := Account{Name: q.ModelNames[i], Steps: marked(steps, bestSteps), BestSteps: marked(bestSteps, steps)}
			if model, ok := model.(interface{ Kind() string }); ok {
				account.Kind = model.Kind()
			}
			if model, ok := model.(grammarian); ok && weighted.Weight > 0 && own.Features.Models[i] < best.Features.Models[i] {
				if first, second, found := model.Disagreement(own.Text, best.Text, q.Options.Fragment); found {
					account.Disagreement = []string{first, second}
				}
			}
			c.Models = append(c.Models, account)
		}
	}
	return c
}

// marked pairs equal steps off wherever they stand, so that the marked ones make up the whole difference.
func marked(steps, others []ngram.Step) []Step {
	unpaired := map[ngram.Step]int{}
	for _, step := range others {
		unpaired[step]++
	}
	all := make([]Step, len(steps))
	for i, step := range steps {
		unpaired[step]--
		all[i] = Step{step.Word, step.Gram, step.Log10, step.Backoff, step.Unknown, unpaired[step] < 0}
	}
	return all
}
