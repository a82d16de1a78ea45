package main

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/numeral"
	"github.com/widl-lang/widl/internal/text/prose"
)

var (
	frameNetSentence = regexp.MustCompile(`^([^>]*)>\s*<text>([^<]*)`)
	// FrameNet parts "did n't", "$ 5" and "5 %".
	parted        = regexp.MustCompile(`(?i) (n't|'(?:s|d|m|ll|re|ve))\b|([$£]) | (%)`)
	frameNetMarks = strings.NewReplacer("``", `"`, "''", `"`, "`", `"`, " ' ", ` " `, " can not ", " cannot ")
)

// frameNetExamples keeps to the examples from the British National Corpus. Some of the others are mail,
// and some are under other licences.
func frameNetExamples(file string) (sentences []string) {
	for _, element := range strings.Split(file, "<sentence ")[1:] {
		match := frameNetSentence.FindStringSubmatch(element)
		if match != nil && (!strings.Contains(match[1], "corpID") || strings.Contains(match[1], `corpID="111"`)) {
			sentences = append(sentences, frameNetMarks.Replace(parted.ReplaceAllString(html.UnescapeString(match[2]), "$1$2$3")+" "))
		}
	}
	return sentences
}

// wordsOf gives a sentence's words as the model spells them. A last full stop is left to the end of the
// sentence to stand for.
func wordsOf(sentence string) []string {
	words := prose.Words(strings.ToLower(sentence))
	if len(words) > 0 && words[0] == `"` {
		// What people say is the most everyday part of these texts, so it stands as a sentence of its own.
		words = words[1:]
		if at := slices.Index(words, `"`); at >= 0 {
			words = words[:at]
		}
	} else if strings.Count(sentence, `"`) == 1 {
		words = slices.DeleteFunc(words, func(word string) bool { return word == `"` })
	}
	if last := len(words) - 1; last >= 0 && (words[last] == "." || words[last] == ",") {
		words = words[:last]
	}
	if slices.Contains(words, ".") {
		// These are several sentences that were not told apart.
		return nil
	}
	for i, word := range words {
		// 1 keeps its own place, since a singular follows it.
		if kind, ok := numeral.Kind(word); ok && word != "1" {
			words[i] = kind
		}
	}
	return words
}

// hideRareWords turns into <unk> the words that are seldom seen and not known already.
func hideRareWords(sentences [][]string, known *row) {
	const leastCount = 5
	counts := map[string]int{}
	for _, words := range sentences {
		for _, word := range words {
			counts[word]++
		}
	}
	for _, words := range sentences {
		for i, word := range words {
			if counts[word] >= leastCount {
				continue
			}
			if _, found := known.find(word); !found {
				words[i] = unknown
			}
		}
	}
}
