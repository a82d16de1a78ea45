package headline

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/compose"
	widl "github.com/widl-lang/widl/parser"
)

// The columns of a choice's weights.
const (
	keywordColumn = iota
	frequencyColumn
	formColumn
	columns
)

// unwanted is the weight of leaving out the subject or the verb. It holds in every column, so that no tuning
// can trade them for keywords.
const unwanted = 1e-20

// expressionOf makes one interleave of a choice for each topic. Its movement penalty favours the topics'
// own order, where the thesis takes any alike.
func expressionOf(topics []topic, sentences [][]string, keywords keywords) *compose.Node {
	var lines []string
	for _, words := range sentences {
		lines = append(lines, " "+strings.ToLower(strings.Join(words, " "))+" ")
	}
	choices := make([]*compose.Node, len(topics))
	for i, t := range topics {
		name := strings.ToLower(t.keyword.Text)
		if !widl.IsName(name) || name[0] == '_' {
			name = "topic"
		}
		choices[i] = compose.Named(name, fmt.Sprintf("%s: %.2f", t.keyword.Text, keywords.weightOf(&t.keyword)), t.choice(lines))
	}
	return compose.Interleave(compose.MovementPenalty, choices...)
}

// choice weights a topic's phrases and eps. The lines are the article's sentences, in lower case.
func (t topic) choice(lines []string) *compose.Node {
	var choices []compose.Choice
	var total, least float64 = 0, math.Inf(1)
	for _, p := range t.phrases {
		prominence := prominenceOf(" "+strings.ToLower(p.text())+" ", lines)
		total, least = total+prominence, min(least, prominence)
		weights := []float64{keywordColumn: math.Pow(10, p.weight), frequencyColumn: prominence, formColumn: math.Pow(10, -p.harm)}
		choices = append(choices, compose.Choice{Node: compose.Phrase(p.words...), Weights: weights})
	}
	// As in the thesis, eps costs twice as much as the dearest phrase.
	dropped := []float64{keywordColumn: 1, frequencyColumn: least * least / total, formColumn: 1}
	if t.essential {
		dropped = slices.Repeat([]float64{unwanted}, columns)
	}
	choices = append(choices, compose.Choice{Node: compose.Eps(), Weights: dropped})
	for column := range columns {
		sum := 0.0
		for _, c := range choices {
			sum += c.Weights[column]
		}
		for _, c := range choices {
			c.Weights[column] /= sum
		}
	}
	return compose.Or(choices...)
}

// prominenceOf rises with how often a phrase is said, and how early. One that is only pieced together counts
// as half a mention in the first sentence.
func prominenceOf(phrase string, lines []string) float64 {
	first := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, phrase) })
	if first == none {
		return 0.5
	}
	count := 0
	for _, line := range lines[first:] {
		count += strings.Count(line, phrase)
	}
	return float64(count) * (1 + 1/float64(first+1)) / 2
}
