// Package prose turns text as people write it into the words that models count, and words back into prose.
package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// spelling undoes differences that a reader cannot see, or takes no notice of.
var spelling = strings.NewReplacer("’", "'", "\u00ad", "", "\ufeff", "", "\u200b", " ")

func respelled(text string) string {
	// Each of those starts with one of these bytes, and the replacer is slow.
	if strings.IndexByte(text, 0xe2) < 0 && strings.IndexByte(text, 0xc2) < 0 && strings.IndexByte(text, 0xef) < 0 {
		return text
	}
	return spelling.Replace(text)
}

// Words splits a sentence into the words that its writer would type in an expression. Case is kept.
//
// Punctuation makes words of its own, unless it is part of one: didn't, dogs', long-term, 1,000,
// 10:30, $5, 50%, u.s., Mr. Letters are never parted, so a script without spaces is split only at
// its punctuation.
func Words(sentence string) []string { return AppendWords(nil, sentence) }

// AppendWords appends the Words of a sentence to words.
func AppendWords(words []string, sentence string) []string {
	if !isASCII(sentence) {
		sentence = norm.NFC.String(respelled(sentence))
	}
	s := splitter{words: words}
	rest := strings.TrimSpace(sentence)
	for rest != "" {
		end := 0
		for end < len(rest) && isPlain(rest[end]) {
			end++
		}
		if end > 0 && end < len(rest) && rest[end] == ' ' {
			s.words, rest = append(s.words, rest[:end]), rest[end+1:]
			continue
		}
		if end = strings.IndexFunc(rest, unicode.IsSpace); end < 0 {
			end = len(rest)
		}
		s.addField(rest[:end], end == len(rest))
		rest = strings.TrimLeftFunc(rest[end:], unicode.IsSpace)
	}
	return s.words
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func isPlain(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' }

type splitter struct {
	words []string
	// quoting is set inside single quotes, where an apostrophe after a word closes them.
	quoting bool
}

// addField adds the words of a run of text without white space. The last one ends the sentence.
func (s *splitter) addField(field string, last bool) {
	start := 0
	for at := 0; at < len(field); {
		size := separatorSize(field[at:])
		if size == 0 {
			_, size = utf8.DecodeRuneInString(field[at:])
		} else {
			s.addPiece(field[start:at], last)
			s.words = append(s.words, field[at:at+size])
			start = at + size
		}
		at += size
	}
	s.addPiece(field[start:], last)
}

// separatorSize measures the mark that starts text, if it is of a kind that no word has inside it.
func separatorSize(text string) int {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case strings.HasPrefix(text, ".."), strings.HasPrefix(text, "--"), r == '`':
		return len(text) - len(strings.TrimLeft(text, text[:1]))
	case r < utf8.RuneSelf && !strings.ContainsRune(`()[]{}"`, r):
		return 0
	case unicode.In(r, unicode.Ps, unicode.Pe, unicode.Pi, unicode.Pf), strings.ContainsRune(`"—―…。、，；：！？`, r):
		return size
	}
	return 0
}

// addPiece adds a word, and apart from it the marks at its edges.
func (s *splitter) addPiece(piece string, last bool) {
	if len(s.words) > 0 && s.words[len(s.words)-1] == "‘" {
		s.quoting = true
	}
	end := len(strings.TrimRightFunc(piece, isEdgeMark))
	if end == 0 {
		s.addMarks(piece)
		s.quoting = s.quoting && !strings.Contains(piece, "'")
		return
	}
	start := len(piece) - len(strings.TrimLeftFunc(piece, isEdgeMark))
	if start > 0 && startsWord(piece[start-1], piece[start:end]) {
		start--
	}
	s.addMarks(piece[:start])
	s.quoting = s.quoting || strings.Contains(piece[:start], "'")
	piece, end = piece[start:], end-start
	switch marks := piece[end:]; {
	case strings.HasPrefix(marks, ".") && (isAbbreviation(piece[:end]) || !last && isInitial(piece[:end])):
		end++
	case strings.HasPrefix(marks, "'") && !strings.HasPrefix(marks, "''") && !s.quoting:
		end++
	}
	s.words = append(s.words, piece[:end])
	s.addMarks(piece[end:])
	s.quoting = s.quoting && !strings.Contains(piece[end:], "'")
}

// addMarks adds each run of one mark as a word.
func (s *splitter) addMarks(marks string) {
	for marks != "" {
		r, _ := utf8.DecodeRuneInString(marks)
		rest := strings.TrimLeft(marks, string(r))
		s.words, marks = append(s.words, marks[:len(marks)-len(rest)]), rest
	}
}

// isEdgeMark spares what belongs to words such as 50%, C#, @home, &c, _id and -5.
func isEdgeMark(r rune) bool { return unicode.IsPunct(r) && !strings.ContainsRune("%‰#@&_-/", r) }

// startsWord reports whether the mark before a word belongs to it, as in .5, '90s and 'em.
func startsWord(mark byte, word string) bool {
	isDecade := len(word) == 3 && strings.TrimLeft(word, "0123456789") == "s"
	return mark == '.' || mark == '\'' && (isDecade || clitics[strings.ToLower(word)])
}

var clitics = setOf("s t d m re ve ll em til tis twas")
