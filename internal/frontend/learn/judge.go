package learn

import (
	"math"
	"slices"
	"strings"
)

// Nearest gives a baseline: the text of the example that shares most facts, with the values replaced.
func (l *Learner) Nearest() func(*Example) string {
	signatures := make([][]string, len(l.samples))
	for i, s := range l.samples {
		signatures[i] = slices.Concat(l.signature(s.facts), sortedKeys(s.facts))
	}
	return func(e *Example) string {
		wanted, best, least := slices.Concat(l.signature(e.facts), sortedKeys(e.facts)), 0, math.MaxInt
		for i, signature := range signatures {
			distance := len(signature) + len(wanted)
			for _, part := range wanted {
				if slices.Contains(signature, part) {
					distance -= 2
				}
			}
			if distance < least {
				best, least = i, distance
			}
		}
		return filled(textsOf(l.samples[best].tokens), e.facts)
	}
}

// Voted gives the text of [Voting] for any facts, where its library has only the combinations that the examples have.
func (l *Learner) Voted() func(*Example) string {
	v := l.countVotes()
	return func(e *Example) string { return filled(v.vote(e.facts), e.facts) }
}

// A Verdict lists the keys that a text gets wrong, and counts those that it was given.
type Verdict struct {
	Missed, Added []string
	Given         int
}

// Judge checks a text by the values that it copies and the cues that it has. A fact that is copied twice counts as added.
func (l *Learner) Judge(e *Example, text string) (v Verdict) {
	s := newSample(e, text, nil)
	l.findCopies(s)
	l.align(s)
	implied := l.impliedKeys(s.kind)
	for _, path := range sortedKeys(e.facts) {
		if k := l.keys[path]; path == l.selector || slices.Contains(implied, path) || k != nil && k.silent[e.facts[path]] && !slices.Contains(keysOf(s.tokens), path) {
			continue
		}
		copies := len(slices.DeleteFunc(slices.Clone(s.tokens), func(t token) bool { return !t.isCopy || t.key != path }))
		if v.Given++; copies > 1 {
			v.Added = append(v.Added, path)
		} else if copies == 0 && !l.saysByCues(s, path) {
			v.Missed = append(v.Missed, path)
		}
	}
	for _, t := range s.tokens {
		if t.isForeign && !slices.Contains(v.Added, l.cues[t.text][0].key) && !slices.Contains(v.Missed, l.cues[t.text][0].key) {
			v.Added = append(v.Added, l.cues[t.text][0].key)
		}
	}
	return v
}

// saysByCues wants a copied value's own words. For any other it wants words of its key, and that those point to no other value.
func (l *Learner) saysByCues(s *sample, path string) bool {
	value, k := s.facts[path], l.keys[path]
	switch {
	case k == nil:
		return false
	case k.copies(value) && strings.Contains(" "+strings.Join(s.words, " ")+" ", " "+strings.Join(lowerWords(value), " ")+" "):
		return true
	case !slices.Contains(keysOf(s.tokens), path), k.copies(value) && !k.isClosed():
		return false
	}
	if l.classifiers[path] == nil {
		l.classifiers[path] = l.trainClassifier(k)
	}
	return l.classifiers[path].guess(s.wordsAround(path)) == classOf(k, value)
}

// A classifier is naive Bayes. It counts, for each value of a key, the words and pairs that say it, and under "" its samples.
type classifier map[string]counter[string]

// classOf takes all the copied values of an open key for one.
func classOf(k *key, value string) string {
	if k.copies(value) && !k.isClosed() {
		return ""
	}
	return value
}

// wordsAround gives the words, and pairs of them, within two of one that says a key. A copy of that key stands as its value.
func (s *sample) wordsAround(path string) (features []string) {
	words := textsOf(s.tokens)
	for i, t := range s.tokens {
		if t.isCopy && t.key == path {
			words[i] = strings.ToLower(s.facts[path])
		}
	}
	for i := range words {
		if slices.ContainsFunc(s.tokens[max(i-1, 0):min(i+3, len(words))], func(t token) bool { return t.key == path }) {
			features = append(features, words[i], strings.Join(words[max(i-1, 0):i+1], " "))
		}
	}
	return features
}

func (c classifier) guess(features []string) string {
	scores := counter[string]{}
	for class, counts := range c {
		scores[class] = math.Log(counts[""])
		for _, feature := range features {
			scores[class] += math.Log(counts[feature]/counts[""] + 0.002)
		}
	}
	return scores.best()
}

func (l *Learner) trainClassifier(k *key) classifier {
	c := classifier{}
	for _, s := range l.samples {
		if features := s.wordsAround(k.path); features != nil {
			for _, feature := range append(features, "") {
				counterAt(c, classOf(k, s.facts[k.path]))[feature]++
			}
		}
	}
	return c
}
