// Package hassil reads the sentence templates of hassil (https://github.com/OHF-Voice/hassil): its own YAML, and the folders of Home
// Assistant's intents with their tests. Start at [Read].
package hassil

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/widl-lang/widl/internal/frontend/importer"
)

// The files of the library, beside one for each intent.
const rulesFile, listsFile, intentsFile = "rules", "lists", "intents"

const definedAgain = "%s is defined again, and only the last counts"

// A definition is an expansion rule or a list. Its node is made when it is first used.
type definition struct {
	source field
	node   *importer.Node
}

// A scope has the definitions of a block of sentences, or of the whole grammar.
type scope struct {
	rules, lists map[string]*definition
	// file is empty for the whole grammar.
	file string
}

type intent struct {
	rule *importer.Rule
	// parts has the rule of each file of slot combinations.
	parts map[string]*importer.Rule
}

type reader struct {
	importer.Grammar
	global *scope
	// ofLists has private copies of the rules for lists to use, since two files cannot import each other.
	ofLists   *scope
	intents   map[string]*intent
	skipWords []string
	// supplied has the lists that no file defines, such as the names of devices.
	supplied map[string]*importer.Variable
	ranges   map[numberRange]*importer.Node
}

// Select gives the YAML files of one language, from all those in a folder. In Home Assistant's layout it must be named if there are several.
func Select(root string, paths []string, language string) (selected []string, err error) {
	languages := map[string]bool{}
	languageOf := func(path string) string {
		relative, _ := filepath.Rel(root, path)
		folders := strings.Split(filepath.ToSlash(filepath.Dir(relative)), "/")
		if len(folders) > 1 && slices.Contains([]string{"sentences", "tests", "lists", "rules", "responses"}, folders[0]) {
			languages[folders[1]] = languages[folders[1]] || folders[0] == "sentences"
			return folders[1]
		}
		return ""
	}
	for _, path := range paths {
		languageOf(path)
	}
	maps.DeleteFunc(languages, func(_ string, hasSentences bool) bool { return !hasSentences })
	names := slices.Sorted(maps.Keys(languages))
	if len(names) == 1 && language == "" {
		language = names[0]
	} else if len(names) > 0 && !languages[language] {
		return nil, fmt.Errorf("choose one of the languages of %s with --language: %s", root, strings.Join(names, ", "))
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		own := languageOf(path)
		return own != "" && own != language
	}), nil
}

// Read takes files of sentences, lists, rules and tests, in any order. With a language, it passes over those that name another.
func Read(paths []string, readFile func(path string) (string, error), language string) (*importer.Grammar, error) {
	r := &reader{Grammar: importer.Grammar{SharedFile: rulesFile}, global: newScope(""), intents: map[string]*intent{}, supplied: map[string]*importer.Variable{}, ranges: map[numberRange]*importer.Node{}}
	var documents, files []field
	for _, path := range paths {
		text, err := readFile(path)
		if err != nil {
			return nil, err
		}
		own, err := documentsOf(path, text)
		if documents = append(documents, own...); err != nil {
			return nil, err
		}
	}
	for _, f := range documents {
		switch own := f.get("language").text(); {
		case own != "" && language != "" && own != language && len(documents) == 1:
			return nil, f.get("language").place().Errorf("this file is in %s, and not in %s", own, language)
		case own != "" && language != "" && own != language:
			continue
		case own != "" && r.Language != "" && own != r.Language:
			return nil, f.get("language").place().Errorf("this file is in %s, and another in %s; choose one with --language", own, r.Language)
		default:
			files, r.Language = append(files, f), cmp.Or(r.Language, own)
		}
		f.dropRepeatedKeys(func(earlier field) { r.Lose(earlier.place(), definedAgain, earlier.key.Value) })
		r.addSettings(f)
	}
	r.ofLists = newScope(listsFile)
	for name, d := range r.global.rules {
		r.ofLists.rules[name] = &definition{source: d.source}
	}
	for _, f := range files {
		r.addIntents(f)
	}
	if len(r.intents) == 0 {
		return nil, errors.New("no file has `intents`, or the `data` of one")
	}
	r.addRest()
	r.addTests(files)
	return &r.Grammar, nil
}

func newScope(file string) *scope {
	return &scope{rules: map[string]*definition{}, lists: map[string]*definition{}, file: file}
}

func (r *reader) define(in *scope, f field) {
	for key, table := range map[string]map[string]*definition{"expansion_rules": in.rules, "lists": in.lists} {
		for name, source := range f.get(key).entries() {
			if earlier := table[name]; earlier != nil {
				r.Lose(earlier.source.place(), definedAgain, name)
			}
			table[name] = &definition{source: source}
		}
	}
}

// loseOthers reports each key of a mapping but some.
func (r *reader) loseOthers(f field, known ...string) {
	for key, value := range f.entries() {
		if !slices.Contains(known, key) {
			r.Lose(value.place(), "%s is left out", key)
		}
	}
}

func (r *reader) addSettings(f field) {
	// A checkout of Home Assistant's has files of other kinds too.
	if parts := []string{"intents", "data", "lists", "expansion_rules"}; slices.ContainsFunc(parts, func(key string) bool { return f.get(key).exists() }) {
		r.loseOthers(f, append(parts, "language", "settings", "skip_words", "responses")...)
	}
	r.define(r.global, f)
	r.IsUnspaced = f.get("settings").get("ignore_whitespace").flag(r.IsUnspaced)
	for _, word := range f.get("skip_words").items() {
		r.skipWords = append(r.skipWords, normalized(word.text()))
	}
	if skipped := f.get("skip_words"); skipped.items() != nil {
		r.Lose(skipped.place(), "skip words are taken out of the tests and listed in %s.widl, and are not allowed everywhere", rulesFile)
	}
	if responses := f.get("responses"); responses.exists() {
		r.Lose(responses.place(), "responses are left out")
	}
}

// partOf gives the intent and the combination of slots that a file of Home Assistant's is for.
func partOf(f field) (intent, part string) {
	folder, _ := filepath.Abs(filepath.Dir(f.path))
	return filepath.Base(folder), strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path))
}

func (r *reader) addIntents(f field) {
	for name, source := range f.get("intents").entries() {
		in := r.intent(name, source)
		r.loseOthers(source, "data")
		in.rule.Body, in.rule.Comment = importer.Either(in.rule.Body, r.sentences(in.rule.File, source.get("data"))), cmp.Or(in.rule.Comment, source.comment())
	}
	if data := f.get("data"); data.exists() {
		name, part := partOf(f)
		var comment string
		for _, first := range f.entries() {
			comment = strings.TrimSpace(f.comment() + "\n" + first.comment())
			break
		}
		in := r.intent(name, f)
		rule := &importer.Rule{Name: part, File: in.rule.File, Comment: comment, IsPrivate: true, At: data.place()}
		r.Rules, in.parts[part] = append(r.Rules, rule), rule
		rule.Body, in.rule.Body = r.sentences(rule.File, data), importer.Either(in.rule.Body, importer.Use(rule))
	}
}

func (r *reader) intent(name string, source field) *intent {
	if r.intents[name] == nil {
		file := name
		if name == rulesFile || name == listsFile || name == intentsFile {
			file += "-intent"
		}
		r.intents[name] = &intent{&importer.Rule{Name: name, File: file, At: source.place()}, map[string]*importer.Rule{}}
		r.Rules = append(r.Rules, r.intents[name].rule)
	}
	return r.intents[name]
}

func (r *reader) sentences(file string, data field) *importer.Node {
	var all []*importer.Node
	for _, block := range data.items() {
		local, comment := newScope(file), block.comment()
		if !block.is(yaml.MappingNode) {
			r.Lose(block.place(), "an item of data is left out, since it has no `sentences:`")
		}
		r.define(local, block)
		for key, value := range block.entries() {
			switch comment = cmp.Or(comment, value.comment()); key {
			case "sentences", "lists", "expansion_rules", "example":
			case "requires_context", "excludes_context", "name_domains", "required_keywords":
				r.Lose(value.place(), "%s is left out, so the sentences take any name", key)
			default:
				r.Lose(value.place(), "%s is left out", key)
			}
		}
		for _, sentence := range block.get("sentences").items() {
			all, comment = append(all, r.template(sentence, local).Commented(strings.TrimSpace(comment+"\n"+sentence.comment()))), ""
		}
	}
	return importer.Either(all...)
}

// addRest adds the definitions that no sentence uses, the skip words, and a file that has all the intents.
func (r *reader) addRest() {
	for _, name := range slices.Sorted(maps.Keys(r.global.rules)) {
		r.rule(name, r.global, importer.Place{})
	}
	for _, name := range slices.Sorted(maps.Keys(r.global.lists)) {
		r.list(name, r.global, importer.Place{})
	}
	if r.skipWords != nil {
		r.Rules = append(r.Rules, &importer.Rule{Name: "skip_words", File: rulesFile, Comment: "hassil ignores these anywhere.", Body: anyOf(r.skipWords)})
	}
	for _, name := range slices.Sorted(maps.Keys(r.intents)) {
		r.Rules = append(r.Rules, &importer.Rule{Name: name, File: intentsFile, Body: importer.Use(r.intents[name].rule), At: r.intents[name].rule.At})
	}
	// Shared definitions keep the order of their source.
	slices.SortStableFunc(r.Rules, func(a, b *importer.Rule) int {
		if a.File != b.File || a.File != rulesFile && a.File != listsFile {
			return cmp.Compare(a.File, b.File)
		}
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), a.At.Line-b.At.Line)
	})
}

func anyOf(texts []string) *importer.Node {
	choices := make([]*importer.Node, len(texts))
	for i, text := range texts {
		choices[i] = importer.Literal(text)
	}
	return importer.Either(choices...)
}

// declare makes the rule of a definition before its body, which may lead back to it.
func (r *reader) declare(d *definition, name string, in *scope, sharedFile string) *importer.Rule {
	rule := &importer.Rule{Name: name, File: cmp.Or(in.file, sharedFile), Comment: d.source.comment(), IsPrivate: in.file != "", At: d.source.place()}
	r.Rules, d.node = append(r.Rules, rule), importer.Use(rule)
	return rule
}

func (r *reader) rule(name string, in *scope, at importer.Place) *importer.Node {
	if in.rules[name] == nil {
		in = r.global
	}
	d := in.rules[name]
	if d == nil {
		r.Lose(at, "<%s> is not defined, so what needs it is left out", name)
		return nil
	} else if d.node == nil {
		rule := r.declare(d, name, in, rulesFile)
		rule.Body = r.template(d.source, in)
	}
	return d.node
}
