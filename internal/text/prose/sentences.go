package prose

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"
)

// Sentences splits running prose. A blank line ends a sentence, and any other line break is a space.
func Sentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var paragraph []string
		for line := range strings.Lines(text) {
			before := len(paragraph)
			if paragraph = append(paragraph, strings.Fields(line)...); len(paragraph) > before {
				continue
			}
			if !splitParagraph(strings.Join(paragraph, " "), yield) {
				return
			}
			paragraph = paragraph[:0]
		}
		splitParagraph(strings.Join(paragraph, " "), yield)
	}
}

// splitParagraph follows Unicode's rules for sentences, but for breaks that they put inside one.
func splitParagraph(paragraph string, yield func(string) bool) bool {
	if !strings.ContainsFunc(paragraph, unicode.IsUpper) && strings.ContainsFunc(paragraph, unicode.IsLower) && !strings.Contains(paragraph, "。") {
		return splitLowerCase(paragraph, yield)
	}
	start := 0
	for pieces := sentences.FromString(paragraph); pieces.Next(); {
		end := pieces.End()
		if end < len(paragraph) && goesOn(pieces.Value(), paragraph[end:]) {
			continue
		}
		if !yield(strings.TrimSpace(paragraph[start:end])) {
			return false
		}
		start = end
	}
	return true
}

// splitLowerCase goes by punctuation alone, where Unicode's rules would wait for a capital.
func splitLowerCase(paragraph string, yield func(string) bool) bool {
	start, end := 0, 0
	for word := range strings.SplitAfterSeq(paragraph, " ") {
		if end += len(word); end < len(paragraph) && !endsSentence(strings.TrimSpace(word)) {
			continue
		}
		if !yield(strings.TrimSpace(paragraph[start:end])) {
			return false
		}
		start = end
	}
	return true
}

// goesOn reports whether the sentence that seems to end with piece goes on in rest.
func goesOn(piece, rest string) bool {
	// As in: "Why?" she asked. French also puts a space before its closing quote.
	if next, _ := utf8.DecodeRuneInString(rest); unicode.IsLower(next) || strings.HasPrefix(rest, "» ") {
		return true
	}
	word, dotted := strings.CutSuffix(strings.TrimSpace(piece), ".")
	if !dotted {
		return false
	}
	word = strings.TrimLeftFunc(word[strings.LastIndexByte(word, ' ')+1:], unicode.IsPunct)
	if isInitial(word) {
		return word != "I"
	}
	return isAbbreviation(word) && !closers[strings.ToLower(word)]
}
