package tree

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/text/conllu"
)

type form struct {
	Text   string  `json:"text"`
	Weight float64 `json:"weight"`
}

// A lexicon holds what a treebank shows of the forms of words.
type lexicon struct {
	// Forms has those of each tag, features and lemma.
	Forms map[string][]form `json:"forms"`
	// Endings has, for a tag, features and the end of a lemma, the usual changes to it.
	Endings map[string][]form `json:"endings"`
	// Contractions has the spelling of two words that are mostly written as one.
	Contractions map[string]string `json:"contractions"`
	// Elisions has the form that another takes before a letter: "d'" for "de a".
	Elisions map[string]string `json:"elisions"`
}

func keyOf(n *node, lemma string) string { return n.tag + " " + n.features + " " + lemma }

// endingsOf gives a lemma's last letters, the most first.
func endingsOf(lemma string) (endings []string) {
	const longest = 5
	letters := []rune(strings.ToLower(lemma))
	for start := max(len(letters)-longest, 0); start <= len(letters); start++ {
		endings = append(endings, string(letters[start:]))
	}
	return endings
}

// change spells how a lemma becomes a form: a prefix to add, an ending to drop and one to add, with tabs between them. "machen" to
// "gemacht" is ge, en, t.
func change(lemma, text string) string {
	const longestPrefix = 3
	prefix, kept := 0, 0
	for start := range text[:min(len(text), longestPrefix+1)] {
		same := 0
		for same < len(lemma) && start+same < len(text) && lemma[same] == text[start+same] {
			same++
		}
		for same < len(lemma) && !utf8.RuneStart(lemma[same]) {
			same--
		}
		if same > kept+start {
			prefix, kept = start, same
		}
	}
	return text[:prefix] + "\t" + lemma[kept:] + "\t" + text[prefix+kept:]
}

func (l *lexicon) forms(n *node) []form {
	if known := l.Forms[keyOf(n, n.lemma)]; len(known) > 0 {
		return known
	}
	for _, ending := range endingsOf(n.lemma) {
		var guessed []form
		for _, f := range l.Endings[keyOf(n, ending)] {
			prefix, rest, _ := strings.Cut(f.Text, "\t")
			dropped, added, _ := strings.Cut(rest, "\t")
			if stem, fits := strings.CutSuffix(n.lemma, dropped); fits && stem != "" {
				guessed = append(guessed, form{prefix + stem + added, f.Weight})
			}
		}
		if guessed != nil {
			return guessed
		}
	}
	return []form{{n.lemma, 1}}
}

// Contract implements [Model].
func (l *lexicon) Contract(text string) string {
	words := strings.Fields(text)
	// From the end, so that "de le ami" is "de l' ami" before it could be "du ami".
	for i := len(words) - 2; i >= 0; i-- {
		if joined, found := l.Contractions[words[i]+" "+words[i+1]]; found {
			words = slices.Replace(words, i, i+2, joined)
		} else if elided, found := l.Elisions[words[i]+" "+initialOf(words[i+1])]; found {
			words[i] = elided
		}
	}
	return strings.Join(words, " ")
}

type counts map[string]map[string]float64

func (c counts) add(key, text string, count float64) {
	if c[key] == nil {
		c[key] = map[string]float64{}
	}
	c[key][text] += count
}

// likeliest drops the rare texts of each key.
func (c counts) likeliest() map[string][]form {
	const most, leastShare = 3, 0.05
	all := map[string][]form{}
	for key, texts := range c {
		var forms []form
		for _, text := range slices.Sorted(maps.Keys(texts)) {
			forms = append(forms, form{text, texts[text]})
		}
		slices.SortStableFunc(forms, func(a, b form) int { return cmp.Compare(b.Weight, a.Weight) })
		least := leastShare * forms[0].Weight
		all[key] = slices.DeleteFunc(forms[:min(len(forms), most)], func(f form) bool { return f.Weight < least })
	}
	return all
}

type formCounter struct {
	forms, endings, pairs counts
	beforeLetters         elisionCounter
}

func (c *formCounter) add(words []conllu.Word) {
	if c.forms == nil {
		*c = formCounter{counts{}, counts{}, counts{}, elisionCounter{}}
	}
	for i, w := range words {
		n, text := newNode(w, false), norm.NFC.String(w.Form)
		if n.lemma == strings.ToLower(n.lemma) {
			text = strings.ToLower(text)
		} else if strings.EqualFold(text, n.lemma) {
			text = n.lemma
		}
		// A new word takes after the distinct words, and not after the frequent ones.
		if c.forms[keyOf(n, n.lemma)][text] == 0 {
			for _, ending := range endingsOf(n.lemma) {
				c.endings.add(keyOf(n, ending), change(n.lemma, text), 1)
			}
		}
		if c.forms.add(keyOf(n, n.lemma), text, 1); i+1 == len(words) {
			continue
		}
		c.beforeLetters.add(n, text, words[i+1].Form)
		joined := ""
		if w.Fused && !words[i+1].Fused {
			joined = strings.ToLower(w.Written)
		}
		c.pairs.add(strings.ToLower(w.Form+" "+words[i+1].Form), joined, 1)
	}
}

func (c *formCounter) lexicon() lexicon {
	l := lexicon{c.forms.likeliest(), c.endings.likeliest(), map[string]string{}, c.beforeLetters.elisions()}
	for pair, spellings := range c.pairs.likeliest() {
		if spellings[0].Text != "" {
			l.Contractions[pair] = spellings[0].Text
		}
	}
	return l
}
