package hassil

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/widl-lang/widl/internal/frontend/importer"
	"github.com/widl-lang/widl/internal/text/numeral"
)

var inlineRange = regexp.MustCompile(`^(-?\d{1,9})\.\.(-?\d{1,9})(?:,(\d{1,9}))?$`)

// list takes what stands between braces, such as "color:shade".
func (r *reader) list(reference string, in *scope, at importer.Place) *importer.Node {
	name, slot, _ := strings.Cut(strings.TrimPrefix(reference, "@"), ":")
	if slot != "" && slot != name {
		r.Lose(at, "the name of a slot is left out, so its words go by that of their list")
	}
	if bounds := inlineRange.FindStringSubmatch(name); bounds != nil {
		return r.numbers(numberRange{number(bounds[1]), number(bounds[2]), number(cmp.Or(bounds[3], "1")), "", true, true}, at)
	} else if in.lists[name] == nil {
		in = r.global
	}
	d := in.lists[name]
	if d != nil && d.node == nil {
		r.loseOthers(d.source, "values", "range", "wildcard")
		r.loseOthers(d.source.get("range"), "from", "to", "step", "fractions", "digits", "words")
	}
	switch {
	case d == nil:
		r.supplied[name] = &importer.Variable{Name: name + "s", IsList: true, Examples: []string{name}}
		rule := &importer.Rule{Name: name, File: listsFile, Comment: "The program supplies these.", Body: importer.Read(r.supplied[name])}
		d = &definition{node: importer.Use(rule)}
		r.Rules, in.lists[name] = append(r.Rules, rule), d
	case d.node != nil:
	case d.source.get("wildcard").flag(false):
		d.node = importer.Read(&importer.Variable{Name: name})
	case d.source.get("range").exists():
		bounds := d.source.get("range")
		rule := r.declare(d, name, in, listsFile)
		rule.Body = r.numbers(numberRange{
			number(bounds.get("from").text()), number(bounds.get("to").text()), number(cmp.Or(bounds.get("step").text(), "1")),
			bounds.get("fractions").text(), bounds.get("digits").flag(true), bounds.get("words").flag(true),
		}, bounds.place())
	default:
		r.addValues(r.declare(d, name, in, listsFile), d.source.get("values"), in)
	}
	return d.node
}

func number(text string) int {
	value, _ := strconv.ParseFloat(text, 64)
	return int(min(max(value, -1e12), 1e12))
}

func (r *reader) addValues(rule *importer.Rule, values field, in *scope) {
	if in == r.global {
		in = r.ofLists
	}
	var choices []*importer.Node
	for _, value := range values.items() {
		if out := value.get("out"); out.exists() && out.text() != value.get("in").text() {
			r.Lose(rule.At, "the values that a list's words stand for are left out")
		}
		spoken := cmp.Or(value.get("in"), value)
		if !spoken.is(yaml.ScalarNode) || strings.ContainsAny(spoken.text(), "(){}<>[]|@") {
			choices = append(choices, r.template(spoken, in).Commented(value.comment()))
		} else if text := withoutPunctuation(spoken.text()); text != "" {
			choices = append(choices, importer.Literal(text).Commented(value.comment()))
		}
	}
	rule.Body = importer.Either(choices...)
}

type numberRange struct {
	from, to, step    int
	fractions         string
	inDigits, inWords bool
}

// numbers gives a rule that all equal ranges share.
func (r *reader) numbers(bounds numberRange, at importer.Place) *importer.Node {
	const mostNumbers = 20_000
	fractions := map[string][]float64{"halves": {0.5}, "tenths": {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9}}[bounds.fractions]
	if bounds.step < 1 || bounds.to < bounds.from || ((bounds.to-bounds.from)/bounds.step+1)*(len(fractions)+1) > mostNumbers {
		r.Lose(at, "a range must have from 1 to %d numbers, so what needs this one is left out", mostNumbers)
		return nil
	} else if known := r.ranges[bounds]; known != nil {
		return known
	}
	var digits, words []string
	for value := bounds.from; value <= bounds.to; value += bounds.step {
		digits = append(digits, strconv.Itoa(value))
		spellings := numeral.Words(value, r.Language)
		if words = append(words, spellings...); spellings == nil && bounds.inWords {
			r.Lose(at, "numbers in words are left out, but for whole ones from 0 to 999 in English, German and Chinese")
		}
		for _, fraction := range fractions {
			decimal := fmt.Sprintf("%.1f", float64(value)+fraction)
			digits = append(digits, decimal, strings.Replace(decimal, ".", ",", 1))
			r.Lose(at, "fractions in words are left out")
		}
	}
	var choices []*importer.Node
	if bounds.inDigits {
		choices = append(choices, anyOf(digits))
	}
	if bounds.inWords {
		choices = append(choices, anyOf(words))
	}
	rule := &importer.Rule{Name: fmt.Sprintf("from-%d-to-%d", bounds.from, bounds.to), File: listsFile, IsPrivate: true, Body: importer.Either(choices...), At: importer.Place{File: "~"}}
	r.Rules, r.ranges[bounds] = append(r.Rules, rule), importer.Use(rule)
	return r.ranges[bounds]
}
