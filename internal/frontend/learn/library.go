package learn

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/template/say"
	"github.com/widl-lang/widl/internal/tune"
	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

// The names of a library's files, beside its widl.toml.
const (
	SourceName = "main.widl"
	ModelName  = "examples.arpa"
)

// A Library is what was learned.
type Library struct {
	Source string
	// Model is a trigram of the examples, which Settings name.
	Model    *ngram.Model
	Settings *config.Config
	main     *say.Message
}

// Say gives the prose for some values, as `widl say` would.
func (l *Library) Say(ctx context.Context, values map[string]any) (string, error) {
	values, err := l.main.Inputs.Extract(values)
	if err != nil {
		return "", err
	}
	sentences, _, err := l.main.Say(ctx, values, 1)
	if err != nil {
		return "", err
	}
	return sentences[0].Prose, nil
}

func mainOf(source string) (*analysis.Definition, error) {
	file, err := new(analysis.Checker).Check("", func(string) (*parser.File, error) { return parser.Parse(source), nil })
	if err != nil {
		return nil, err
	}
	for _, d := range file.Diagnostics {
		if d.Severity == analysis.Error {
			return nil, errors.New("the library would not be sound: " + d.Message)
		}
	}
	return file.Definitions[0], nil
}

// trainModel leaves out the samples of some examples. It reads each other one again with some of its values unknown, so that it can
// tell what follows a new value.
func (c *corpus) trainModel(leftOut map[string]bool) (*ngram.Model, error) {
	return ngram.Train(func(yield func([]string) bool) {
		rng := rand.New(rand.NewPCG(1, 1))
		for _, s := range c.samples {
			var masked []string
			for _, t := range s.tokens {
				words := lowerWords(filled([]string{t.text}, s.facts))
				if t.isCopy && rng.IntN(3) > 0 {
					words = slices.Repeat([]string{"<unk>"}, len(words))
				}
				masked = append(masked, words...)
			}
			if !leftOut[s.identity()] && (!yield(s.words) || !yield(masked)) {
				return
			}
		}
	}, ngram.TrainOptions{Order: 3})
}

// identity is equal for examples with the same facts.
func (e *Example) identity() string { return fmt.Sprint(e.facts) }

// finish adds the models, their weights and some expectations.
func (c *corpus) finish(ctx context.Context, source string, options Options) (*Library, error) {
	main, err := mainOf(source)
	if err != nil {
		return nil, err
	}
	l := &Library{Settings: config.Default()}
	if l.Model, err = c.trainModel(nil); err != nil {
		return nil, err
	}
	search := l.Settings.Options
	search.Scoring = realize.Scoring{Models: []realize.WeightedModel{{Model: l.Model, Weight: 1}, {Model: ngram.English(), Weight: 0.1}}, Columns: []float64{1}, Words: 0.7}
	if search.Scoring, err = c.tuned(ctx, main, search, options); err != nil {
		return nil, err
	}
	l.Settings.Models = []config.Model{{Path: ModelName, Weight: search.Models[0].Weight}, {Path: config.Builtin, Weight: search.Models[1].Weight}}
	l.Settings.Options.Columns, l.Settings.Options.Words, l.Settings.Options.Phrases = search.Columns, search.Words, search.Phrases
	l.main = say.NewMessage(main, search, language.English)
	l.Source, err = parser.Format(parser.Parse(source+"\n"+c.expectations(ctx, l)), parser.FormatOptions{})
	return l, err
}

// tuned fits the weights on examples that the trigram was not trained on, if there are enough.
func (c *corpus) tuned(ctx context.Context, main *analysis.Definition, search realize.Options, options Options) (realize.Scoring, error) {
	const leastProblems, mostProblems, rounds = 20, 300, 3
	examples := distinctExamples(c.samples)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	examples, heldOut := examples[:min(len(examples)/3, mostProblems)], map[string]bool{}
	if len(examples) < leastProblems {
		return search.Scoring, nil
	}
	for _, e := range examples {
		heldOut[e.identity()] = true
	}
	model, err := c.trainModel(heldOut)
	if err != nil {
		return realize.Scoring{}, err
	}
	var problems []tune.Problem
	references, inputs := c.references(), template.TypeOf(main.Inputs)
	for _, e := range examples {
		if values, err := inputs.Extract(e.Values); err == nil {
			if expr, err := main.Expand(values); err == nil {
				problems = append(problems, tune.Problem{Expr: expr, Reference: references(e), Models: []realize.Model{model, nil}})
			}
		}
	}
	search.K, search.Repeatable = 30, true
	step := options.Stage("tuning", (rounds+1)*len(problems))
	result, err := tune.Run(ctx, problems, tune.Options{Search: search, Metric: metric.ProseBLEU, Rounds: rounds, Restarts: 8, Seed: 1, Jobs: options.Jobs, OnSearch: step})
	return result.Best.Scoring, err
}

func distinctExamples(samples []*sample) (examples []*Example) {
	seen := map[string]bool{}
	for _, s := range samples {
		if !seen[s.identity()] {
			examples, seen[s.identity()] = append(examples, s.Example), true
		}
	}
	return examples
}

// references gives the texts of the examples that differ from one only in what they copy, with its values, a line each.
func (c *corpus) references() func(*Example) string {
	const most = 30
	alike := map[string][]*sample{}
	for _, s := range c.samples {
		signature := fmt.Sprint(c.signature(s.facts))
		alike[signature] = append(alike[signature], s)
	}
	return func(e *Example) string {
		var texts []string
		samples := alike[fmt.Sprint(c.signature(e.facts))]
		for _, s := range samples[:min(len(samples), most)] {
			texts = append(texts, filled(textsOf(s.tokens), e.facts))
		}
		return strings.Join(texts, "\n")
	}
}

// expectations pins what a few examples give now: the first of each of the commonest sets of keys, in different kinds if there are some.
func (c *corpus) expectations(ctx context.Context, l *Library) (lines string) {
	most := 3
	if len(c.keys) > 10 {
		most = 2 // Each takes a line for every input.
	}
	counts, first := counter[string]{}, map[string]*sample{}
	for _, s := range c.samples {
		group := s.kind
		if c.selector == "" {
			group = fmt.Sprint(sortedKeys(s.facts))
		}
		if counts[group]++; first[group] == nil {
			first[group] = s
		}
	}
	for _, group := range counts.ranked()[:min(len(counts), most)] {
		values, _ := l.main.Inputs.Extract(first[group].Values)
		if text, err := l.Say(ctx, values); err == nil && text != "" {
			for _, field := range l.main.Inputs.Fields {
				if values[field.Name] == nil {
					values[field.Name] = nil // An input that is not named would have its example.
				}
			}
			lines += "expect $main" + template.SpellArguments(values, l.main.Definition.Inputs) + " says " + template.Quote(text) + "\n"
		}
	}
	return lines
}
