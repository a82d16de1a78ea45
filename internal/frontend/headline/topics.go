package headline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/text/english"
)

const (
	// leadSentences is how far into an article its main clause is looked for.
	leadSentences = 5
	// mostTopics keeps the interleave small.
	mostTopics = 8
)

// A topic is a keyword with the phrases that could stand for it in a headline.
type topic struct {
	keyword word
	// essential topics are the subject and the verb.
	essential bool
	phrases   []wording
}

// A wording is a phrase apart from its sentence.
type wording struct {
	words        []string
	weight, harm float64
}

// findTopics gives topics in the order in which they read best. They all come from one clause, since
// phrases from two would often say together what the article does not.
func findTopics(sentences []sentence, keywords keywords, maxWords int) []topic {
	var topics []topic
	for i := 0; topics == nil && i < min(len(sentences), leadSentences); i++ {
		topics = clauseTopics(sentences[i].tree(), keywords, maxWords)
	}
	if topics == nil {
		topics = []topic{opening(sentences[0], keywords, maxWords)}
	}
	for _, p := range topics[0].phrases {
		p.words[0] = capitalised(p.words[0])
	}
	return topics[:min(len(topics), mostTopics)]
}

// clauseTopics gives the subject, the verb with its objects, and each adjunct after them. No two share a
// content word. It gives nil unless the sentence has a subject that names something, and room for its verb.
func clauseTopics(s sentence, keywords keywords, maxWords int) []topic {
	who, verb := s.mainClause()
	if who == none || s[who].Class == english.Pronoun {
		return nil
	}
	p := pruner{s, s.dependents(), keywords, min(maxWords, longestPhrase), make([]bool, len(s))}
	p.barRepeats(verb)
	p.detach(who)
	adjuncts := p.detachAdjuncts(verb, who)
	topics := []topic{p.topicOf(who), p.topicOf(verb)}
	if topics[0].phrases == nil || topics[1].phrases == nil || len(topics[0].phrases[0].words)+len(topics[1].phrases[0].words) > maxWords {
		return nil
	}
	topics[0].essential, topics[1].essential = true, true
	for _, head := range adjuncts {
		if t := p.topicOf(head); t.phrases != nil {
			topics = append(topics, t)
		}
	}
	return topics
}

func (p *pruner) detach(dependent int) {
	head := p.sentence[dependent].head
	p.dependents[head] = slices.DeleteFunc(p.dependents[head], func(i int) bool { return i == dependent })
}

// detachAdjuncts cuts off, and lists in order, the adjuncts that end the clause of a verb or of one that it
// needs. What stands before the subject is dropped.
func (p *pruner) detachAdjuncts(verb, who int) (adjuncts []int) {
	p.dependents[verb] = slices.DeleteFunc(p.dependents[verb], func(i int) bool { return i < who && p.sentence[i].role.isOptional() })
	for _, dependent := range slices.Backward(slices.Clone(p.dependents[verb])) {
		d := &p.sentence[dependent]
		if d.role == needed && d.Class.IsVerb() && dependent > verb {
			adjuncts = append(adjuncts, p.detachAdjuncts(dependent, who)...)
		}
		if d.role != adjunct || dependent < verb {
			break
		}
		p.detach(dependent)
		adjuncts = append(adjuncts, dependent)
	}
	slices.Sort(adjuncts)
	return adjuncts
}

func (p *pruner) topicOf(head int) topic {
	t := topic{keyword: p.sentence[head]}
	for _, phrase := range p.phrasesOf(head) {
		words := make([]string, len(phrase.words))
		for i, at := range phrase.words {
			words[i] = p.sentence[at].Text
		}
		t.phrases = append(t.phrases, wording{words, phrase.weight, phrase.harm})
	}
	return t
}

// opening is the last resort, for a text with no clause that can be found: its first words, cut after a
// content word where there is one.
func opening(s sentence, keywords keywords, maxWords int) topic {
	words := s.telegraphic()
	words = words[:min(len(words), maxWords, longestPhrase)]
	for i, w := range slices.Backward(words) {
		if w.Class.IsContent() {
			words = words[:i+1]
			break
		}
	}
	phrase := wording{words: textsOf(words)}
	for _, w := range words {
		phrase.weight += keywords.weightOf(&w)
	}
	return topic{words[0], true, []wording{phrase}}
}

// capitalised leaves a word such as "iPhone" as it is.
func capitalised(text string) string {
	if text != strings.ToLower(text) {
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToTitle(first)) + text[size:]
}

func (w wording) text() string { return strings.Join(w.words, " ") }
