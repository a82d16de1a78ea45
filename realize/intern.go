package realize

import (
	"encoding/binary"
	"strings"

	"github.com/widl-lang/widl/analysis"
)

func (c *compiler) internRun(terms []term) int32 {
	var atoms []int32
	var key []byte
	for _, t := range terms {
		if t.expr.Kind == analysis.Atom {
			atom := c.internAtom(t.expr.Text)
			atoms, key = append(atoms, atom), binary.AppendUvarint(key, uint64(atom))
		}
	}
	id, known := c.runIDs[string(key)]
	if !known {
		var words []int32
		for _, atom := range atoms {
			words = append(words, c.atomWords[atom]...)
		}
		id = int32(len(c.runs))
		c.runIDs[string(key)], c.runs, c.runWords = id, append(c.runs, atoms), append(c.runWords, words)
	}
	return id
}

func (c *compiler) internAtom(text string) int32 {
	id, isNew := intern(c.atomIDs, &c.atoms, text)
	if isNew {
		var words []int32
		for word := range strings.SplitSeq(text, " ") {
			wordID, _ := intern(c.wordIDs, &c.words, word)
			words = append(words, wordID)
		}
		c.atomWords = append(c.atomWords, words)
	}
	return id
}

// intern numbers values in the order in which they are first seen.
func intern[T comparable](ids map[T]int32, values *[]T, value T) (id int32, isNew bool) {
	id, known := ids[value]
	if !known {
		id = int32(len(*values))
		ids[value], *values = id, append(*values, value)
	}
	return id, !known
}
