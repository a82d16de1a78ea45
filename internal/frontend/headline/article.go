package headline

import (
	"strings"

	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/prose"
)

// These limit how much of an article is used. What a headline needs comes early.
const (
	mostWords = 5000
	mostBytes = 100 << 10
)

// An Article is a text to be given a headline.
type Article struct {
	frontend.Origin

	// Of an article that came parsed, the text is only the first words.
	text        string
	parsed      []sentence
	parsedWords int
	draft       *Draft
}

// IsEmpty reports whether the article has nothing but white space.
func (a *Article) IsEmpty() bool { return strings.TrimSpace(a.text) == "" }

// sentences gives the dependency trees of the article's start.
func (a *Article) sentences() []sentence {
	if a.parsed != nil {
		return a.parsed
	}
	var all []sentence
	room, nameStarts := mostWords, map[string]bool{}
	start := strings.TrimSpace(a.text)
	for text := range prose.Sentences(strings.ToValidUTF8(start[:min(len(start), mostBytes)], "")) {
		s := cleanWords(text)
		s = s[:min(len(s), room)]
		if s.tag(); len(s.telegraphic()) == 0 {
			continue
		}
		for i, w := range s {
			if w.Class == english.Name && s.classAt(i+1) != english.Name && (s.classAt(i-1) != english.Name || titles[s[i-1].Lower] || honorifics[s[i-1].Lower]) {
				nameStarts[w.Lower] = true
			}
		}
		all = append(all, s)
		if room -= len(s); room == 0 {
			break
		}
	}
	for _, s := range all {
		s.parse(nameStarts)
		s.toPresent()
	}
	return all
}
