package hassil

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/importer"
	"github.com/widl-lang/widl/internal/text/numeral"
)

var inlineRange = regexp.MustCompile(`^(-?\d{1,9})\.\.(-?\d{1,9})(?:,(\d{1,9}))?$`)

// list takes what stands between braces, such as "color:shade".
func (r *reader) list(reference string, in *scope, at importer.Place) *importer.Node {
	name, _, _ := strings.Cut(strings.TrimPrefix(reference, "@"), ":")
	if bounds := inlineRange.FindStringSubmatch(name); bounds != nil {
		return r.numbers(numberRange{number(bounds[1]), number(bounds[2]), number(cmp.Or(bounds[3], "1")), "", true, true}, at)
	} else if in.lists[name] == nil {
		in = r.global
	}
	d := in.lists[name]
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
	var choices []*importer.Node
	for _, value := range values.items() {
		if out := value.get("out"); out.exists() && out.text() != value.get("in").text() {
			r.Lose(rule.At, "the values that a list's words stand for are left out")
		}
		spoken := cmp.Or(value.get("in"), value)
		if strings.Contains(spoken.text(), "<") && rule.File == listsFile {
			rule.File = rulesFile // Two files cannot import each other.
		}
		if strings.ContainsAny(spoken.text(), "(){}<>[]|@") {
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
	fractions := map[string][]string{"halves": {"5"}, "tenths": strings.Fields("1 2 3 4 5 6 7 8 9")}[bounds.fractions]
	if bounds.step < 1 || bounds.to < bounds.from || ((bounds.to-bounds.from)/bounds.step+1)*(len(fractions)+1) > mostNumbers {
		r.Lose(at, "a range must have from 1 to %d numbers, so what needs this one is left out", mostNumbers)
		return nil
	} else if known := r.ranges[fmt.Sprint(bounds)]; known != nil {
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
			digits = append(digits, fmt.Sprintf("%d.%s", value, fraction), fmt.Sprintf("%d,%s", value, fraction))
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
	r.Rules, r.ranges[fmt.Sprint(bounds)] = append(r.Rules, rule), importer.Use(rule)
	return r.ranges[fmt.Sprint(bounds)]
}
