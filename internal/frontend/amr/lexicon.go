package amr

import (
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/records"
)

// The classes. Each node has one.
const (
	noun, verb, adjective, adverb      = "noun", "verb", "adjective", "adverb"
	modal, conjunction, preposition    = "modal", "conjunction", "preposition"
	pronoun, determiner, interjection  = "pronoun", "determiner", "interjection"
	template, number                   = "template", "number"
	intransitive, ergative, speech     = "intransitive", "ergative", "speech"
	mass, plural, male, female, person = "mass", "plural", "male", "female", "person"
	opener, preverb, focus             = "opener", "preverb", "focus"
)

// traits gives the class that each finer one implies. english.txt explains them.
var traits = map[string]string{
	intransitive: verb, ergative: verb, speech: verb, opener: adverb, preverb: adverb, focus: adverb,
	mass: noun, plural: "", male: noun, female: noun, person: noun,
}

// classes are in the order in which they win, where a concept has several.
var classes = []string{conjunction, modal, template, determiner, pronoun, preposition, interjection, adjective, verb, noun, adverb}

// An entry has a concept's wordings under a class, or under "" for any, and its patterns under a role with its colon.
type entry map[string][]string

// A Lexicon has the entry of each concept. It does not change once it is read.
type Lexicon map[string]entry

//go:embed english.txt
var englishText string

// English gives the built-in lexicon.
var English = sync.OnceValue(func() Lexicon {
	lines, _ := records.NewReader("english.txt", strings.NewReader(englishText))
	l, err := Lexicon{}.Extended(lines)
	if err != nil {
		panic(err)
	}
	return l
})

var (
	lexiconLine = regexp.MustCompile(`^((?:\|[^|]+\|\s*|[^\s|=():]+\s*)+)(?:\(\s*(\pL+)\s*\)|(:[^\s=]+))?\s*(?:=(.*))?$`)
	conceptName = regexp.MustCompile(`\|[^|]+\||[^\s|,]+`)
	comment     = regexp.MustCompile(`(^|\s)#.*`)
)

// Extended gives a copy with the lines of a file, which take the place of those for the same concept and class or role.
func (l Lexicon) Extended(lines *records.Reader) (Lexicon, error) {
	added := Lexicon{}
	for lines.Next() {
		line := comment.ReplaceAllString(lines.Line(), "")
		switch {
		case strings.Contains(lines.Line(), "\r"):
			return nil, lines.Fault(records.LoneCR)
		case !utf8.ValidString(line):
			return nil, lines.Fault(records.NotUTF8)
		case line == "":
			continue
		}
		fields := lexiconLine.FindStringSubmatch(line)
		if fields == nil || fields[2] == "" && splitList(fields[4]) == nil {
			return nil, lines.Fault(`expected a line such as "poulet = chicken, hen", "poulet (mass) = chicken" or "listen-01 :ARG1 = to"`)
		}
		kind := strings.ToLower(fields[2] + fields[3])
		implied, isTrait := traits[kind]
		if fields[2] != "" && !isTrait && !slices.Contains(classes, kind) {
			return nil, lines.Fault("there is no class %q; the usual ones are noun, mass, verb, intransitive, adjective and adverb", kind)
		}
		for _, name := range conceptName.FindAllString(fields[1], -1) {
			name = conceptOf(name)
			if added[name] == nil {
				added[name] = entry{}
			}
			if isTrait {
				added[name][kind] = nil
				added[name][implied] = append(added[name][implied], splitList(fields[4])...)
			} else {
				added[name][kind] = append(added[name][kind], splitList(fields[4])...)
			}
		}
	}
	for name, old := range l {
		added[name] = old.under(added[name])
	}
	return added, lines.Failure()
}

func splitList(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.Join(strings.Fields(item), " "); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// under gives a copy in which another entry wins. Its wordings for any class replace all of these.
func (e entry) under(other entry) entry {
	merged := entry{}
	for kind, wordings := range e {
		if other[""] != nil && !strings.HasPrefix(kind, ":") {
			wordings = nil
		}
		merged[kind] = wordings
	}
	maps.Copy(merged, other)
	return merged
}

var (
	sense    = regexp.MustCompile(`\pL(-\d\d+)$`)
	inDigits = regexp.MustCompile(`^[-+]?\d[\d.,:/]*$`)
)

// isFrame reports whether a concept has the number of a sense, as PropBank's do.
func (n *node) isFrame() bool { return !n.isText && sense.MatchString(n.concept) }

// namesOf leaves out a concept's sense, and the broader concept that follows a "<".
func namesOf(n *node) []string {
	name, _, _ := strings.Cut(n.concept, "<")
	if n.isFrame() {
		name = strings.TrimSuffix(name, sense.FindStringSubmatch(n.concept)[1])
	}
	if names := splitList(name); names != nil && !n.isText && !inDigits.MatchString(name) {
		return names
	}
	return []string{n.concept}
}

// stemsOf gives the words that a concept itself spells.
func stemsOf(n *node) []string {
	stems := namesOf(n)
	for i, stem := range stems {
		if words := strings.Fields(strings.ReplaceAll(stem, "-", " ")); len(words) > 1 && !n.isText && (n.isFrame() || !english.IsWord(stem)) {
			stems[i] = strings.Join(words, " ")
		}
	}
	return stems
}

func (n *node) is(kind string) bool { return n.entry.has(kind) }

// wordings are never empty.
func (n *node) wordings(class string) []string {
	for _, kind := range []string{class, ""} {
		if len(n.entry[kind]) > 0 {
			return n.entry[kind]
		}
	}
	return stemsOf(n)
}

func (l Lexicon) classify(n *node) *node {
	if n.class = noun; inDigits.MatchString(n.concept) {
		n.class = number
		return n
	} else if n.isText {
		return n
	}
	n.entry = l[namesOf(n)[0]].under(l[n.concept])
	hasArguments := n.isFrame() || n.edge("arg0", "arg1", "agent", "patient") != nil
	for _, class := range classes {
		// A frame's noun and adverb are only other forms of it, and "like-01" has nothing to do with "like".
		fits := !hasArguments || class == verb || class == adjective || class == modal || l[n.concept].has(class) && class != noun && class != adverb
		if n.is(class) && fits {
			n.class = class
			return n
		}
	}
	n.class = guessClass(n, hasArguments)
	return n
}

func (e entry) has(kind string) bool {
	_, listed := e[kind]
	return listed
}

func (l Lexicon) newNode(concept string) *node { return l.classify(&node{concept: concept}) }
