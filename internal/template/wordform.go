package template

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/text/inflect"
	"github.com/widl-lang/widl/internal/text/prose"
)

// A WordForm is what `form` can make of some words.
type WordForm struct {
	Name string
	// Summary says what it does, with an example.
	Summary string
	apply   func([]prose.Word, language.Tag) []prose.Word
}

// WordForms lists them all. Only `capital` serves other languages than English.
var WordForms = []WordForm{
	{"a", "puts `a` or `an` first, by sound: an hour, a user", withArticle},
	{"plural", "makes the last word plural: children, boxes", changing(true, inflect.Plural)},
	{"possessive", "makes the last word possessive: Ana's, the users'", changing(true, inflect.Possessive)},
	{"present", "puts the first word in the third person: has, ships", changing(false, inflect.Present)},
	{"past", "puts the first word in the past tense: sent, shipped", changing(false, inflect.Past)},
	{"participle", "makes the first word a past participle: written", changing(false, inflect.Participle)},
	{"gerund", "gives the first word its -ing form: shipping", changing(false, inflect.Gerund)},
	{anyLanguage, "gives the first word a capital", withCapital},
}

const anyLanguage = "capital"

// WordFormNamed gives nil for an unknown name.
func WordFormNamed(name string) *WordForm {
	if i := slices.IndexFunc(WordForms, func(f WordForm) bool { return f.Name == name }); i >= 0 {
		return &WordForms[i]
	}
	return nil
}

// Apply leaves its argument as it is, and gives no words for none.
func (f *WordForm) Apply(words []prose.Word, tag language.Tag) []prose.Word {
	if len(words) == 0 {
		return nil
	}
	return f.apply(words, tag)
}

// InForm gives some English words in the form of a name, or as they are if there is no such form.
func InForm(name, text string) string {
	if f := WordFormNamed(name); f != nil {
		return prose.ModelText(f.Apply(prose.PlainWords(text), language.English))
	}
	return text
}

func withArticle(words []prose.Word, _ language.Tag) []prose.Word {
	// The first word may be only a sign or a quotation mark, and the sound of a number can depend on the next.
	start, _ := prose.Style{Fragment: true}.Write(words[:min(len(words), 3)])
	return append([]prose.Word{{{Text: inflect.Article(strings.TrimSpace(start))}}}, words...)
}

func withCapital(words []prose.Word, tag language.Tag) []prose.Word {
	return changing(false, func(word string) string { return prose.Capital(word, tag) })(words, tag)
}

// spelledWord leaves out the marks around a word, but takes in the apostrophe or the stop that ends one.
var spelledWord = regexp.MustCompile(`[\pL\pN](?:\S*[\pL\pM\pN])?[.'’]?`)

// changing applies a change to the first or the last word that has a letter or a digit.
func changing(last bool, change func(string) string) func([]prose.Word, language.Tag) []prose.Word {
	return func(words []prose.Word, _ language.Tag) []prose.Word {
		var at int
		var place []int
		for i := 0; i < len(words) && (last || place == nil); i++ {
			if found := spelledWord.FindAllStringIndex(words[i].String(), -1); found != nil {
				if at, place = i, found[0]; last {
					place = found[len(found)-1]
				}
			}
		}
		if place == nil {
			return words
		}
		words = slices.Clone(words)
		text := words[at].String()
		words[at] = words[at].Respelled(text[:place[0]] + change(text[place[0]:place[1]]) + text[place[1]:])
		return words
	}
}
