package ngram

import (
	"math"
	"sync"
)

// pack builds a model whose values, past the unigrams, take valueBits each.
func pack(words *vocabulary, drafts []draft, valueBits uint32) *Model {
	m := &Model{header: header{Order: uint32(len(drafts)), TextBytes: uint32(len(words.text)), ValueBits: valueBits}}
	for n, d := range drafts {
		m.header.Counts[n] = uint32(len(d.lastWords))
	}
	m.data = make([]byte, m.layOut())
	m.layOut()
	copy(m.vocabulary.bucketStarts, words.bucketStarts)
	copy(m.vocabulary.textStarts, words.textStarts)
	copy(m.vocabulary.text, words.text)
	m.findMarkers()
	var filling sync.WaitGroup
	for n, d := range drafts {
		filling.Go(func() {
			l := &m.levels[n]
			l.setAll(l.word, d.lastWords)
			l.setValues(l.probabilities, d.probabilities, pruned)
			if n+1 < len(drafts) {
				l.setValues(l.backoffs, d.backoffs, 0)
				l.setAll(l.firstChild, d.firstChildren)
			}
		})
	}
	filling.Wait()
	m.setBounds()
	m.seal()
	return m
}

func (l *level) setAll(f field, values []uint32) {
	for entry, value := range values {
		l.set(uint32(entry), f, value)
	}
}

// setValues stores values, rounding all but the special one if the field has a codebook.
func (l *level) setValues(f valueField, values []float32, special float32) {
	encode := math.Float32bits
	if f.codebook != nil {
		encode = fillCodebook(f.codebook, values, special)
	}
	for entry, value := range values {
		l.set(uint32(entry), f.field, encode(value))
	}
}
