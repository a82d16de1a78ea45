package template

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// labels checks that each label of a `case` can match, and that each value finds a branch.
func (c *checker) labels(form *parser.Form, t *Type) {
	kind, branches := t.KindOrAny(), BranchesOf(form.Labels)
	if kind == Record {
		c.fail(form.Head.Range(), RuleWrongType, "`case` cannot tell records apart; give it one of the fields %s", quoteAll(slices.Collect(t.Names)))
		return
	}
	if kind == Absent {
		c.Language() // The value may turn out to be a number.
	}
	possible := Labels(t, c.Language)
	isPossible := map[string]bool{other: true}
	for _, label := range possible {
		isPossible[label] = true
	}
	faults := len(c.Faults)
	defer func() {
		// A label that is mended may be the very one that is missing.
		if own := c.Faults[faults:]; len(own) > 1 && own[len(own)-1].Rule == RuleMissingCase {
			own[len(own)-1].Fix = nil
		}
	}()
	for i, label := range form.Labels {
		c.missedCommas(form.Arguments[i].Body, func(word string) bool { return isPossible[word] || isNumber(word) && (kind == Number || kind == List) })
		number := exactly(label.Text)
		if kind != Number && kind != List {
			number = ""
		}
		switch {
		case branches.byText[label.Text] != i, number != "" && branches.byNumber[number] != i:
			c.impossible(form, i, "an earlier label is the same")
		case kind == List && strings.ContainsAny(number, "-/"):
			c.impossible(form, i, "no list has that length")
		case number != "", possible == nil, isPossible[label.Text]:
		case kind == Number || kind == List:
			fault := c.impossible(form, i, fmt.Sprintf("a count takes a number or a plural category, which in %q are %s", c.Language(), quoteAll(possible)))
			if digit := slices.Index(Categories[:3], label.Text); digit >= 0 {
				fault.fix("Change to `"+strconv.Itoa(digit)+"`", parser.Edit{Span: label.Span, Text: strconv.Itoa(digit)})
			} else if !slices.Contains(Categories, label.Text) {
				c.guessLabel(fault, label, possible)
			}
		default:
			c.guessLabel(c.impossible(form, i, "the values are "+quoteAll(possible)), label, possible)
		}
	}
	if kind == Number || kind == List {
		c.missingCategories(form, kind, branches)
	} else if _, hasOther := branches.byText[other]; !hasOther {
		missing := slices.DeleteFunc(slices.Clone(possible), func(label string) bool { _, found := branches.byText[label]; return found })
		c.missing(form, missing, "this `case` has no branch for "+quoteAll(missing))
	}
}

// Labels gives the labels other than numbers that a `case` on a type can match, or nil if any text may.
func Labels(t *Type, tag func() language.Tag) []string {
	switch t.KindOrAny() {
	case Flag:
		return []string{"true", "false"}
	case Number, List:
		numbers := CategoriesOf(tag())
		return slices.DeleteFunc(slices.Clone(Categories), func(category string) bool { return numbers[category] == nil && category != other })
	case Expression:
		return t.texts
	}
	return nil
}

// SpellLabel quotes a label unless it is a name or a number.
func SpellLabel(label string) string {
	switch {
	case label == "":
		return "eps"
	case label != "eps" && label != "ε" && (parser.IsName(label) || isNumber(label)):
		return label
	}
	return Quote(label)
}

func (c *checker) guessLabel(fault *Fault, label *parser.Atom, possible []string) {
	guess := c.speller.Nearest(label.Text, slices.Values(possible))
	if flag, isFlag := flagWords[label.Text]; isFlag && slices.Contains(possible, strconv.FormatBool(flag)) {
		guess = strconv.FormatBool(flag)
	}
	if guess != "" {
		fault.fix("Change to "+display.Quote(guess), parser.Edit{Span: label.Span, Text: SpellLabel(guess)})
	}
}

func (c *checker) impossible(form *parser.Form, i int, reason string) *Fault {
	fault := c.doubt(form.Labels[i].Span, RuleImpossibleLabel, "this label can never match: %s", reason)
	branch := parser.Span{Start: form.Labels[i].Start, End: form.Arguments[i].End}
	switch {
	case i > 0:
		branch.Start = form.Arguments[i-1].End
	case len(form.Labels) > 1:
		branch.End = form.Labels[1].Start
	default:
		return fault
	}
	fault.fix("Remove the branch", parser.Edit{Span: branch})
	return fault
}

// missingCategories leaves alone a `case` that only singles out some numbers, since it need not agree with any.
func (c *checker) missingCategories(form *parser.Form, kind Kind, branches *Branches) {
	_, hasOther := branches.byText[other]
	_, hasOne := branches.byNumber["1"]
	agrees := !hasOther || hasOne && len(form.Labels) == 2 || c.countsWords(form, branches.byText[other]) ||
		slices.ContainsFunc(form.Labels, func(label *parser.Atom) bool { return label.Text != other && slices.Contains(Categories, label.Text) })
	var missing, described []string
	for _, s := range samplesOf(c.Language()) {
		_, exact := branches.byNumber[s.number]
		_, covered := branches.byText[s.category]
		// Only a count that is whole shows a missing form, but any number may be left with no branch at all.
		matters := !strings.Contains(s.number, ".") || kind == Number && !hasOther
		if agrees && matters && !exact && !covered && !slices.Contains(missing, s.category) {
			missing, described = append(missing, s.category), append(described, fmt.Sprintf("`%s` (as for %s)", s.category, s.number))
		}
	}
	c.missing(form, missing, fmt.Sprintf("this `case` lacks a plural category of %q: %s", c.Language(), strings.Join(described, ", ")))
}

// countsWords reports whether a branch says its count before a word that must agree, as in `$count items`.
func (c *checker) countsWords(form *parser.Form, branch int) bool {
	sequence, _ := form.Arguments[branch].Body.(*parser.Sequence)
	for i := 1; sequence != nil && i < len(sequence.Terms); i++ {
		count, isVariable := sequence.Terms[i-1].(*parser.Variable)
		word, isWord := sequence.Terms[i].(*parser.Atom)
		if isVariable && isWord && count.String() == form.Head.(*parser.Variable).String() {
			return !IsEnglish(c.Language()) || strings.HasSuffix(word.Text, "s")
		}
	}
	return false
}

// missing offers branches that copy the last one, for the writer to reword.
func (c *checker) missing(form *parser.Form, labels []string, message string) {
	const most = 20
	if len(labels) == 0 {
		return
	}
	fault := c.doubt(parser.Span{Start: form.Start, End: form.Open}, RuleMissingCase, "%s", message)
	if len(labels) > most {
		return
	}
	last := len(form.Labels) - 1
	body, branches := c.statement.Source(form.Arguments[last].Span), make([]string, len(labels))
	for i, label := range labels {
		branches[i] = SpellLabel(label) + ": " + body
	}
	edit := insertion(form.Arguments[last].End, ", "+strings.Join(branches, ", "))
	if form.Labels[last].Text == other {
		edit = insertion(form.Labels[last].Start, strings.Join(branches, ", ")+", ")
	}
	fault.fix("Add the missing branches", edit)
}
