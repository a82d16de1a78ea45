// Package learn makes a library of templates from examples of values and texts, after DeVault, Traum and Artstein (2008). Start with
// [ReadExamples] and [Learn].
//
//  1. Find the values that the texts copy (copies.go), the other words that say each fact (align.go), and those that no value
//     gives (strays.go).
//  2. Parse each sentence, and cut it into a frame and pieces that say one fact each (cut.go).
//  3. Keep the common pieces as fragments (fragments.go), and learn where each goes after each frame (plan.go, refine.go).
//  4. Write them as templates (write.go, write_plan.go), and fit the models and their weights (library.go).
//
// voting.go has the method of Bhagat and Hovy (2005), and judge.go the checks of an experiment.
package learn

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/text/display"
)

// A Method is a way to learn.
type Method string

// The methods.
const (
	Fragments Method = "fragments"
	Voting    Method = "voting"
)

// Options control [Learner.Learn].
type Options struct {
	Method Method
	Jobs   int
	// Stage is called as each stage starts, and gives what to call after each of its steps.
	Stage func(name string, steps int) (step func())
}

// A Learner has examples whose words are aligned with their facts.
type Learner struct {
	*corpus
	// Notes tell what the examples did not teach.
	Notes       []string
	classifiers map[string]classifier
}

// NewLearner takes at least one example.
func NewLearner(examples []*Example) *Learner {
	l := &Learner{corpus: newCorpus(examples), classifiers: map[string]classifier{}}
	for _, path := range l.unsaid {
		l.note("no text seems to say %s, so the library leaves it out; mark its words, as in [these words](%[1]s)", path)
	}
	// A few are only the slips of noisy examples.
	if l.strays.total() >= float64(len(l.samples))/5 {
		ranked := l.strays.ranked()
		l.note("no value gives words such as %s, so the wordings that have them are left out; give each as a value, spelled as in the text",
			display.Printable(strings.Join(ranked[:min(len(ranked), 3)], ", ")))
	}
	return l
}

func (l *Learner) note(format string, args ...any) {
	l.Notes = append(l.Notes, fmt.Sprintf(format, args...))
}

var errNothingSaid = errors.New("no text says any of its values, so there is nothing to learn")

// Learn gives a library whose weights are tuned.
func (l *Learner) Learn(ctx context.Context, options Options) (*Library, error) {
	if len(l.keys) == 0 {
		return nil, errNothingSaid
	}
	w := &writer{
		inventory: &inventory{l.corpus, l.usualStop(), map[fragmentName]map[string]counter[string]{}, map[[2]string]counter[string]{}, map[string]bool{}},
		names:     map[any]string{}, declarations: map[string]string{},
	}
	byKind := map[string][]cutSample{}
	standIns, isGeneric := l.standIns(), l.genericWords()
	step := options.Stage("parsing", len(l.samples))
	err := parallel.Map(ctx, options.Jobs, slices.Values(l.samples), func(_ context.Context, s *sample) (cutSample, error) {
		pieces, stop := l.cut(s, standIns, isGeneric)
		return cutSample{s, pieces, stop}, nil
	}, func(s cutSample) error {
		for _, p := range s.pieces {
			w.add(s.sample, p)
		}
		if step(); s.pieces != nil {
			byKind[s.kind] = append(byKind[s.kind], s)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	inFrames := map[string]bool{}
	body := func(kind string) string {
		plans := w.inventory.plans(kind, byKind[kind])
		if plans == nil {
			l.note("the examples teach no whole sentence%s, so each fact gets one of its own", display.Printable(textFor(l.selector, kind)))
		}
		for _, p := range plans {
			for path, value := range p.says {
				inFrames[path+"\n"+value] = true
			}
		}
		return w.plans(plans)
	}
	if options.Method == Voting {
		votes := l.countVotes()
		body = func(kind string) string { return w.voted(votes, l.kinds[kind], l.keysOfKind[kind]) }
	}
	source, err := w.source(body)
	if err != nil {
		return nil, fmt.Errorf("the library could not be written: %w", err)
	}
	l.noteGaps(w.inventory, inFrames)
	return l.finish(ctx, source, options)
}

func textFor(selector, kind string) string {
	if selector == "" {
		return ""
	}
	return " for " + selector + " as " + display.Quote(kind)
}

func (c *corpus) usualStop() string {
	ended := slices.DeleteFunc(slices.Clone(c.samples), func(s *sample) bool { return len(s.words) == 0 || !isStop(s.words[len(s.words)-1]) })
	if 2*len(ended) > len(c.samples) {
		return "."
	}
	return ""
}

// standIns gives the word that the parser sees for each key's values: a name for one that starts the texts, and else a usual last word.
func (c *corpus) standIns() map[string]string {
	starts, standIns := counter[string]{}, map[string]string{}
	for _, s := range c.samples {
		if len(s.tokens) > 0 && s.tokens[0].isCopy {
			starts[s.tokens[0].key]++
		}
	}
	for path, k := range c.keys {
		words := lowerWords(k.copied.best())
		if standIns[path] = "Smith"; words != nil && starts[path] < float64(k.count)/4 && (k.isClosed() || isNumeral(words[len(words)-1])) {
			standIns[path] = words[len(words)-1]
		}
	}
	return standIns
}

func isNumeral(word string) bool { return strings.ContainsAny(word, "0123456789") }

// genericWords tells the common words that say no fact.
func (c *corpus) genericWords() func(string) bool {
	counts := counter[string]{}
	for _, s := range c.samples {
		for _, t := range s.tokens {
			if t.key == "" && t.isClean() {
				counts[t.text]++
			} else {
				counts[t.text]--
			}
		}
	}
	return func(word string) bool { return counts[word] >= max(1, float64(len(c.samples))/200) }
}

func (l *Learner) noteGaps(v *inventory, said map[string]bool) {
	for _, path := range l.factKeys(l.samples) {
		k := l.keys[path]
		if _, isFlag := k.example.(bool); isFlag && !l.isRequired(path) && k.values["false"] > 0 {
			l.note("%s is a flag that may be absent, and a template cannot tell that from false, which is left unsaid; give it as a text, such as \"no\"", path)
		} else if !k.isCopied && !isFlag {
			l.note("the texts do not copy %s, so only the %s that they have can be said", path, display.Plural(len(k.values), "value"))
		}
		var plain []string
		for _, value := range k.ownValues() {
			if k.silent[value] && !v.needsFrames(k) {
				l.note("the texts have no words for %s as %s, so neither has the library", path, display.Quote(value))
			} else if !k.copies(value) && v.lacksFragments(path, value) && (k.isExceptional(value) || !said[path+"\n"+value]) {
				plain = append(plain, display.Quote(value))
			}
		}
		if k.isCopied && v.lacksFragments(path, "") && !said[path+"\n"] {
			l.note("the examples teach no wording for %s, so it is said by its name", path)
		} else if plain != nil {
			l.note("the examples teach no wording for %s as %s, so that is said by its name", path, strings.Join(plain, " or "))
		}
	}
}
