package main

import (
	"math"
	"slices"
)

// prune drops each n-gram whose loss would add less than a threshold to the model's relative entropy.
// A bigram takes twice the room of a trigram, and so must be worth twice as much.
func (t table) prune(threshold float64) {
	contexts := t.contexts(func(c context) bool { return c.length() > 0 })
	for _, c := range slices.Backward(contexts) {
		r, least := t[c], threshold*float64(3-c.length())/t.frequency(c)
		r.entries = slices.DeleteFunc(r.entries, func(e entry) bool {
			if c.length() == 1 && t[context{c[1], e.word}] != nil {
				return false
			}
			p, q := e.probability, t.backedOff(c, e.word)
			return p*math.Log(p/q)-p+q < least
		})
		if len(r.entries) == 0 && c.length() == 2 {
			delete(t, c)
		}
	}
	for _, c := range contexts {
		if r := t[c]; r != nil {
			r.backoff = (1 - r.listed()) / t.unlisted(c)
		}
	}
}
