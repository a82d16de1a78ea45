package learn

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/inflect"
)

// These categories are put together from the others, and no piece has one.
const (
	// exception says the values that no other fragment of their key does, such as "dont_care".
	exception category = "exception"
	// lastResort says any value, in a sentence of its own.
	lastResort category = "sentence"
)

type fragmentName struct {
	key string
	category
}

// A table holds the wordings of one key in one category. A value with an empty counter is said elsewhere.
type table struct {
	byValue map[string]counter[string]
	// other has a slot for the value, and serves for all the rest.
	other counter[string]
}

// An inventory counts the fragments that say one fact each.
type inventory struct {
	*corpus
	// stop ends a sentence. Where the examples have none, a dot only parts two.
	stop   string
	counts map[fragmentName]map[string]counter[string]
	// meanings counts the values that each key's words were used for.
	meanings map[[2]string]counter[string]
	// lacksAll caches needsFrames, which is asked once all the pieces are in.
	lacksAll map[string]bool
}

func (v *inventory) add(s *sample, p piece) {
	if p.category == frame && len(p.keys) == 2 && len(p.tokens) > 2 && p.tokens[0].isCopy && english.FormsOfBe[p.tokens[1].text] {
		// What a frame says of its subject is a predicate too.
		rest := withoutModifiers(slices.Clone(p.tokens[1:]))
		p = piece{category: predicate, tokens: rest, keys: keysOf(rest)}
	}
	if len(p.keys) != 1 || !p.isClean() || p.category == frame || p.category == subject || !hasEachCopyOnce(p) {
		return
	}
	words, name := textsOf(p.tokens), fragmentName{p.keys[0], p.category}
	if p.category == predicate {
		words[0] = agreeing(words[0], english.ThirdSingular)
	}
	if v.counts[name] == nil {
		v.counts[name] = map[string]counter[string]{}
	}
	value := s.facts[name.key]
	counterAt(v.counts[name], value)[normalArticles(strings.Join(words, " "))]++
	counterAt(v.meanings, [2]string{name.key, strings.ToLower(filled(words, s.facts))})[value]++
}

func hasEachCopyOnce(p piece) bool {
	seen := map[string]bool{}
	return !slices.ContainsFunc(p.tokens, func(t token) bool {
		repeats := t.isCopy && seen[t.key]
		seen[t.key] = seen[t.key] || t.isCopy
		return repeats
	})
}

var pluralVerbs = map[string]string{"is": "are", "was": "were", "has": "have", "does": "do", "isn't": "aren't", "doesn't": "don't", "hasn't": "haven't"}

// agreeing gives a finite verb in another number.
func agreeing(verb string, agreement english.Agreement) string {
	for one, several := range pluralVerbs {
		if (verb == one || verb == several) && agreement == english.Plural {
			return several
		} else if verb == one || verb == several {
			return one
		}
	}
	switch isSingular := english.IsPlural(verb); {
	case english.ClosedClasses[verb] == english.Auxiliary, isSingular == (agreement != english.Plural):
		return verb
	case !isSingular:
		return inflect.Present(verb)
	}
	for _, base := range []string{verb[:len(verb)-1], strings.TrimSuffix(verb, "es"), strings.TrimSuffix(verb, "ies") + "y"} {
		if inflect.Present(base) == verb && english.IsWord(base) {
			return base
		}
	}
	return verb[:len(verb)-1]
}

func hasSlot(wording, path string) bool { return strings.Contains(wording+" ", ":"+path+" ") }

// likeliest keeps the few wordings that are common. Rare ones are often slips, or wrongly cut.
func likeliest(counts counter[string], least float64) counter[string] {
	const most, leastShare = 3, 0.2
	kept, ranked := counter[string]{}, counts.ranked()
	for _, wording := range ranked[:min(len(ranked), most)] {
		if counts[wording] >= max(least, leastShare*counts[ranked[0]]) {
			kept[wording] = counts[wording]
		}
	}
	return kept
}

// ofValue gives the wordings that were seen with a value, and that could not be taken for another.
func (v *inventory) ofValue(name fragmentName, value string) counter[string] {
	const leastPrecision = 0.8
	counts := maps.Clone(v.counts[name][value])
	maps.DeleteFunc(counts, func(wording string, _ float64) bool {
		meanings := v.meanings[[2]string{name.key, strings.ToLower(filled(strings.Fields(wording), map[string]string{name.key: value}))}]
		return !hasSlot(wording, name.key) && meanings[value] < leastPrecision*meanings.total()
	})
	if v.keys[name.key].isExceptional(value) {
		return likeliest(counts, counts[counts.best()])
	}
	return likeliest(counts, min(v.leastCount(), v.keys[name.key].values[value]/4))
}

// general gives the wordings with a slot. If the key has few values, they are those that were seen with the most.
func (v *inventory) general(name fragmentName) counter[string] {
	counts, values := counter[string]{}, counter[string]{}
	for _, wordings := range v.counts[name] {
		for wording, count := range wordings {
			if hasSlot(wording, name.key) {
				counts[wording] += count
				values[wording] += min(count/v.leastCount(), 1)
			}
		}
	}
	all := maps.Clone(counts)
	if most := values[values.best()]; v.keys[name.key].isClosed() {
		maps.DeleteFunc(counts, func(wording string, _ float64) bool { return values[wording] < most-0.5 })
	}
	kept := likeliest(counts, v.leastCount())
	// A new value may end in the word that follows the slot, as "fast food" does. The models can then take this one.
	for _, word := range nameWords(name.key) {
		if shorter, found := strings.CutSuffix(kept.best(), " "+word); found && strings.HasSuffix(shorter, slot(name.key, "")) &&
			(all[shorter] > 0 || !slices.ContainsFunc(strings.Fields(shorter), isArticle)) {
			kept[shorter] = max(kept[shorter], kept.total()/100)
		}
	}
	return kept
}

// otherLabel matches every value in a `case`, so a value of that name can have a branch only where no other needs it.
const otherLabel = "other"

// isExceptional marks a value that the ordinary fragments of its key leave alone.
func (k *key) isExceptional(value string) bool {
	const leastShare = 0.06
	return k.isCopied && !k.copies(value) || !k.isCopied && value != otherLabel && k.values[value] < leastShare*float64(k.count)/float64(len(k.values))
}

// ownValues are those that may have wordings of their own.
func (k *key) ownValues() []string {
	return slices.DeleteFunc(k.values.ranked(), func(value string) bool {
		return k.copies(value) && (!k.isClosed() || k.values[value] < 10 || value == otherLabel)
	})
}

// wordings gives those of a value, or with "" the general ones. A category that lacks them may borrow from another.
func (v *inventory) wordings(name fragmentName, value string) counter[string] {
	own := func(c category) counter[string] {
		if value == "" {
			return v.general(fragmentName{name.key, c})
		}
		return v.ofValue(fragmentName{name.key, c}, value)
	}
	switch name.category {
	case predicate:
		if found := own(predicate); len(found) > 0 {
			return found
		} else if found = reworded(own(phrase), asPredicate); len(found) > 0 {
			return found
		}
		return reworded(own(modifier), func(wording string) string { return "is " + wording })
	case predicates:
		return reworded(v.wordings(fragmentName{name.key, predicate}, value), func(wording string) string {
			verb, rest, _ := strings.Cut(wording, " ")
			return strings.TrimSpace(agreeing(verb, english.Plural) + " " + rest)
		})
	case lastResort:
		found := reworded(v.wordings(fragmentName{name.key, predicate}, value), func(wording string) string { return "it " + wording })
		if maps.Copy(found, own(clause)); len(found) > 0 {
			return counter[string]{found.best(): 1}
		}
	}
	return own(name.category)
}

func reworded(counts counter[string], change func(string) string) counter[string] {
	changed := counter[string]{}
	for wording, count := range counts {
		if other := change(wording); other != "" {
			changed[other] += count
		}
	}
	return changed
}

// asPredicate gives "" for a phrase that cannot follow "is".
func asPredicate(wording string) string {
	switch first, rest, _ := strings.Cut(wording, " "); {
	case first == "with":
		return "has " + rest
	case english.ClosedClasses[first] == english.Preposition && first != "for" && first != "of", english.IsPast(first):
		return "is " + wording
	}
	return ""
}

// plainly is for a fact that no example said by itself. With no value it has a slot.
func plainly(path, value string) counter[string] {
	said := cmp.Or(strings.Join(lowerWords(strings.ReplaceAll(value, "_", " ")), " "), slot(path, ""))
	return counter[string]{"the " + strings.Join(nameWords(path), " ") + " is " + said: 1}
}

// isUsual reports whether a key is said in a category, or in one that can stand in, often enough beside the others.
func (v *inventory) isUsual(name fragmentName) bool {
	const leastShare = 0.07
	counts := counter[category]{}
	for _, c := range []category{modifier, phrase, predicate, clause} {
		for _, wordings := range v.counts[fragmentName{name.key, c}] {
			counts[c] += wordings.total()
		}
	}
	own := counts[name.category]
	if name.category == predicate || name.category == predicates {
		own = counts[predicate] + counts[phrase] + counts[modifier]
	}
	return own >= leastShare*counts.total()
}

// table gives nil if some ordinary value has no wording in the category. The last resort always has one.
func (v *inventory) table(name fragmentName) *table {
	k, t := v.keys[name.key], &table{byValue: map[string]counter[string]{}}
	if name.category == exception {
		return v.exceptions(k)
	}
	if name.category != lastResort && !v.isUsual(name) {
		return nil
	}
	if k.isCopied {
		if t.other = v.wordings(name, ""); len(t.other) == 0 && name.category != lastResort {
			return nil
		} else if len(t.other) == 0 {
			t.other = plainly(k.path, "")
		}
	}
	for _, value := range k.ownValues() {
		switch own := v.wordings(name, value); {
		case k.isExceptional(value), k.silent[value] && !v.needsFrames(k):
			t.byValue[value] = counter[string]{}
		case len(own) > 0 && own.best() != t.other.best():
			t.byValue[value] = own
		case len(own) > 0, k.copies(value) && name.category != modifier:
		case name.category != lastResort:
			return nil
		default:
			t.byValue[value] = plainly(k.path, value)
		}
	}
	return t
}

// exceptionCategory is that of a phrase if one can say each of a key's exceptional values, and follow any text.
func (v *inventory) exceptionCategory(k *key) category {
	lacksPhrase := func(value string) bool {
		return k.isExceptional(value) && len(v.ofValue(fragmentName{k.path, phrase}, value)) == 0
	}
	if v.stop != "" || slices.ContainsFunc(k.ownValues(), lacksPhrase) {
		return lastResort
	}
	return phrase
}

// exceptions gives nil for a key that has none.
func (v *inventory) exceptions(k *key) *table {
	t := &table{byValue: map[string]counter[string]{}, other: counter[string]{}}
	for _, value := range slices.DeleteFunc(k.ownValues(), func(value string) bool { return !k.isExceptional(value) }) {
		if t.byValue[value] = v.wordings(fragmentName{k.path, v.exceptionCategory(k)}, value); len(t.byValue[value]) == 0 {
			t.byValue[value] = plainly(k.path, value)
		}
	}
	if len(t.byValue) == 0 {
		return nil
	}
	return t
}
