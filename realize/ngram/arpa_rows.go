package ngram

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"
)

// neverLog10 is how ARPA files write a probability of zero.
const neverLog10 = -99

// A row is one n-gram of an ARPA file. Its words last until the next line is read.
type row struct {
	words                [][]byte
	probability, backoff float32
}

func (r *arpaReader) parseRow(length int) (parsed row, err error) {
	r.fields = appendFields(r.fields[:0], r.line)
	if len(r.fields) != length+1 && len(r.fields) != length+2 {
		return row{}, fmt.Errorf("expected a probability, a %d-gram and perhaps a back-off", length)
	}
	parsed.words = r.fields[1 : length+1]
	parsed.probability, err = parseLog10(r.fields[0], "probability")
	if err == nil && len(r.fields) == length+2 {
		parsed.backoff, err = parseLog10(r.fields[length+1], "back-off")
	}
	return parsed, err
}

func appendFields(fields [][]byte, line []byte) [][]byte {
	start := 0
	for i, c := range line {
		if c == ' ' || c == '\t' {
			if start < i {
				fields = append(fields, line[start:i])
			}
			start = i + 1
		}
	}
	return append(fields, line[start:])
}

func parseLog10(text []byte, role string) (float32, error) {
	value, err := strconv.ParseFloat(string(text), 32)
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange), math.IsNaN(value):
		return 0, fmt.Errorf("the %s %.40q is not a number", role, string(text))
	case value > maxLog10:
		return 0, fmt.Errorf("the %s %.40q is too large to be a log10", role, string(text))
	case value < -maxLog10:
		return neverLog10, nil
	}
	return float32(value), nil
}

// storedSpelling gives the form in which a word of an ARPA file is kept.
func storedSpelling(word []byte) string {
	if string(word) == "<UNK>" {
		return unknownWord
	}
	return canonical(string(word))
}

// readUnigrams also settles the vocabulary.
func (r *arpaReader) readUnigrams(count int) (*grams, error) {
	if count == 0 {
		return nil, r.errorf("the model has no words")
	}
	list := newGrams(1, 0)
	var spellings []string
	textBytes, allUTF8 := len(unknownWord), true
	err := r.readSection(1, count, func(row row) error {
		word := storedSpelling(row.words[0])
		if allUTF8 && !utf8.ValidString(word) {
			allUTF8 = false
			r.warnings = append(r.warnings, fmt.Sprintf("some words are not UTF-8 and will match no text, the first on line %d", r.lineNumber))
		}
		if len(word) > maxEntries-textBytes {
			return fmt.Errorf("the words of a model can take at most %d bytes", maxEntries)
		}
		spellings, textBytes = append(spellings, word), textBytes+len(word)
		list.add(nil, row.probability, row.backoff)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if !slices.Contains(spellings, unknownWord) {
		spellings = append(spellings, unknownWord)
		list.add(nil, unknownLog10, 0)
	}
	r.words = newVocabulary(slices.Compact(slices.Sorted(slices.Values(spellings))))
	for _, word := range spellings {
		list.words = append(list.words, r.words.find(word))
	}
	return list, nil
}

func (r *arpaReader) readGrams(length, count int) (*grams, error) {
	list, ids := newGrams(length, 0), make([]uint32, length)
	return list, r.readSection(length, count, func(row row) error {
		for i, word := range row.words {
			// Files are sorted one way or another, so a word often repeats the one above it.
			if string(r.words.spelling(ids[i])) == string(word) {
				continue
			}
			if ids[i] = r.words.find(string(word)); ids[i] == none {
				ids[i] = r.words.find(storedSpelling(word))
			}
			if ids[i] == none {
				return fmt.Errorf("the word %.40q is not among the 1-grams", word)
			}
		}
		if held := list.count(); held == cap(list.probabilities) {
			// The header's count is believed only as far as the body bears it out.
			list.reserve(min(count-held, 7*held+1024))
		}
		list.add(ids, row.probability, row.backoff)
		return nil
	})
}
