package ngram

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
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

func parseRow(fields [][]byte, length int) (parsed row, err error) {
	if len(fields) != length+1 && len(fields) != length+2 {
		return row{}, fmt.Errorf("expected a probability, a %d-gram and perhaps a back-off", length)
	}
	parsed.words = fields[1 : length+1]
	parsed.probability, err = parseLog10(fields[0], "probability")
	if err == nil && len(fields) == length+2 {
		parsed.backoff, err = parseLog10(fields[length+1], "back-off")
	}
	return parsed, err
}

// appendFields splits a trimmed line. It looks at eight bytes at a time, since a test of each byte is
// mispredicted at the end of every field.
func appendFields(fields [][]byte, line []byte) [][]byte {
	start := 0
	for at := 0; at < len(line); at += 8 {
		eight := firstEight(line[at:])
		for gaps := bytesEqualTo(eight, ' ') | bytesEqualTo(eight, '\t'); gaps != 0; gaps &= gaps - 1 {
			gap := at + bits.TrailingZeros64(gaps)/8
			if start < gap {
				fields = append(fields, line[start:gap])
			}
			start = gap + 1
		}
	}
	return append(fields, line[start:])
}

const everyByte = 0x0101010101010101

// firstEight gives the first eight bytes of a text, padded with zeros, the first byte lowest.
func firstEight(text []byte) uint64 {
	if cap(text) < 8 {
		text = append(make([]byte, 0, 8), text...)
	}
	return binary.LittleEndian.Uint64(text[:8]) &^ (math.MaxUint64 << (8 * uint(len(text))))
}

// bytesEqualTo sets the top bit of each of eight bytes that is c, and no other bit.
func bytesEqualTo(eight, c uint64) uint64 {
	const lowBits = 0x7f * everyByte
	differences := eight ^ c*everyByte
	return ^(differences&lowBits + lowBits | differences | lowBits)
}

func parseLog10(text []byte, role string) (float32, error) {
	if value, ok := parseShortDecimal(text); ok {
		return value, nil
	}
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

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13}

// parseShortDecimal takes only numbers like 0 and -1.2345, as nearly all are. It rounds as strconv does, in
// a fraction of the time.
func parseShortDecimal(text []byte) (value float32, ok bool) {
	sign := 1.0
	if len(text) > 0 && text[0] == '-' {
		sign, text = -1, text[1:]
	}
	if len(text) == 0 || text[0]-'0' > 9 || len(text) > 1 && text[1] != '.' {
		return 0, false
	}
	digits, decimals := int64(text[0]-'0'), text[min(2, len(text)):]
	if len(decimals) >= len(powersOfTen) {
		return 0, false
	}
	for _, c := range decimals {
		if c-'0' > 9 {
			return 0, false
		}
		digits = 10*digits + int64(c-'0')
	}
	// Both terms are exact. Rounding the quotient again can err only if it is halfway between two float32.
	quotient := sign * float64(digits) / powersOfTen[len(decimals)]
	return float32(quotient), math.Float64bits(quotient)%(1<<29) != 1<<28
}

// storedSpelling gives the form in which a word of an ARPA file is kept.
func storedSpelling(word []byte) string {
	if string(word) == "<UNK>" {
		return unknownWord
	}
	return canonical(string(word))
}

// readUnigrams reads the first section, and builds the vocabulary from it.
func (r *arpaReader) readUnigrams(count int) (*grams, error) {
	if count == 0 {
		return nil, r.errorf("the model has no words")
	}
	if _, err := r.startSection(1, count); err != nil {
		return nil, err
	}
	list, fields := newGrams(1, 0), make([][]byte, 0, 3)
	var spellings []string
	textBytes, allUTF8 := len(unknownWord), true
	for ; r.atRow(); r.advance() {
		if len(spellings) == count {
			return nil, r.errorf("%w", tooManyError(1, count))
		}
		row, err := parseRow(appendFields(fields, r.line), 1)
		if err != nil {
			return nil, r.errorf("%w", err)
		}
		word := storedSpelling(row.words[0])
		if allUTF8 && !utf8.ValidString(word) {
			allUTF8 = false
			r.warnings = append(r.warnings, fmt.Sprintf("some words are not UTF-8 and will match no text, the first on line %d", r.lineNumber))
		}
		if len(word) > maxEntries-textBytes {
			return nil, r.errorf("the words of a model can take at most %d bytes", maxEntries)
		}
		spellings, textBytes = append(spellings, word), textBytes+len(word)
		list.add(nil, row.probability, row.backoff)
	}
	if err := r.endSection(1, len(spellings), count); err != nil {
		return nil, err
	}
	if !slices.Contains(spellings, unknownWord) {
		spellings = append(spellings, unknownWord)
		list.add(nil, unknownLog10, 0)
	}
	r.words = newVocabulary(slices.Clone(spellings))
	for _, word := range spellings {
		list.words = append(list.words, r.words.find(word))
	}
	r.index = newWordIndex(&r.words)
	return list, nil
}
