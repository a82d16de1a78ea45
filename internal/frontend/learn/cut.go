package learn

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/english"
)

// A category says where a fragment can stand. Each is also the end of a name in the library.
type category string

const (
	modifier   category = "modifier"  // before a noun: cheap
	phrase     category = "phrase"    // after a noun or a predicate: near the station
	predicate  category = "predicate" // after a subject: serves tea
	predicates category = "plural"    // after a plural one: serve tea
	clause     category = "clause"    // with its own subject: the price is low
	// A frame starts the text. A subject is a frame that needs a predicate.
	frame, subject category = "frame", "subject"
)

// modifierSlot marks the place of the modifiers in a frame.
const modifierSlot = "\x00:"

// withoutModifiers takes out their slot, in place.
func withoutModifiers(tokens []token) []token {
	return slices.DeleteFunc(tokens, func(t token) bool { return t.text == modifierSlot })
}

// A piece is a stretch of a sample between two cuts.
type piece struct {
	category
	// link is the joining words before it, which say no fact.
	link   string
	tokens []token
	keys   []string
	// sentence counts from the frame's.
	sentence int
}

func (p piece) wording() string { return strings.Join(textsOf(p.tokens), " ") }

func (p piece) isClean() bool {
	return p.category != "" && !slices.ContainsFunc(p.tokens, func(t token) bool { return !t.isClean() })
}

// A cutter cuts one sentence into pieces.
type cutter struct {
	tree
	// isGeneric reports whether a noun is common and says no fact, as "place" may be.
	isGeneric func(string) bool
	// isModifier marks the words that were taken out from before the noun at host.
	isModifier []bool
	host       int
}

func (c *cutter) isHost(at int) bool {
	return c.tree[at].Tag == "NOUN" && (c.tree[at].isCopy || c.isGeneric(c.tree[at].text))
}

// takeModifiers takes out the facts that stand right before the first noun that has any and is no part of them.
func (c *cutter) takeModifiers() (pieces []piece) {
	segments := c.segments(c.isModifier)
	for c.host = range c.tree {
		if !c.isHost(c.host) {
			continue
		}
		end := c.host
		for _, s := range slices.Backward(segments) {
			if s.last == end-2 && (c.tree[end-1].text == "," || c.tree[end-1].text == "and") && pieces != nil {
				end--
			}
			if s.last != end-1 || len(s.keys) > 1 || !c.modifies(s) {
				continue
			}
			pieces, end = slices.Insert(pieces, 0, piece{category: modifier, tokens: c.tokens(s.first, s.last+1), keys: s.keys}), s.first
			for i := end; i < c.host; i++ {
				c.isModifier[i] = true
			}
		}
		if pieces != nil {
			return pieces
		}
	}
	c.host = -1
	return nil
}

func (c *cutter) modifies(s segment) bool {
	isOutOfPlace := func(w word) bool {
		return w.isFinite || w.Tag == "ADP" || w.Tag == "DET" || w.BaseRelation() == "nummod" && w.Head == c.host
	}
	before := c.tree[max(s.first-1, 0)]
	return s.first > 0 && !slices.ContainsFunc(c.tree[s.first:s.last+1], isOutOfPlace) && c.dominates(c.host, s.first) &&
		before.Tag != "ADV" && before.Tag != "PART" && !strings.Contains(c.tree[s.last].text, "possessive:")
}

func (c *cutter) tokens(start, end int) (tokens []token) {
	for i := start; i < end; i++ {
		if i == c.host && c.isModifier[i-1] {
			tokens = append(tokens, token{text: modifierSlot})
		}
		if !c.isModifier[i] {
			tokens = append(tokens, c.tree[i].token)
		}
	}
	return tokens
}

var joiners = english.SetOf(", ; - and but that which who also")

// opening finds the joining words of a piece that would start somewhere, and what must then follow.
func (c *cutter) opening(start int, next segment) (body int, _ category) {
	for body = start; body < next.first && joiners[c.tree[body].text]; {
		body++
	}
	// A subject that says no fact, such as "it", is a joining word too.
	for at := body; at <= next.first; at++ {
		if w := c.tree[at]; w.isFinite && (at == body || c.isSubjectBefore(at, body)) {
			return at, predicate
		} else if w.isFinite || w.Tag == "ADP" || w.Tag == "SCONJ" {
			break
		}
	}
	first, isMarked := c.tree[body], slices.ContainsFunc(c.tree[start:body], func(w word) bool { return w.text != "," })
	switch hasVerb := slices.ContainsFunc(c.tree[body:next.last+1], func(w word) bool { return w.isFinite }); {
	case first.isCopy && start > 0:
	case first.Tag == "SCONJ" && !isMarked, !hasVerb && !isMarked && (first.Tag == "ADP" || first.Tag == "VERB" || c.tree[min(body+1, next.last)].text == "to"):
		return body, phrase
	case hasVerb && (start == 0 || body > start) && (first.Tag == "DET" || first.Tag == "PRON"):
		return body, clause
	}
	return body, ""
}

func (c *cutter) isSubjectBefore(verb, start int) bool {
	text := c.tree[start].text
	return (text == "it" || text == "they") && (verb == start+1 || verb == start+2 && c.tree[start+1].Tag == "ADV")
}

// cutBefore finds the leftmost constituent that holds a segment, starts at or after a place, and can be taken away.
func (c *cutter) cutBefore(next segment, earliest int, needsHost bool) (start int, found bool) {
	for head := range c.tree {
		first, last := c.extent(head)
		if first < earliest || first > next.first || last < next.last || found && first >= start || first == 0 || needsHost && !c.isHost(first-1) {
			continue
		}
		if _, category := c.opening(first, next); category != "" && !slices.Contains([]string{"obj", "xcomp", "nsubj"}, c.tree[head].BaseRelation()) {
			start, found = first, true
		}
	}
	return start, found
}

// pieces gives nothing for a sentence that does not start as a clause should. isFirst says that it starts with a frame.
func (c *cutter) pieces(isFirst bool) []piece {
	modifiers := c.takeModifiers()
	segments := c.segments(c.isModifier)
	verb := slices.IndexFunc(c.tree, func(w word) bool { return w.isFinite })
	current, start := piece{category: frame}, 0
	if !isFirst && segments != nil {
		start, current.category = c.opening(0, segments[0])
		if current.link = c.text(0, start); current.category != predicate && current.category != clause || start == 0 && current.category == predicate {
			return nil
		}
	}
	var pieces []piece
	for i, s := range segments {
		earliest := 0
		if i > 0 {
			earliest = segments[i-1].last + 1
		}
		cut, found := c.cutBefore(s, max(earliest, verb+1), current.keys == nil || c.isPredicateNoun(verb) && earliest <= verb)
		if isFirst && i == 1 && verb == 1 && earliest == 1 && !c.isPredicateNoun(verb) {
			cut, found, current.category = verb, true, subject
		}
		if found && (i > 0 || isFirst) {
			current.tokens = c.tokens(start, cut)
			pieces, current = append(pieces, current), piece{}
			start, current.category = c.opening(cut, s)
			current.link = c.text(cut, start)
		}
		current.keys = append(current.keys, s.keys...)
	}
	current.tokens = c.tokens(start, len(c.tree))
	pieces = append(pieces, current)
	// Modifiers count only in a frame. Elsewhere their piece is whole without them.
	for i := range pieces[1:] {
		pieces[i+1].tokens = withoutModifiers(pieces[i+1].tokens)
	}
	if !isFirst {
		pieces[0].tokens = withoutModifiers(pieces[0].tokens)
	} else if strings.Contains(pieces[0].wording()+" ", modifierSlot+" ") {
		return slices.Insert(pieces, 1, modifiers...)
	}
	return pieces
}

func (c *cutter) text(start, end int) string { return strings.Join(textsOf(c.tokens(start, end)), " ") }

// isPredicateNoun reports whether a verb starts "is a place", or the like.
func (c *cutter) isPredicateNoun(verb int) bool {
	if verb < 0 || verb+2 >= len(c.tree) {
		return false
	}
	return english.FormsOfBe[c.tree[verb].text] && isArticle(c.tree[verb+1].text)
}

// cut gives a sample's pieces, of which the first is its frame, and the mark that ends the frame's sentence. Sentences before the first
// fact belong to the frame.
func (c *corpus) cut(s *sample, standIns map[string]string, isGeneric func(string) bool) (pieces []piece, stop string) {
	var preamble []token
	for rest, number := s.tokens, 0; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(t token) bool { return isStop(t.text) })
		if end < 0 {
			end = len(rest)
		}
		sentence, mark := rest[:end], rest[end:min(end+1, len(rest))]
		rest = rest[end+len(mark):]
		saysFact := slices.ContainsFunc(sentence, func(t token) bool { return t.key != "" })
		if number == 0 && !saysFact && len(rest) > 0 {
			preamble = slices.Concat(preamble, sentence, mark)
			continue
		}
		var own []piece
		if t := parse(sentence, standIns); len(t) > 0 && saysFact {
			own = (&cutter{tree: t, isGeneric: isGeneric, isModifier: make([]bool, len(t))}).pieces(number == 0)
			if keys := keysOf(sentence); own == nil && len(keys) == 1 && t[0].Tag == "NOUN" && slices.ContainsFunc(t, func(w word) bool { return w.isFinite }) {
				own = []piece{{category: clause, tokens: sentence, keys: keys}}
			}
		}
		if number == 0 {
			if own == nil {
				own = []piece{{category: frame, tokens: sentence, keys: keysOf(sentence)}}
			}
			own[0].tokens, stop = slices.Concat(preamble, own[0].tokens), strings.Join(textsOf(mark), "")
		}
		for _, p := range own {
			p.sentence = number
			for len(p.tokens) > 1 && joiners[p.tokens[len(p.tokens)-1].text] && p.tokens[len(p.tokens)-1].key == "" {
				p.tokens = p.tokens[:len(p.tokens)-1]
			}
			pieces = append(pieces, p)
		}
		number++
	}
	return pieces, stop
}

func keysOf(tokens []token) (keys []string) {
	for _, t := range tokens {
		if t.key != "" && !slices.Contains(keys, t.key) {
			keys = append(keys, t.key)
		}
	}
	return keys
}

// uncut gives the same sample with all of its first sentence as the frame.
func (s cutSample) uncut() cutSample {
	end := slices.IndexFunc(s.tokens, func(t token) bool { return t.key != "" })
	for end >= 0 && end < len(s.tokens) && !isStop(s.tokens[end].text) {
		end++
	}
	whole := s.tokens[:max(end, 0)]
	later := slices.DeleteFunc(slices.Clone(s.pieces), func(p piece) bool { return p.sentence == 0 })
	s.pieces = append([]piece{{category: frame, tokens: whole, keys: keysOf(whole)}}, later...)
	return s
}
