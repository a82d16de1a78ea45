package hassil

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/importer"
)

// fixtureKeys has the key under which a test file gives the values of each list that Home Assistant supplies.
var fixtureKeys = map[string]string{"name": "entities", "area": "areas", "floor": "floors"}

func (r *reader) addTests(files []field) {
	var fixtures field
	if at := slices.IndexFunc(files, func(f field) bool { return strings.HasPrefix(filepath.Base(f.path), "_fixtures.") }); at >= 0 {
		fixtures = files[at]
	}
	skipped := r.skipPattern()
	for _, f := range slices.Concat([]field{fixtures}, files) {
		lists := map[*importer.Variable][]string{}
		for list, v := range r.supplied {
			for _, entity := range cmp.Or(f.get(fixtureKeys[list]), fixtures.get(fixtureKeys[list])).items() {
				if name := withoutPunctuation(entity.get("name").text()); name != "" && !slices.Contains(lists[v], name) {
					lists[v] = append(lists[v], name)
				}
			}
			if lists[v] != nil && v.Examples[0] == list {
				v.Examples = lists[v][:min(len(lists[v]), 3)]
			}
		}
		for _, test := range f.get("tests").items() {
			comment := test.comment()
			for _, sentence := range test.get("sentences").items() {
				if rules := r.tested(f, test); rules == nil {
					r.Lose(test.place(), "a test of an intent that has no sentences is left out")
				} else {
					r.addTest(rules, sentence, lists, skipped, comment)
				}
				comment = ""
			}
		}
	}
}

// tested gives the rule that a test is for, and then its whole intent, since a sentence may be one for another combination of slots.
func (r *reader) tested(f, test field) []*importer.Rule {
	name, part := partOf(f)
	if in := r.intents[cmp.Or(test.get("intent").get("name").text(), name)]; in != nil {
		return []*importer.Rule{cmp.Or(in.parts[part], in.rule), in.rule}
	}
	return nil
}

func (r *reader) addTest(rules []*importer.Rule, sentence field, lists map[*importer.Variable][]string, skipped *regexp.Regexp, comment string) {
	whole := withoutPunctuation(sentence.text())
	short := whole
	for before := ""; skipped != nil && short != before; {
		before, short = short, strings.Join(strings.Fields(skipped.ReplaceAllString(short, "$1$2")), " ")
	}
	test := importer.Test{Rule: rules[0], Values: map[*importer.Variable][]string{}, Text: short, Comment: comment}
	for _, candidate := range rules {
		for i, text := range []string{whole, short, whole, short} {
			m := matcher{text: []rune(text), lists: lists, ignoresSpaces: r.IsUnspaced || i > 1}
			if found := m.match(candidate.Body); found != nil {
				test.Rule, test.Text = candidate, found.spelling(r.IsUnspaced)
				for ; found != nil; found = found.before {
					addValue(&test, found, lists)
				}
				r.Tests = append(r.Tests, test)
				return
			}
		}
	}
	r.Lose(sentence.place(), "no template that was imported gives this sentence, so its `expect` line fails")
	maps.Copy(test.Values, lists)
	r.Tests = append(r.Tests, test)
}

func addValue(test *importer.Test, s *step, lists map[*importer.Variable][]string) {
	switch v := s.variable; {
	case v == nil:
	case v.IsList:
		test.Values[v] = lists[v]
	default:
		if test.Values[v] = []string{s.text}; v.Examples == nil {
			v.Examples = test.Values[v]
		}
	}
}

// skipPattern gives nil if there are no skip words.
func (r *reader) skipPattern() *regexp.Regexp {
	var words []string
	for _, word := range r.skipWords {
		if word = strings.TrimSpace(word); word != "" {
			words = append(words, regexp.QuoteMeta(word))
		}
	}
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	if pattern := `(?i)(?:` + strings.Join(words, "|") + `)`; words != nil && r.IsUnspaced {
		return regexp.MustCompile(pattern)
	} else if words != nil {
		return regexp.MustCompile(`(^|[^\pL\pN_])` + pattern + `($|[^\pL\pN_])`)
	}
	return nil
}

const punctuation = ".。,，?¿？؟!¡！;；:：…—–―"

var initialism = regexp.MustCompile(`^(?:\pL\.){2,}$`)

// withoutPunctuation drops that at the ends of words, as hassil does.
func withoutPunctuation(text string) string {
	var words []string
	for word := range strings.FieldsSeq(normalized(text)) {
		if !initialism.MatchString(word) {
			word = strings.Trim(word, punctuation)
		}
		if word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
