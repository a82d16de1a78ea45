// Package spelling finds the name that a misspelled one was meant to be.
package spelling

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// A Speller guesses what misspelled names meant. One serves a whole file, and stops guessing when it
// has spent its budget, since a file may hold thousands of names and as many mistakes.
type Speller struct{ compared int }

const (
	budget         = 30_000 // names compared
	longestSpelled = 100    // bytes
)

// Spend counts one comparison, and reports whether the budget allowed it.
func (s *Speller) Spend() bool {
	s.compared++
	return s.compared <= budget
}

// Nearest gives the first candidate among those that take the fewest edits, or "" if none is near.
func (s *Speller) Nearest(name string, candidates iter.Seq[string]) string {
	if s.compared >= budget || len(name) > longestSpelled {
		return ""
	}
	best, edits := "", min(utf8.RuneCountInString(name)/3, 2)
	for candidate := range candidates {
		s.compared++
		if candidate != "" && strings.EqualFold(name, candidate) {
			return candidate
		}
		for candidate != "" && edits > 0 && withinEdits(name, candidate, edits) {
			best, edits = candidate, edits-1
		}
	}
	return best
}

// withinEdits reports whether so many insertions, deletions, changes or swaps of letters turn a into b.
func withinEdits(a, b string, edits int) bool {
	if edits == 0 {
		return a == b
	}
	for a != "" && b != "" {
		firstA, restA := cutLetter(a)
		firstB, restB := cutLetter(b)
		if firstA == firstB {
			a, b = restA, restB
			continue
		}
		if withinEdits(restA, restB, edits-1) || withinEdits(restA, b, edits-1) || withinEdits(a, restB, edits-1) {
			return true
		}
		restA, swappedA := strings.CutPrefix(restA, firstB)
		restB, swappedB := strings.CutPrefix(restB, firstA)
		return swappedA && swappedB && withinEdits(restA, restB, edits-1)
	}
	return len(a)+len(b) <= edits*utf8.UTFMax && utf8.RuneCountInString(a+b) <= edits
}

func cutLetter(text string) (letter, rest string) {
	_, size := utf8.DecodeRuneInString(text)
	return text[:size], text[size:]
}
