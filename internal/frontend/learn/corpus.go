package learn

import (
	"slices"
	"strings"
	"unicode"

	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/parser"
)

// A token is a word, or a whole value that was copied into a text.
type token struct {
	// text is in lower case. That of a copy is its [slot].
	text string
	// key is that of the fact which it says, if any.
	key    string
	isCopy bool
	// isForeign marks a word that says a fact which its example lacks.
	isForeign bool
	// isStray marks a word that holds only for its own example, though no one key can be shown to give it.
	isStray bool
}

func (t token) isClean() bool { return !t.isForeign && !t.isStray }

// A sample is one text of an example.
type sample struct {
	*Example
	// kind is the value of the corpus's selector.
	kind   string
	words  []string
	marked []string
	tokens []token
}

// A key is what the examples show of one path.
type key struct {
	path    string
	example any
	// count is that of the samples that have it, and of each value; copied counts those whose text has the value too.
	count          int
	values, copied counter[string]
	// isCopied says that its values mostly stand in the text, so that a new one can too.
	isCopied bool
	// codes are the values that are an exception to that.
	codes map[string]bool
	// silent are the values that the texts say by having no words for the key.
	silent map[string]bool
}

// A corpus is the examples, with the words that say each fact.
type corpus struct {
	samples []*sample
	keys    map[string]*key
	// selector is the key, if any, whose value decides what kind of sentence is wanted, such as a speech act. It is no fact.
	selector string
	kinds    map[string][]*sample
	// keysOfKind has the commonest first, and unsaid those that no text says, which are in no other table.
	keysOfKind map[string][]string
	unsaid     []string
	cues       map[string][]cue
	// spellings counts the ways in which each word is written inside a sentence.
	spellings map[string]counter[string]
	// strays counts the names, numbers and pronouns that no value accounts for.
	strays counter[string]
}

func lowerWords(text string) []string {
	return prose.Words(strings.ToLower(parser.Normalize(strings.Map(blankControl, text))))
}

func blankControl(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

func newCorpus(examples []*Example) *corpus {
	c := &corpus{keys: map[string]*key{}, kinds: map[string][]*sample{}, spellings: map[string]counter[string]{}}
	for _, e := range examples {
		for i := range e.Texts {
			s := newSample(e, e.Texts[i], e.marks[i])
			c.samples = append(c.samples, s)
			c.countValues(s)
			written := prose.Words(parser.Normalize(e.Texts[i]))
			for at := 1; at < len(written); at++ {
				if !isStop(written[at-1]) {
					counterAt(c.spellings, strings.ToLower(written[at]))[written[at]]++
				}
				if parts := affixed.FindStringSubmatch(written[at]); parts != nil {
					counterAt(c.spellings, affixMark+strings.ToLower(parts[3]))[parts[3]]++
				}
			}
		}
	}
	for _, k := range c.keys {
		copied := slices.DeleteFunc(k.values.ranked(), func(value string) bool { return !k.wasCopied(value) })
		_, isFlag := k.example.(bool)
		k.isCopied = isList(k) || !isFlag && 10*len(copied) >= 7*len(k.values)
	}
	c.findCodes()
	c.selector = c.findSelector()
	for _, s := range c.samples {
		c.findCopies(s)
		c.kinds[s.kind] = append(c.kinds[s.kind], s)
	}
	c.findCues()
	c.listKeys()
	said, implied := counter[string]{}, map[string][]string{}
	for kind := range c.kinds {
		implied[kind] = c.impliedKeys(kind)
	}
	for _, s := range c.samples {
		c.align(s)
		for _, path := range slices.Concat(keysOf(s.tokens), implied[s.kind]) {
			said[path]++
		}
	}
	for _, path := range c.factKeys(c.samples) {
		if said[path] <= float64(c.keys[path].count)/10 {
			c.unsaid = append(c.unsaid, path)
			delete(c.keys, path)
		}
	}
	c.listKeys()
	for _, s := range c.samples {
		for i, t := range s.tokens {
			if t.key != "" && !slices.Contains(c.keysOfKind[s.kind], t.key) {
				s.tokens[i] = token{text: lowerWords(filled([]string{t.text}, s.facts))[0], isForeign: t.key != c.selector}
			}
		}
	}
	c.findStrays()
	c.findSilentValues()
	return c
}

func (c *corpus) listKeys() {
	c.keysOfKind = map[string][]string{}
	for kind, samples := range c.kinds {
		counts := c.countKeys(samples)
		c.keysOfKind[kind] = slices.DeleteFunc(counts.ranked(), func(path string) bool { return len(c.kinds) > 1 && counts[path] < float64(len(samples))/200 })
	}
}

func newSample(e *Example, text string, marks []prose.Span) *sample {
	s, start := &sample{Example: e}, 0
	add := func(end int, key string) {
		if key, _, _ = strings.Cut(key, "["); e.facts[key] == "" {
			key = ""
		}
		for _, word := range lowerWords(text[start:end]) {
			s.words, s.marked = append(s.words, word), append(s.marked, key)
		}
		start = end
	}
	for _, m := range marks {
		add(m.Start, "")
		add(m.End, m.Name)
	}
	add(len(text), "")
	return s
}

func valueAt(record map[string]any, path string) any {
	name, rest, isNested := strings.Cut(path, ".")
	for own, value := range record {
		if inner, isRecord := value.(map[string]any); parser.Normalize(own) == name && isNested && isRecord {
			return valueAt(inner, rest)
		} else if parser.Normalize(own) == name {
			return value
		}
	}
	return nil
}

func (c *corpus) countValues(s *sample) {
	for path, value := range s.facts {
		k, given := c.keys[path], valueAt(s.Values, path)
		if k == nil {
			k = &key{path: path, example: given, values: counter[string]{}, copied: counter[string]{}}
			c.keys[path] = k
		}
		k.count++
		k.values[value]++
		wanted := lowerWords(value)
		for at := range s.words {
			if length, _ := matchAt(s.words[at:], wanted); length > 0 {
				k.copied[value]++
				break
			}
		}
	}
}

func (k *key) wasCopied(value string) bool { return k.copied[value] > k.values[value]/5 }

// copies reports whether a value may stand in a text as it is. Some, such as "dont_care", may not, though the others do.
func (k *key) copies(value string) bool {
	return k.isCopied && (isList(k) || !k.codes[value])
}

// findCodes finds the values that are never meant to be copied. One that is rare in a key is judged by all the keys that have it.
func (c *corpus) findCodes() {
	const leastEvidence = 4
	all := &key{values: counter[string]{}, copied: counter[string]{}}
	for _, k := range c.keys {
		for value, count := range k.values {
			all.values[value] += count
			all.copied[value] += k.copied[value]
		}
	}
	for _, k := range c.keys {
		k.codes = map[string]bool{}
		for value, count := range k.values {
			k.codes[value] = value != otherLabel && !k.wasCopied(value) && (count >= leastEvidence || all.values[value] >= leastEvidence && !all.wasCopied(value))
		}
	}
}

// isClosed reports whether a key has few values, so that each can have its own wording.
func (k *key) isClosed() bool {
	return !k.isCopied || !isList(k) && len(k.values) <= 8 && k.count >= 10*len(k.values)
}

// findSelector looks for a key that every example has and none copies, and whose value tells most about which other keys are there.
func (c *corpus) findSelector() (selector string) {
	const mostKinds, leastGain = 50, 0.1
	best := leastGain
	for _, path := range sortedKeys(c.keys) {
		k := c.keys[path]
		if k.count < len(c.samples) || k.isCopied || len(k.values) > mostKinds || k.count < 3*len(k.values) {
			continue
		}
		for _, other := range c.keys {
			with := counter[string]{}
			for _, s := range c.samples {
				if s.facts[other.path] != "" {
					with[s.facts[path]]++
				}
			}
			// This is the variance of the other key's presence that the value explains.
			mean, gain := float64(other.count)/float64(k.count), 0.0
			for _, value := range k.values.ranked() {
				gap := with[value]/k.values[value] - mean
				gain += gap * gap * k.values[value] / float64(k.count)
			}
			if gain > best {
				selector, best = path, gain
			}
		}
	}
	return selector
}

// factKeys gives the keys of some samples but the selector, the commonest first.
func (c *corpus) factKeys(samples []*sample) []string { return c.countKeys(samples).ranked() }

func (c *corpus) countKeys(samples []*sample) counter[string] {
	counts := counter[string]{}
	for _, s := range samples {
		for path := range s.facts {
			if c.keys[path] != nil && path != c.selector {
				counts[path]++
			}
		}
	}
	return counts
}

// leastCount is how often a wording must be seen before it is trusted.
func (c *corpus) leastCount() float64 {
	switch n := len(c.samples); {
	case n < 100:
		return 1
	case n < 2000:
		return 2
	}
	return 3
}

// signature is equal for examples that differ only in values that are copied from an open set.
func (c *corpus) signature(facts map[string]string) (parts []string) {
	for _, path := range sortedKeys(facts) {
		if k, value := c.keys[path], facts[path]; k != nil && (k.isClosed() || !k.copies(value)) {
			path += "=" + value
		}
		parts = append(parts, path)
	}
	return parts
}
