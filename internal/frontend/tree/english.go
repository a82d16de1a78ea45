package tree

import (
	_ "embed"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/inflect"
)

// English is the [Model] that needs no training: a table of places, and the built-in word forms.
type English struct{}

//go:embed english.txt
var placesText string

var places = sync.OnceValue(func() map[string][]float64 {
	all := map[string][]float64{}
	for line := range strings.Lines(placesText) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] != "#" {
			for _, field := range fields[1:] {
				place, _ := strconv.ParseFloat(field, 64)
				all[fields[0]] = append(all[fields[0]], place)
			}
		}
	}
	return all
})

func placesOf(n *node) []float64 {
	keys := []string{n.relation + "/" + strings.ToLower(n.lemma)}
	for _, relation := range []string{n.relation, n.baseRelation()} {
		if n.dependent("cc") != nil {
			keys = append(keys, relation+"+cc")
		}
		if n.asks {
			keys = append(keys, relation+"+asks")
		}
		if n.words > 3 {
			keys = append(keys, relation+"+long")
		}
		keys = append(keys, relation+"/"+n.tag, relation)
	}
	for _, key := range keys {
		if found := places()[key]; found != nil {
			return found
		}
	}
	return places()["dep"]
}

func (English) scores(items []*node, at side) *scores {
	const otherwise, doubt = 0.3, 0.001
	s, all := newScores(items), [][]float64{{0}}
	head := items[0]
	isQuestion := at == atRoot && slices.ContainsFunc(head.dependents, func(d *node) bool { return d.lemma == "?" })
	for _, item := range items[1:] {
		own := placesOf(item)
		switch {
		case item.is("punct") && len(own) > 1 && at != afterHead:
			own = []float64{own[1], own[0]}
		case item.is("nsubj", "expl") && isQuestion && !item.asks && head.dependent("aux", "cop") != nil:
			own = []float64{firstAuxiliary(head) + 0.1}
		case item.is("nsubj") && head.lemma == "be" && head.dependent("expl") != nil:
			own = places()["obj"]
		}
		all = append(all, own)
	}
	for i, first := range all {
		for j, second := range all {
			before, total := doubt, 2*doubt
			for m, a := range first {
				for n, b := range second {
					weight := math.Pow(otherwise, float64(m+n))
					if total += weight; a < b {
						before += weight
					} else if a == b {
						before += weight * sigmoid(math.Log(float64(items[j].words)/float64(items[i].words)))
					}
				}
			}
			s.precedes[i][j] = math.Log(before / (total - before))
		}
	}
	return s
}

// firstAuxiliary gives its place.
func firstAuxiliary(head *node) (place float64) {
	for _, d := range head.dependents {
		if d.is("aux", "cop") {
			place = min(place, placesOf(d)[0])
		}
	}
	return place
}

// Contract implements [Model]. Prose itself joins English's contractions.
func (English) Contract(text string) string { return text }

func (English) forms(n *node) []form {
	if n.lemma == "a" && n.is("det") {
		return []form{{"a", 5}, {"an", 1}}
	}
	return []form{{englishForm(n), 1}}
}

var pluralDemonstratives = map[string]string{"this": "these", "that": "those"}

func englishForm(n *node) string {
	isPlural, pronoun := n.has("Number=Plur"), english.Pronouns[strings.ToLower(n.lemma)]
	switch {
	case n.tag == "VERB" || n.tag == "AUX":
		return verbForm(n)
	case isPlural && (n.tag == "NOUN" || n.tag == "PROPN"):
		return inflect.Plural(n.lemma)
	case isPlural && pluralDemonstratives[n.lemma] != "":
		return pluralDemonstratives[n.lemma]
	case pronoun != nil && n.has("Reflex=Yes"):
		return pronoun.Reflexive
	case pronoun != nil && n.has("Case=Acc"):
		return pronoun.Object
	case pronoun != nil && n.has("Poss=Yes"):
		return pronoun.Possessive
	case n.has("Degree=Cmp") || n.has("Degree=Sup"):
		return graded(n)
	}
	return n.lemma
}

// graded leaves alone a word that is graded already, or that has "more" or the like.
func graded(n *node) string {
	isGraded := func(n *node) bool {
		return n.lemma == "more" || n.lemma == "less" || n.lemma == "further" || n.lemma == "most" || n.lemma == "least"
	}
	switch word, exists := english.Graded(n.lemma, n.has("Degree=Sup")); {
	case exists:
		return word
	case isGraded(n), slices.ContainsFunc(n.dependents, isGraded):
		return n.lemma
	case n.has("Degree=Sup"):
		return "most " + n.lemma
	}
	return "more " + n.lemma
}

func verbForm(n *node) string {
	switch isPast := n.has("Tense=Past"); {
	case n.has("VerbForm=Part") && isPast:
		return inflect.Participle(n.lemma)
	case n.has("VerbForm=Part") || n.has("VerbForm=Ger"):
		return inflect.Gerund(n.lemma)
	case !isPast && !n.has("Tense=Pres") || n.has("Mood=Sub") && !isPast:
		return n.lemma
	case n.has("Number=Plur") || n.has("Person=2") || n.has("Mood=Sub"):
		return english.Finite(n.lemma, english.Plural, isPast)
	case n.has("Person=1"):
		return english.Finite(n.lemma, english.FirstSingular, isPast)
	default:
		return english.Finite(n.lemma, english.ThirdSingular, isPast)
	}
}
