package analysis

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// A speller guesses what misspelled names meant. One serves a whole file, and stops guessing when it
// has spent its budget, since a file may hold thousands of names and as many mistakes.
type speller struct{ compared int }

const (
	spellingBudget = 30_000 // names compared
	longestSpelled = 100    // bytes
)

// nearest gives the first candidate among those that take the fewest edits, or "" if none is near.
func (s *speller) nearest(name string, candidates iter.Seq[string]) string {
	if s.compared >= spellingBudget || len(name) > longestSpelled {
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

// imported gives the full spelling of a name that one of the file's imports declares, or "".
func (s *speller) imported(f *File, u use) string {
	if s.compared >= spellingBudget || isPrivate(u.Name.Text) {
		return ""
	}
	for namespace := range f.namespaceNames {
		s.compared++
		if l := f.namespaces[namespace]; l != nil && l.file != nil {
			if d := l.file.names[u.Name.Text]; d != nil && d.IsExpression() != u.inSubscript {
				return namespace + "." + u.Name.Text
			}
		}
	}
	return ""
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

// namesFor yields the names that a use could have meant, and "" for each other declaration, so that
// the budget covers it too.
func (f *File) namesFor(u use) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, d := range f.Definitions {
			name := ""
			if d.Name != nil && d.IsExpression() != u.inSubscript && (u.Namespace == nil || !isPrivate(d.Name.Text)) {
				name = d.Name.Text
			}
			if !yield(name) {
				return
			}
		}
	}
}

func (f *File) namespaceNames(yield func(string) bool) {
	for i := range f.links {
		_, name := f.importAt(&f.links[i])
		if f.namespaces[name.Text] == nil {
			name.Text = ""
		}
		if !yield(name.Text) {
			return
		}
	}
}
