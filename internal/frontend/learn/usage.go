package learn

import (
	"strings"

	"github.com/widl-lang/widl/internal/text/english"
)

// A usage counts how the samples of one plan, or of a whole kind, go on after their frame.
type usage struct {
	samples float64
	frames  counter[string]
	// withModifiers counts, for each frame, its wordings that have the modifiers' slot.
	withModifiers map[string]counter[string]
	// wordings has those of each key.
	wordings        map[string]counter[string]
	stops, keys     counter[string]
	links           [sites]counter[string]
	plurals, starts [sites]float64
	facts, places   [sites]counter[string]
}

func newUsage() *usage {
	u := &usage{frames: counter[string]{}, withModifiers: map[string]counter[string]{}, wordings: map[string]counter[string]{}, stops: counter[string]{}, keys: counter[string]{}}
	for at := range sites {
		u.links[at], u.facts[at], u.places[at] = counter[string]{}, counter[string]{}, counter[string]{}
	}
	return u
}

func (u *usage) add(s cutSample) {
	u.samples++
	u.stops[s.stop]++
	for path := range s.facts {
		u.keys[path]++
	}
	wording := s.pieces[0].wording()
	plain := strings.Replace(wording, modifierSlot+" ", "", 1)
	if u.frames[normalArticles(plain)]++; plain != wording {
		counterAt(u.withModifiers, normalArticles(plain))[normalArticles(wording)]++
	}
	last := beforeNoun
	for i, p := range s.pieces[1:] {
		at := siteOf(p, last)
		if at == sites || len(p.keys) != 1 {
			continue
		}
		if at != last && (p.category == predicate || p.category == clause) && (p.link != "," && p.link != "" || at == linked && s.pieces[0].category == subject) {
			u.links[at][p.link]++
			if u.starts[at]++; p.category == predicate && agreeing(p.tokens[0].text, english.ThirdSingular) != p.tokens[0].text {
				u.plurals[at]++
			}
		}
		u.facts[at][p.keys[0]]++
		counterAt(u.wordings, p.keys[0])[normalArticles(p.wording())]++
		u.places[at][p.keys[0]] += float64(i+1) / float64(len(s.pieces))
		last = max(last, at)
	}
}

// normalArticles spells "an" as "a" before a slot, where the library chooses it by sound.
func normalArticles(wording string) string {
	return strings.TrimPrefix(strings.ReplaceAll(" "+wording, " an \x00", " a \x00"), " ")
}

// siteOf gives sites for a piece that has none.
func siteOf(p piece, last site) site {
	switch {
	case p.category == modifier:
		return beforeNoun
	case p.category == phrase && last <= afterFrame:
		return afterFrame
	case p.category == phrase && last <= afterLinked:
		return afterLinked
	case p.category == predicate && p.sentence == 0:
		return linked
	case p.category == clause && p.sentence == 0:
		return linkedClauses
	case p.category == predicate, p.category == phrase && last == laterPredicate:
		return laterPredicate
	case p.category == clause:
		return laterClause
	}
	return sites
}
