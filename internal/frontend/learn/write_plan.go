package learn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/template"
)

func inFrame(path string) string { return "$" + path }

// plans writes a choice of the plans that fit the values. Those that need the same keys share their conditions.
func (w *writer) plans(plans []*plan) string {
	groups, counts := map[string][]*plan{}, counter[string]{}
	for _, p := range plans {
		keys := strings.Join(sortedKeys(p.says), " ")
		groups[keys], counts[keys] = append(groups[keys], p), counts[keys]+p.count
	}
	var texts []string
	var weights []float64
	for _, keys := range counts.ranked() {
		texts, weights = append(texts, w.guarded(groups[keys], strings.Fields(keys))), append(weights, counts[keys])
	}
	if texts == nil {
		return nothing
	} else if len(plans) == 1 && strings.Contains(texts[0], "\n") && !strings.HasPrefix(texts[0], "if[") {
		return "(" + texts[0] + ")"
	}
	return weighted(texts, weights)
}

// guarded writes some plans under the conditions on some of their keys.
func (w *writer) guarded(plans []*plan, keys []string) string {
	if len(plans) == 0 {
		return nothing
	} else if len(keys) == 0 {
		var texts []string
		var weights []float64
		for _, p := range plans {
			texts, weights = append(texts, w.plan(p)), append(weights, p.count)
		}
		return weighted(texts, weights)
	}
	k, byValue := w.keys[keys[0]], map[string][]*plan{}
	for _, p := range plans {
		byValue[p.says[k.path]] = append(byValue[p.says[k.path]], p)
	}
	var branches []string
	for _, value := range k.values.ranked() {
		if byValue[value] != nil && k.copies(value) {
			own := slices.Concat(byValue[value], byValue[""])
			slices.SortStableFunc(own, func(a, b *plan) int { return int(b.count - a.count) })
			branches = append(branches, template.SpellLabel(value)+": "+w.guarded(own, keys[1:]))
		} else if byValue[value] != nil || byValue[""] != nil && !k.copies(value) {
			branches = append(branches, template.SpellLabel(value)+": "+w.guarded(byValue[value], keys[1:]))
		}
	}
	text := w.guarded(byValue[""], keys[1:])
	if branches != nil {
		text = fmt.Sprintf("case[$%s](%s, other: %s)", k.path, strings.Join(branches, ", "), text)
	}
	return w.given(k.path, "$"+k.path, text)
}

func (w *writer) plan(p *plan) string {
	inRow := func(at site) string { return w.uses(p.facts[at], p.category(at), " ") }
	inList := func(at site) string {
		if len(p.facts[at]) == 1 {
			return inRow(at)
		}
		return "list[and](" + w.uses(p.facts[at], p.category(at), ", ") + ")"
	}
	linkedList := func(at site) string {
		if len(p.facts[at]) == 0 {
			return ""
		}
		link := w.spell(p.links[at], inFrame, "")
		if at == laterPredicate {
			return w.sentence(link, inList(at))
		}
		return fmt.Sprintf("$_around[start: %s, facts: %s]", link, inList(at))
	}
	var clauses []string
	for _, path := range p.facts[laterClause] {
		clauses = append(clauses, w.sentence("", w.uses([]string{path}, clause, "")))
	}
	start := w.choices(p.frames, inFrame, inRow(beforeNoun))
	end := lines(slices.Concat(
		[]string{inRow(afterLinked), linkedList(linkedClauses), w.spell(p.stop, inFrame, ""), linkedList(laterPredicate)},
		clauses, []string{inRow(laterResort)})...)
	var text string
	switch {
	case !p.isSubject:
		text = lines(start, inRow(afterFrame), linkedList(linked), end)
	case len(p.facts[linked]) == 0:
		return nothing
	case end == "":
		text = fmt.Sprintf("$_around[start: %s, facts: %s]", start, inList(linked))
	default:
		text = fmt.Sprintf("$_around[start: %s, facts: %s, end: %s]", start, inList(linked), end)
	}
	for _, path := range p.absent {
		text = fmt.Sprintf("if[$%s](%s, %s)", path, nothing, text)
	}
	return text
}

// lines puts each term that is not empty on a line of its own, but for a stop.
func lines(terms ...string) string {
	var text strings.Builder
	for _, term := range terms {
		switch first, _, _ := strings.Cut(term, "\n"); {
		case term == "" || text.Len() == 0:
		case isStop(first):
			text.WriteString(" ")
		default:
			text.WriteString("\n")
		}
		text.WriteString(term)
	}
	return text.String()
}
