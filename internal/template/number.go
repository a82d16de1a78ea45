package template

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

var numberShape = regexp.MustCompile(`^[-+]?(?:\d+(?:\.(\d+))?|\.(\d+))(?:[eE]([-+]?\d{1,3}))?$`)

// isNumber bounds the length and the exponent, so that any number is quick to write out.
func isNumber(text string) bool {
	_, isCount := smallCount(text)
	return isCount || len(text) <= 1000 && numberShape.MatchString(text)
}

// smallCount reads the commonest numbers, which need no big arithmetic: up to six digits, with no leading zero.
func smallCount(text string) (count int, isCount bool) {
	if text == "" || len(text) > 6 || text[0] == '0' && text != "0" || strings.TrimLeft(text, "0123456789") != "" {
		return 0, false
	}
	count, _ = strconv.Atoi(text)
	return count, true
}

// exactly gives a spelling that all equal numbers share, or "" for a text that is no number.
func exactly(text string) string {
	if _, isCount := smallCount(text); isCount {
		return text
	} else if !isNumber(text) {
		return ""
	}
	number, _ := new(big.Rat).SetString(text)
	return number.RatString()
}

// Categories are the names of the CLDR plural categories, in their usual order.
var Categories = []string{"zero", "one", "two", "few", "many", other}

const other = "other"

var categoryNames = map[plural.Form]string{
	plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: other,
}

// categoryOf goes by the digits that are written, so 1.0 is not "one" in English.
func categoryOf(number string, tag language.Tag) string {
	if count, isCount := smallCount(number); isCount {
		return categoryNames[plural.Cardinal.MatchPlural(tag, count, 0, 0, 0, 0)]
	}
	shape := numberShape.FindStringSubmatch(number)
	exponent, _ := strconv.Atoi(shape[3])
	scale := max(len(shape[1])+len(shape[2])-exponent, 0)
	value, _ := new(big.Rat).SetString(number)
	whole, fraction, _ := strings.Cut(value.Abs(value).FloatString(scale), ".")
	// The library takes all numbers from a million on to be round, so a shorter one with the same ending stands in.
	const ending = 5
	if len(whole) > ending+1 && !strings.HasSuffix(whole, "000000") {
		whole = "1" + whole[len(whole)-ending:]
	}
	digits := []byte(whole + fraction)
	for i := range digits {
		digits[i] -= '0'
	}
	return categoryNames[plural.Cardinal.MatchDigits(tag, digits, len(whole), scale)]
}

// A sample is a number with its category.
type sample struct{ number, category string }

var samples sync.Map

// samplesOf gives numbers that reach every category of a language, the whole ones first.
func samplesOf(tag language.Tag) []sample {
	if known, found := samples.Load(tag); found {
		return known.([]sample)
	}
	var all []sample
	for n := range 200 {
		all = append(all, sample{number: strconv.Itoa(n)})
	}
	for _, number := range []string{"1000000", "0.5", "1.5", "2.5", "1.1", "1.2", "10.0"} {
		all = append(all, sample{number: number})
	}
	for i := range all {
		all[i].category = categoryOf(all[i].number, tag)
	}
	samples.Store(tag, all)
	return all
}

// CategoriesOf gives the plural categories of a language, each with a few of its numbers.
func CategoriesOf(tag language.Tag) map[string][]string {
	const most = 4
	numbers := map[string][]string{}
	for _, s := range samplesOf(tag) {
		if len(numbers[s.category]) < most {
			numbers[s.category] = append(numbers[s.category], s.number)
		}
	}
	return numbers
}

// Counts gives one or two of the least numbers of each plural category of a language.
func Counts(tag language.Tag) (numbers []string) {
	for _, category := range Categories {
		if own := CategoriesOf(tag)[category]; own != nil {
			numbers = append(numbers, own[0])
			// Writers often single out 0 and 1, so the next is tried too.
			if len(own) > 1 && (own[0] == "0" || own[0] == "1") {
				numbers = append(numbers, own[1])
			}
		}
	}
	return numbers
}

// Count gives a number, or the length of a list. It is false for any other value.
func (v *Value) Count() (string, bool) {
	if v.Kind == List {
		return strconv.Itoa(len(v.Items)), true
	}
	return v.Text, v.Kind == Number
}

// IsOne reports whether a count takes the singular in English.
func IsOne(count string) bool { return categoryOf(count, language.English) == "one" }

// Branches finds the branch of a `case` for a value.
type Branches struct{ byText, byNumber map[string]int }

// BranchesOf indexes labels. Of equal ones, the first counts.
func BranchesOf(labels []*parser.Atom) *Branches {
	b := &Branches{map[string]int{}, map[string]int{}}
	for i, label := range slices.Backward(labels) {
		if b.byText[label.Text] = i; isNumber(label.Text) {
			b.byNumber[exactly(label.Text)] = i
		}
	}
	return b
}

// For gives the index of a value's branch. Without one, it describes the value instead.
func (b *Branches) For(v *Value, tag func() language.Tag) (index int, missing string) {
	count, counts := v.Count()
	var label string
	if counts {
		if index, found := b.byNumber[exactly(count)]; found {
			return index, ""
		}
		label = categoryOf(count, tag())
	} else {
		label = parser.Normalize(v.Text)
	}
	for _, label := range [...]string{label, other} {
		if index, found := b.byText[label]; found {
			return index, ""
		}
	}
	if counts {
		return 0, count + ", whose plural category is `" + label + "`"
	}
	return 0, display.Quote(cmp.Or(label, "eps"))
}
