package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/system/floats"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/parser"
)

// These are bound by an `each`, and by the `pick` of a modifier.
const itemName, wordName = "item", "word"

type writer struct {
	*rewriter
	ruleNames     map[*Rule]string
	variableNames map[*Variable]string
	fileNames     map[string]string
	inputs        map[*Rule][]*Variable
	// file is the one being written, and imports the others that it has used.
	file    string
	imports map[string]bool
}

// nameOf keeps as much of a name as the language allows.
func nameOf(text string) string {
	name := strings.Join(strings.FieldsFunc(parser.Normalize(text), func(r rune) bool { return !parser.IsName("a" + string(r)) }), "-")
	if name = strings.Trim(name, "_-"); name == "" || !unicode.IsLetter([]rune(name)[0]) {
		return "n" + name
	}
	return name
}

// unique adds a number to a name that is taken.
func unique(name string, isTaken func(string) bool) string {
	free := name
	for n := 2; isTaken(free); n++ {
		free = name + "-" + strconv.Itoa(n)
	}
	return free
}

// newWriter gives each thing a name that hides no other.
func newWriter(r *rewriter) *writer {
	w := &writer{rewriter: r, ruleNames: map[*Rule]string{}, variableNames: map[*Variable]string{}, fileNames: map[string]string{}, inputs: map[*Rule][]*Variable{}}
	reserved := map[string]bool{itemName: true, wordName: true, "eps": true, "ε": true, "import": true, "expect": true}
	w.mergeFilesInCycles()
	for _, rule := range r.Rules {
		if w.fileNames[rule.File] == "" {
			// Some file systems ignore case.
			w.fileNames[rule.File] = unique(nameOf(rule.File), func(name string) bool { return reserved[strings.ToLower(name)+".widl"] || reserved[name] })
			reserved[strings.ToLower(w.fileNames[rule.File])+".widl"] = true
		}
	}
	isFile := func(name string) bool { return len(w.fileNames) > 1 && reserved[strings.ToLower(name)+".widl"] }
	declared := map[[2]string]bool{}
	for _, rule := range r.Rules {
		name := nameOf(rule.Name)
		if rule.IsPrivate {
			name = "_" + name
		}
		name = unique(name, func(name string) bool { return reserved[name] || declared[[2]string{rule.File, name}] })
		w.ruleNames[rule], declared[[2]string{rule.File, name}], declared[[2]string{"", name}] = name, true, true
	}
	for _, rule := range r.Rules {
		rule.Body.walk(func(n *Node) {
			if v := n.Variable; v != nil && w.variableNames[v] == "" {
				w.variableNames[v] = unique(nameOf(v.Name), func(name string) bool { return reserved[name] || isFile(name) || declared[[2]string{"", name}] })
				reserved[w.variableNames[v]] = true
			}
		})
	}
	return w
}

// mergeFilesInCycles puts all rules in one file if some files use each other, which imports cannot.
func (w *writer) mergeFilesInCycles() {
	uses := map[[2]string]bool{}
	for _, rule := range w.Rules {
		rule.Body.walk(func(n *Node) {
			if n.Kind == Reference && n.Rule.File != rule.File {
				uses[[2]string{rule.File, n.Rule.File}], n.Rule.IsPrivate = true, false
			}
		})
	}
	for before := -1; len(uses) > 0 && len(uses) != before; {
		before = len(uses)
		users := map[string]bool{}
		for use := range uses {
			users[use[0]] = true
		}
		maps.DeleteFunc(uses, func(use [2]string, _ bool) bool { return !users[use[1]] })
	}
	if len(uses) == 0 {
		return
	}
	w.Lose(w.Rules[0].At, "some files would import each other, so all the rules go into one")
	for _, rule := range w.Rules {
		rule.File = w.Rules[0].File
	}
}

// inputsOf gives the variables that a rule reads and does not bind.
func (w *writer) inputsOf(r *Rule) []*Variable {
	if _, known := w.inputs[r]; !known {
		w.inputs[r] = w.free(r.Body)
	}
	return w.inputs[r]
}

func (w *writer) free(n *Node) (variables []*Variable) {
	add := func(more ...*Variable) {
		for _, v := range more {
			if !slices.Contains(variables, v) && (n.Kind != Pick || v != n.Variable) {
				variables = append(variables, v)
			}
		}
	}
	switch n.Kind {
	case Input:
		add(n.Variable)
	case Reference:
		for _, v := range w.inputsOf(n.Rule) {
			if at := slices.Index(n.Bound, v); at >= 0 {
				add(w.free(n.Args[at])...)
			} else {
				add(v)
			}
		}
		return variables
	}
	for _, arg := range n.Args {
		add(w.free(arg)...)
	}
	return variables
}

func (w *writer) files() (map[string]string, error) {
	files := map[string]string{}
	for _, file := range slices.Sorted(maps.Keys(w.fileNames)) {
		w.file, w.imports = file, map[string]bool{}
		var body, head strings.Builder
		for _, r := range w.Rules {
			if r.File == file {
				fmt.Fprintf(&body, "\n%s%s%s = %s\n", compose.CommentLines(r.Comment), w.ruleNames[r], w.arguments(r, w.example), w.expression(r.Body))
			}
		}
		var last *Rule
		for _, t := range w.Tests {
			if t.Rule.File == file && t.Rule.Body != nil {
				if t.Rule != last || t.Comment != "" {
					body.WriteString("\n" + compose.CommentLines(t.Comment))
				}
				last = t.Rule
				fmt.Fprintf(&body, "expect %s%s accepts %s\n", w.reference(t.Rule), w.arguments(t.Rule, func(v *Variable) string { return w.value(v, t.Values[v]) }), template.Quote(t.Text))
			}
		}
		for _, other := range slices.Sorted(maps.Keys(w.imports)) {
			fmt.Fprintf(&head, "import %s\n", template.Quote(other+".widl"))
		}
		text, err := parser.Format(parser.Parse(head.String()+body.String()), parser.FormatOptions{})
		if err != nil {
			return nil, fmt.Errorf("%s.widl could not be written: %w", w.fileNames[file], err)
		}
		files[w.fileNames[file]+".widl"] = text
	}
	return files, nil
}

// arguments leaves out those for which spell gives "".
func (w *writer) arguments(r *Rule, spell func(*Variable) string) string {
	var all []string
	for _, v := range w.inputsOf(r) {
		if argument := spell(v); argument != "" {
			all = append(all, argument)
		}
	}
	if all == nil {
		return ""
	}
	return "[" + strings.Join(all, ", ") + "]"
}

func (w *writer) example(v *Variable) string {
	switch texts := w.texts(v.Values, 0); {
	case v.IsOptional:
		return w.variableNames[v] + "?: null"
	case v.Examples != nil:
		return w.value(v, v.Examples)
	case texts != nil && oneLine(texts[0].text) != "":
		return w.value(v, []string{oneLine(texts[0].text)})
	}
	return w.value(v, []string{v.Name})
}

func (w *writer) value(v *Variable, texts []string) string {
	var quoted []string
	for _, text := range texts {
		quoted = append(quoted, template.Quote(text))
	}
	switch {
	case quoted == nil:
		return ""
	case v.IsList:
		return w.variableNames[v] + ": [" + strings.Join(quoted, ", ") + "]"
	}
	return w.variableNames[v] + ": " + quoted[0]
}

func (w *writer) reference(r *Rule) string {
	if r.File == w.file {
		return "$" + w.ruleNames[r]
	}
	w.imports[w.fileNames[r.File]] = true
	return "$" + w.fileNames[r.File] + "." + w.ruleNames[r]
}

func spellWords(text string) string {
	words := strings.Fields(parser.Normalize(text))
	for i, word := range words {
		words[i] = compose.SpellInTemplate(word)
	}
	return strings.Join(words, " ")
}

func (w *writer) expression(n *Node) string { return cmp.Or(w.terms(n), "eps") }

func (w *writer) each(args []*Node) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = w.expression(arg)
	}
	return strings.Join(texts, ", ")
}

// terms gives "" for a node with no words.
func (w *writer) terms(n *Node) string {
	switch n.Kind {
	case Text:
		return spellWords(n.Text)
	case Sequence:
		var terms []string
		for _, arg := range n.Args {
			if term := w.terms(arg); term != "" {
				terms = append(terms, term)
			}
		}
		return strings.Join(terms, " ")
	case Choice:
		return w.choice(n)
	case Permutation:
		return "interleave{perms -> 1}(" + w.each(n.Args) + ")"
	case join:
		return `join[""](` + w.each(n.Args) + ")"
	case Reference:
		return w.reference(n.Rule) + w.arguments(n.Rule, func(v *Variable) string {
			if at := slices.Index(n.Bound, v); at >= 0 {
				return w.variableNames[v] + ": " + w.expression(n.Args[at])
			}
			return "$" + w.variableNames[v]
		})
	case Pick:
		if !slices.Contains(w.free(n.Args[1]), n.Variable) {
			return w.terms(n.Args[1])
		}
		return fmt.Sprintf("pick[%s: %s](%s)", w.variableNames[n.Variable], w.expression(n.Args[0]), w.expression(n.Args[1]))
	case Modified:
		return w.modified(n)
	}
	switch name := w.variableNames[n.Variable]; {
	case n.Variable.IsList:
		return fmt.Sprintf("or(each[%s: $%s]($%[1]s))", itemName, name)
	case len(n.Args) > 0:
		return fmt.Sprintf("if[$%s]($%[1]s, %s)", name, w.expression(n.Args[0]))
	case n.Variable.IsOptional:
		return fmt.Sprintf("if[$%s]($%[1]s)", name)
	default:
		return "$" + name
	}
}

func (w *writer) modified(n *Node) string {
	inForm := func(text string) string {
		if n.Modifier.Form == "" {
			return text
		}
		return "form[" + n.Modifier.Form + "](" + text + ")"
	}
	if len(n.exceptions) == 0 {
		return inForm(w.expression(n.Args[0]))
	}
	var branches strings.Builder
	for _, text := range slices.Sorted(maps.Keys(n.exceptions)) {
		fmt.Fprintf(&branches, "%s: %s, ", template.SpellLabel(text), cmp.Or(spellWords(n.exceptions[text]), "eps"))
	}
	return fmt.Sprintf("pick[%s: %s](case[$%[1]s](%[3]sother: %s))", wordName, w.expression(n.Args[0]), branches.String(), inForm("$"+wordName))
}

// choice takes in the choices that it holds, unless their weights matter. Equal ones become one.
func (w *writer) choice(n *Node) string {
	var texts, comments []string
	var weights []float64
	places := map[string]int{}
	var add func(*Node, float64, string)
	add = func(arg *Node, weight float64, comment string) {
		if comment = cmp.Or(comment, arg.Comment); arg.Kind == Choice && (arg == n || !w.IsWeighted) {
			for i, inner := range arg.Args {
				add(inner, arg.Weights[i], textIf(i == 0 && arg != n, comment))
			}
			return
		}
		text := w.expression(arg)
		if _, seen := places[text]; !seen {
			places[text], texts, comments, weights = len(texts), append(texts, text), append(comments, comment), append(weights, 0)
		}
		weights[places[text]] += weight
	}
	if add(n, 1, ""); len(texts) == 1 {
		return textIf(texts[0] != "eps", texts[0])
	}
	isEven := !w.IsWeighted || slices.Max(weights)-slices.Min(weights) < 1e-9*slices.Max(weights)
	for i, weight := range weights {
		if !isEven {
			texts[i] += " -> " + spellShare(weight, weights)
		}
		if comments[i] != "" {
			texts[i] = "\n" + compose.CommentLines(comments[i]) + texts[i]
		}
	}
	return "or(" + strings.Join(texts, ", ") + ")"
}

func textIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// spellShare gives a fraction if the weights are whole numbers, as counts of equal choices are.
func spellShare(weight float64, all []float64) string {
	if total := floats.Sum(all); total < 1e9 && !slices.ContainsFunc(all, func(other float64) bool { return other != float64(int64(other)) }) {
		return fmt.Sprintf("%d/%d", int64(weight), int64(total))
	}
	return strconv.FormatFloat(weight/floats.Sum(all), 'g', 7, 64)
}
