package learn

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/system/floats"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// A writer makes the source of a library, which the formatter then lays out.
type writer struct {
	*inventory
	// names has that of each declaration but main, and declarations their texts, in the order of first use.
	names        map[any]string
	declarations map[string]string
}

const header = `# Learned from examples by widl learn, and now yours to edit. Start at main.
#
# A frame starts the text. Each fact that it does not say has one place after it, which a fragment
# fills. Weights are shares of the examples, and the models of widl.toml make the final choice.
`

const nothing = "$_nothing"

var helpers = map[string]string{
	"_around":  "# Gives nothing if there are no facts.\n" + `_around[start?: "it", facts?: "is open", end?: "."] = if[$facts](if[$start]($start) $facts if[$end]($end))`,
	"_nothing": "# A choice that is nothing is dropped, and the others share its weight.\n" + `_nothing[never?: "x"] = if[$never]($never)`,
	"_first":   `_first[of?: "this", otherwise?: "that"] = if[$of]($of, if[$otherwise]($otherwise))`,
}

// nameFor gives a private name that is made of some words, and whether it is new.
func (w *writer) nameFor(thing any, about string) (name string, isNew bool) {
	if name = w.names[thing]; name != "" {
		return name, false
	}
	base := compose.PrivateName(about)
	name = base
	for n := 2; w.declarations[name] != "" || helpers[name] != "" || name == "_"; n++ {
		name = fmt.Sprint(base, n)
	}
	w.names[thing], w.declarations[name] = name, "pending"
	return name, true
}

// source gives the whole file. body writes the texts of a kind, or nothing if it has none for the values.
func (w *writer) source(body func(kind string) string) (string, error) {
	facts := w.factKeys(w.samples)
	var kinds, branches []string
	for _, kind := range w.kindsByCount() {
		own, text := w.keysOfKind[kind], body(kind)
		if read := keysReadIn(text, own); w.selector != "" && len(read) > 0 {
			name, _ := w.nameFor(kind, kind)
			w.declarations[name] = name + w.inputs(read) + " = " + text
			kinds, text = append(kinds, name), "$"+name+bracketed(prefixed("$", rootsOf(read)))
		}
		others := slices.DeleteFunc(slices.Clone(facts), func(path string) bool { return slices.Contains(own, path) })
		if len(others) > 0 {
			text = fmt.Sprintf("$_around[facts: %s, end: %s]", text, w.uses(others, lastResort, " "))
		}
		branches = append(branches, template.SpellLabel(kind)+": "+text)
	}
	_, taught, _ := strings.Cut(branches[0], ": ")
	all := facts
	if w.selector != "" {
		taught, all = "case[$"+w.selector+"]("+strings.Join(branches, ",\n")+",\n)", append([]string{w.selector}, facts...)
	}
	if facts != nil {
		taught = fmt.Sprintf("$_first[\nof: %s,\n# For facts that no frame fits.\notherwise: %s,\n]", taught, w.uses(facts, lastResort, " "))
	}
	if keys := slices.DeleteFunc(slices.Clone(facts), func(path string) bool { return w.exceptions(w.keys[path]) == nil }); len(keys) > 0 {
		slices.SortStableFunc(keys, func(a, b string) int {
			return cmp.Compare(w.exceptionCategory(w.keys[a]), w.exceptionCategory(w.keys[b]))
		})
		taught = "(\n" + taught + "\n" + w.uses(keys, exception, " ") + "\n)"
	}
	texts := []string{header, "main" + w.inputs(all) + " = " + taught}
	rest := slices.DeleteFunc(sortedKeys(w.declarations), func(name string) bool { return slices.Contains(kinds, name) || helpers[name] != "" })
	for _, name := range slices.Concat(kinds, rest, sortedKeys(helpers)) {
		// A helper comes after all that could use it.
		if text := w.declarations[name]; helpers[name] == "" || len(keysReadIn(strings.Join(texts, "\n"), []string{name})) > 0 {
			texts = append(texts, cmp.Or(text, helpers[name]))
		}
	}
	return parser.Format(parser.Parse(strings.Join(texts, "\n\n")+"\n"), parser.FormatOptions{})
}

var referenceOrText = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\$[^\s()\[\],]+`)

func keysReadIn(source string, keys []string) []string {
	read := referenceOrText.FindAllString(source, -1)
	return slices.DeleteFunc(slices.Clone(keys), func(path string) bool { return !slices.Contains(read, "$"+path) })
}

func (c *corpus) kindsByCount() []string {
	counts := counter[string]{}
	for kind, samples := range c.kinds {
		counts[kind] = float64(len(samples))
	}
	return counts.ranked()
}

func rootsOf(paths []string) (roots []string) {
	for _, path := range paths {
		if root, _, _ := strings.Cut(path, "."); !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	return roots
}

func prefixed(prefix string, texts []string) (all []string) {
	for _, text := range texts {
		all = append(all, prefix+text)
	}
	return all
}

func bracketed(items []string) string {
	if items == nil {
		return ""
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (c *corpus) isRequired(path string) bool { return c.keys[path].count == len(c.samples) }

// inputs declares some keys.
func (w *writer) inputs(paths []string) string { return bracketed(w.fields("", paths)) }

func (w *writer) fields(prefix string, paths []string) (fields []string) {
	for _, name := range rootsOf(paths) {
		var inner []string
		for _, path := range paths {
			if rest, found := strings.CutPrefix(path, name+"."); found {
				inner = append(inner, rest)
			}
		}
		if inner == nil {
			fields = append(fields, w.field(name, prefix+name))
			continue
		}
		optional := "?"
		if slices.ContainsFunc(prefixed(prefix+name+".", inner), w.isRequired) {
			optional = ""
		}
		fields = append(fields, name+optional+": {"+strings.Join(w.fields(prefix+name+".", inner), ", ")+"}")
	}
	return fields
}

func (w *writer) field(name, path string) string {
	k := w.keys[path]
	if !w.isRequired(path) {
		name += "?"
	}
	switch example := k.example.(type) {
	case bool:
		return name + ": true"
	case []any:
		var items []string
		for _, item := range example {
			if _, text := describe(item); text != "" {
				items = append(items, template.Quote(text))
			}
		}
		return name + ": " + bracketed(items)
	}
	usual := slices.DeleteFunc(k.values.ranked(), k.isExceptional)
	return name + ": " + template.Quote(append(usual, k.values.best())[0])
}

func lastName(path string) string { return path[strings.LastIndex(path, ".")+1:] }

// uses gives the fragments of some keys, each of which is nothing if its value is absent.
func (w *writer) uses(paths []string, c category, separator string) string {
	var uses []string
	for _, path := range paths {
		use := "$" + w.fragment(fragmentName{path, c})
		if strings.Contains(path, ".") {
			uses = append(uses, w.given(path, "$"+path, use+"["+lastName(path)+": $"+path+"]"))
		} else {
			uses = append(uses, use+"[$"+path+"]")
		}
	}
	return strings.Join(uses, separator)
}

func (w *writer) given(path, reference, text string) string {
	if w.isRequired(path) {
		return text
	}
	return "if[" + reference + "](" + text + ")"
}

func (w *writer) fragment(name fragmentName) string {
	declared, isNew := w.nameFor(name, name.key+" "+string(name.category))
	if !isNew {
		return declared
	}
	t, own := w.table(name), lastName(name.key)
	choices := func(wordings counter[string]) string {
		if len(wordings) == 0 {
			return nothing
		}
		text := w.choices(wordings, func(string) string { return "$" + own }, "")
		if name.category == lastResort || name.category == exception && w.exceptionCategory(w.keys[name.key]) == lastResort {
			return w.sentence("", text)
		}
		return text
	}
	var branches []string
	for _, value := range sortedKeys(t.byValue) {
		branches = append(branches, template.SpellLabel(value)+": "+choices(t.byValue[value]))
	}
	text := choices(t.other)
	if branches != nil {
		if _, isFlag := w.keys[name.key].example.(bool); t.other != nil || isFlag && len(branches) == 1 {
			branches = append(branches, "other: "+text)
		}
		text = "case[$" + own + "](" + strings.Join(branches, ", ") + ")"
	}
	if !strings.Contains(text, "$"+own) && w.isRequired(name.key) {
		text = "if[$" + own + "](" + text + ")"
	}
	w.declarations[declared] = declared + "[" + w.field(own, name.key) + "] = " + w.given(name.key, "$"+own, text)
	return declared
}

// sentence is a later one, which is nothing if its facts are.
func (w *writer) sentence(start, facts string) string {
	switch mayBeNothing := start != "" || strings.Contains(facts, "$_"); {
	case w.stop == "" && mayBeNothing:
		return fmt.Sprintf("$_around[start: . %s, facts: %s]", start, facts)
	case w.stop == "":
		return ". " + facts
	case start != "":
		return fmt.Sprintf("$_around[start: %s, facts: %s, end: .]", start, facts)
	case mayBeNothing:
		return fmt.Sprintf("$_around[facts: %s, end: .]", facts)
	}
	return facts + " ."
}

func (w *writer) choices(wordings counter[string], reference func(path string) string, modifiers string) string {
	var texts []string
	var weights []float64
	for _, wording := range wordings.ranked() {
		text := w.spell(wording, reference, modifiers)
		if at := slices.Index(texts, text); at >= 0 {
			weights[at] += wordings[wording]
		} else {
			texts, weights = append(texts, text), append(weights, wordings[wording])
		}
	}
	return weighted(texts, weights)
}

// weighted writes an `or` whose weights are in hundredths, and sum to 1. The first must be the largest.
func weighted(texts []string, weights []float64) string {
	if len(texts) == 1 {
		return texts[0]
	}
	total, left, all := floats.Sum(weights), 100.0, make([]string, len(texts))
	for i, text := range slices.Backward(texts) {
		share := max(math.Floor(100*weights[i]/total), 1)
		if i == 0 {
			share = left
		}
		all[i], left = fmt.Sprintf("%s -> %g", text, share/100), left-share
	}
	return "or(" + strings.Join(all, ", ") + ")"
}

// spell writes a wording. Before a slot, "a" goes by the sound of what fills it.
func (w *writer) spell(wording string, reference func(path string) string, modifiers string) string {
	words := strings.Fields(normalArticles(wording))
	var terms []string
	for i, word := range slices.Backward(words) {
		path, form, isSlot := splitSlot(word)
		term := reference(path)
		switch {
		case word == "a" && len(terms) > 0 && words[i+1][0] == 0:
			terms[0] = "form[a](" + terms[0] + ")"
			continue
		case word == modifierSlot:
			terms[0] = modifiers + " " + terms[0]
			continue
		case !isSlot:
			term = compose.SpellInTemplate(w.spelling(word))
		case isList(w.keys[path]):
			term = "list[" + w.keys[path].conjunction() + "](each[item: " + term + "]($item))"
		}
		if before, after, isAffixed := strings.Cut(form, affixMark); isSlot && isAffixed {
			parts := []string{template.Quote(before), term, template.Quote(cmp.Or(w.spellings[affixMark+after].best(), after))}
			term = `join[""](` + strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == `""` }), ", ") + ")"
		} else if isSlot && form != "" {
			term = "form[" + form + "](" + term + ")"
		}
		terms = slices.Insert(terms, 0, term)
	}
	return strings.Join(terms, " ")
}

func isList(k *key) bool {
	_, is := k.example.([]any)
	return is
}

// conjunction is the one that a list's items mostly have.
func (k *key) conjunction() string {
	lead := 0.0
	for value, count := range k.values {
		lead += count * float64(strings.Count(value, " or ")-strings.Count(value, " and "))
	}
	if lead > 0 {
		return "or"
	}
	return "and"
}

// spelling has the capitals that the examples mostly give a word inside a sentence.
func (c *corpus) spelling(word string) string {
	return cmp.Or(c.spellings[word].best(), word)
}
