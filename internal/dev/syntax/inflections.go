package main

import (
	"os"
	"path/filepath"
	"regexp"

	"github.com/widl-lang/widl/internal/scoring/dependency"
	"github.com/widl-lang/widl/internal/text/conllu"
	"github.com/widl-lang/widl/internal/text/inflect"
	"github.com/widl-lang/widl/realize/ngram"
)

func unchanged(lemma string) string { return lemma }

// paradigms gives, for each of WordNet's files, the forms of its words with their features as parse.py spells them.
var paradigms = []struct {
	file, tag, features string
	form                func(lemma string) string
}{
	{"index.noun", "NOUN", "Number=Sing", unchanged},
	{"index.noun", "NOUN", "Number=Plur", inflect.Plural},
	{"index.adj", "ADJ", "_", unchanged},
	{"index.verb", "VERB", "VerbForm=Inf", unchanged},
	{"index.verb", "VERB", "Tense=Pres|VerbForm=Fin", unchanged},
	{"index.verb", "VERB", "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin", inflect.Present},
	{"index.verb", "VERB", "Tense=Past|VerbForm=Fin", inflect.Past},
	{"index.verb", "VERB", "Tense=Past|VerbForm=Part", inflect.Participle},
	{"index.verb", "VERB", "VerbForm=Ger", inflect.Gerund},
}

var (
	// WordNet's data files keep capitals, which its indexes lack. These find the common nouns, and the irregular plurals.
	commonNoun      = regexp.MustCompile(` ([a-z]{3,}) [0-9a-f] `)
	indexedWord     = regexp.MustCompile(`(?m)^([a-z]{3,}) `)
	irregularPlural = regexp.MustCompile(`(?m)^([a-z]{3,}) ([a-z]{3,})\s*$`)
)

// addInflections lists all the forms of WordNet's words, as far as the embedded trigram knows those words. The texts have too
// few of them to show that "invoices" is a verb too, or that "radii" is a plural.
func addInflections(folder string, trainer *dependency.Trainer) error {
	files := map[string]string{}
	for _, name := range []string{"index.noun", "index.adj", "index.verb", "data.noun", "noun.exc"} {
		text, err := os.ReadFile(filepath.Join(folder, nltk, "wordnet2021", name))
		if err != nil {
			return err
		}
		files[name] = string(text)
	}
	isCommon := map[string]bool{}
	for _, match := range commonNoun.FindAllStringSubmatch(files["data.noun"], -1) {
		isCommon[match[1]] = true
	}
	add := func(form, lemma, tag, features string) {
		if ngram.English().Knows(lemma) && (tag != "NOUN" || isCommon[lemma]) {
			trainer.AddWord(conllu.Word{Form: form, Lemma: lemma, Tag: tag, Features: features})
		}
	}
	plurals := map[string]bool{}
	for _, match := range irregularPlural.FindAllStringSubmatch(files["noun.exc"], -1) {
		plurals[match[1]] = true
		add(match[1], match[2], "NOUN", "Number=Plur")
	}
	for _, p := range paradigms {
		for _, match := range indexedWord.FindAllStringSubmatch(files[p.file], -1) {
			// WordNet also lists plurals that have a sense of their own, such as "teeth" and "glasses".
			if lemma := match[1]; p.tag != "NOUN" || !plurals[lemma] {
				plurals[inflect.Plural(lemma)] = plurals[inflect.Plural(lemma)] || p.tag == "NOUN" && inflect.Plural(lemma) != lemma
				add(p.form(lemma), lemma, p.tag, p.features)
			}
		}
	}
	return nil
}
