package ngram

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxCorpusWords = 200_000_000
	// maxWordBytes keeps the lines of an ARPA file short enough for any reader.
	maxWordBytes = 999
)

// A corpus is a text to train on, as ids.
type corpus struct {
	// text holds each sentence in turn, between its boundaries.
	text       []uint32
	begin, end uint32
	// spellings and counts are indexed by id.
	spellings []string
	counts    []uint32
	// ids also holds the other spellings that the text has for a word.
	ids                      map[string]uint32
	spellingBytes, longWords int
	firstInvalid             string
}

func readCorpus(sentences iter.Seq[[]string], mostWords int) (*corpus, error) {
	c := &corpus{ids: map[string]uint32{}}
	c.begin, c.end = c.intern(beginWord), c.intern(endWord)
	c.intern(unknownWord)
	for sentence := range sentences {
		start := len(c.text)
		c.text = append(c.text, c.begin)
		for _, word := range sentence {
			c.add(word)
		}
		if len(c.text) == start+1 {
			c.text = c.text[:start]
			continue
		}
		c.text = append(c.text, c.end)
		if len(c.text) > mostWords {
			return nil, fmt.Errorf("the text is too long to train on: the limit is %d words, counting two more for each sentence", mostWords)
		}
		if c.spellingBytes > maxEntries {
			return nil, fmt.Errorf("the words of a model can take at most %d bytes", maxEntries)
		}
	}
	if len(c.text) == 0 {
		return nil, errors.New("there are no words to train on")
	}
	c.ids, c.counts = nil, make([]uint32, len(c.spellings))
	for _, id := range c.text {
		c.counts[id]++
	}
	return c, nil
}

func (c *corpus) add(word string) {
	id, seen := c.ids[word]
	switch {
	case seen:
	case word == "" || strings.ContainsFunc(word, unicode.IsSpace):
		for part := range strings.FieldsSeq(word) {
			c.add(part)
		}
		return
	default:
		id = c.intern(word)
	}
	if id != c.begin && id != c.end {
		c.text = append(c.text, id)
	}
}

// intern gives the id for a spelling that is not yet among the ids.
func (c *corpus) intern(word string) uint32 {
	stored := storedSpelling([]byte(word))
	if len(stored) > maxWordBytes {
		c.longWords++
		return c.ids[unknownWord]
	}
	id, seen := c.ids[stored]
	if !seen {
		id = uint32(len(c.spellings))
		c.ids[stored], c.spellings = id, append(c.spellings, stored)
		c.spellingBytes += len(stored)
		if c.firstInvalid == "" && !utf8.ValidString(stored) {
			c.firstInvalid = stored
		}
	}
	if word != stored {
		c.ids[strings.Clone(word)] = id
	}
	return id
}

// settleVocabulary gives the markers and the words seen more often than a threshold. It changes their ids
// to the vocabulary's, and numbers the other words after them.
func (c *corpus) settleVocabulary(threshold int) vocabulary {
	kept := make([]string, 0, len(c.spellings))
	for id, word := range c.spellings {
		if int(c.counts[id]) > threshold || word == beginWord || word == endWord || word == unknownWord {
			kept = append(kept, word)
		}
	}
	words := newVocabulary(kept)
	newIDs, counts, spare := make([]uint32, len(c.counts)), make([]uint32, len(c.counts)), words.size
	for id, word := range c.spellings {
		newIDs[id] = words.find(word)
		if newIDs[id] == none {
			newIDs[id] = spare
			spare++
		}
		counts[newIDs[id]] = c.counts[id]
	}
	for i, id := range c.text {
		c.text[i] = newIDs[id]
	}
	c.begin, c.end, c.counts, c.spellings = newIDs[c.begin], newIDs[c.end], counts, nil
	return words
}

func (c *corpus) warnings() []string {
	var warnings []string
	if c.longWords > 0 {
		warnings = append(warnings, fmt.Sprintf("words of more than %d bytes count as <unk>, and the text has %d", maxWordBytes, c.longWords))
	}
	if c.firstInvalid != "" {
		warnings = append(warnings, fmt.Sprintf("some words are not UTF-8 and will match no text, the first being %.40q", c.firstInvalid))
	}
	return warnings
}
