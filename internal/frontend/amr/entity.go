package amr

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/text/english"
	"github.com/widl-lang/widl/internal/text/numeral"
	"github.com/widl-lang/widl/internal/text/prose"
)

// named writes a name in place of its type, after any title.
func (w writer) named(n *node, name *edge) *compose.Node {
	var terms []*compose.Node
	title := n.edge("title")
	if title != nil && !title.isMention && title.to.class == noun {
		terms = append(terms, compose.Join(ranked("", "the"), ranked(title.to.nouns()...)))
	} else if !n.is(person) {
		var article compose.Choices
		article.Add(1)
		article.Add(0.2, words("the"))
		terms = append(terms, article.Or())
	}
	g := w.group(n, n.except(name, title), english.ThirdSingular)
	terms = slices.Concat(g.focus, terms, g.determiners, g.numbers, g.adjectives, g.nouns)
	for _, part := range name.to.operands() {
		terms = append(terms, words(part.to.concept))
	}
	if name.to.operands() == nil {
		terms = append(terms, words(name.to.concept))
	}
	if g.owner != nil {
		terms = append(terms, words("of"), w.anyForm(g.owner, nounSlot))
	}
	if title != nil && !title.isMention {
		for _, e := range title.to.edges {
			terms = append(terms, w.afterNoun(title.to, e, english.ThirdSingular))
		}
	}
	return compose.Join(append(terms, g.after...)...)
}

// prepositionOf gives the one that a date takes as a time.
func prepositionOf(date *node) string {
	switch {
	case date.hasDeterminer():
		return ""
	case date.edge("time") != nil, date.with("dayperiod", "night") != nil && len(date.edges) == 1:
		return "at"
	case date.edge("day", "weekday") != nil:
		return "on"
	}
	return "in"
}

// date writes in the American order: 9:30 Monday morning , May 4 , 2026.
func (w writer) date(n *node) *compose.Node {
	var fields []string
	var used []*edge
	for _, role := range []string{"time", "timezone", "weekday", "dayperiod", "season", "month", "day", "quarter", "decade", "century", "year", "era"} {
		e := n.edge(role)
		if e == nil || len(e.to.edges) > 0 {
			continue
		}
		text := e.to.wordings(noun)[0]
		switch value, _ := strconv.Atoi(text); {
		case role == "weekday":
			text = textIf(n.edge("time") != nil, "on ") + prose.Capital(text, language.English)
		case role == "month" && 1 <= value && value <= 12:
			text = textIf(n.edge("weekday") != nil, ", ") + textIf(n.edge("weekday") == nil && n.edge("time") != nil, "on ") + time.Month(value).String()
		case role == "day" && n.edge("month") == nil:
			text = "the " + ordinal(text)
		case role == "quarter", role == "century":
			text = "the " + ordinal(text) + " " + role
		case role == "decade":
			text = "the " + text + "s"
		case role == "year" && n.edge("day") != nil:
			text = ", " + text
		case role == "dayperiod" && n.edge("time") != nil && n.edge("weekday") == nil:
			text = "in the " + text
		}
		fields, used = append(fields, text), append(used, e)
	}
	rest, text := n.except(used...), strings.Join(fields, " ")
	if len(used) == 1 && (used[0].role == "dayperiod" || used[0].role == "season") && (text != "night" || len(rest) > 0) {
		return w.determined(n, fields, rest, english.ThirdSingular)
	}
	terms := []*compose.Node{words(text)}
	for _, e := range rest {
		terms = append(terms, w.afterNoun(n, e, english.ThirdSingular))
	}
	return compose.Join(terms...)
}

var (
	ordinals = strings.Fields("zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
	powers   = map[int]string{100: "hundred", 1000: "thousand", 1_000_000: "million", 1_000_000_000: "billion"}
)

// spellings gives a number in words too, where that is short.
func spellings(digits string) []string {
	value, err := strconv.Atoi(digits)
	switch {
	case err != nil || value < 0 || strconv.Itoa(value) != digits:
	case value <= 10:
		return numeral.Words(value, "en")
	case value < 20, value < 100 && value%10 == 0:
		return append(numeral.Words(value, "en"), digits)
	case powers[value] != "":
		return []string{"a " + powers[value], digits}
	case value%1_000_000 == 0 && value < 1_000_000_000:
		return []string{strconv.Itoa(value/1_000_000) + " million"}
	}
	return []string{digits}
}

func ordinal(digits string) string {
	value, err := strconv.Atoi(digits)
	switch {
	case value == -1:
		return "last"
	case err != nil || value < 0:
		return digits
	case value < len(ordinals):
		return ordinals[value]
	case value%10 > 3 || value%100/10 == 1:
		return digits + "th"
	}
	return digits + []string{"th", "st", "nd", "rd"}[value%10]
}

// times writes a number as a frequency.
func (w writer) times(e *edge) *compose.Node {
	if word := map[string]string{"1": "once", "2": "twice"}[e.to.concept]; word != "" && len(e.to.edges) == 0 {
		return words(word)
	}
	return compose.Join(w.anyForm(e, attributeSlot), words("times"))
}

// fromTemplate fills the first wording whose roles are all there, or else the last. Any other edges follow it.
func (w writer) fromTemplate(n *node) *compose.Node {
	var fields []string
	for _, wording := range n.wordings(template) {
		fields = strings.Fields(wording)
		if !slices.ContainsFunc(fields, func(field string) bool { return field[0] == ':' && n.edge(field[1:]) == nil }) {
			break
		}
	}
	var terms []*compose.Node
	var used []*edge
	for _, field := range fields {
		if field[0] != ':' {
			terms = append(terms, words(field))
		} else if e := n.edge(field[1:]); e != nil {
			terms, used = append(terms, w.inTemplate(n, e)), append(used, e)
		}
	}
	for _, e := range n.except(used...) {
		terms = append(terms, w.modifier(n, noun, e))
	}
	return compose.Join(terms...)
}

func (w writer) inTemplate(n *node, e *edge) *compose.Node {
	isOne := e.to.with("quant", "1") != nil && len(e.to.edges) == 1 && e.to.class == noun
	switch {
	case n.concept == "ordinal-entity" && e.role == "value":
		return words(ordinal(e.to.concept))
	case e.to.isText:
		return words(e.to.concept)
	case n.concept == "multiple" && e.to.class == number:
		return words(multiples(e.to))
	case n.concept == "multiple" && e.to.class == noun && !e.isMention && e.to.edge("quant") != nil:
		quantity := e.to.edge("quant")
		return compose.Join(when(!isOne, multiples(quantity.to)), w.determined(&node{class: pronoun, parent: n}, e.to.nouns(), e.to.except(quantity), english.Plural))
	case n.concept == "rate-entity-91" && e.role != "arg1" && isOne:
		return ranked(e.to.nouns()...)
	}
	return w.anyForm(e, nounSlot)
}

func multiples(n *node) string {
	value, _ := strconv.Atoi(n.concept)
	return cmp.Or(powers[value], n.concept) + "s of"
}
