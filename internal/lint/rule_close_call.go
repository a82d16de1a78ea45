package lint

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/inflect"
	"github.com/widl-lang/widl/realize"
)

var closeCall = register(Rule{
	Name:    "close-call",
	Level:   Hint,
	Summary: "The best two sentences differ only in a word's form, and by little.",
	Reason: "The models are then guessing at agreement, and another value or a small edit may tip them the wrong way. State " +
		"the agreement instead: with `case` on a number, with `pick` for a choice that two places share, or with `form`. The rule " +
		"knows the English forms of number and person, and `a` and `an`. It speaks when the second sentence is at least half " +
		"as likely as the first, and is silent under a neural model, and where a brief search does not settle the two.",
	Bad:  "news = the committee or(meets, meet) today",
	Good: "news = the committee meets today",

	declaration: checkCloseCall,
})

func checkCloseCall(p *pass) {
	const leastShare = 0.5
	if p.scoring == nil || p.Expr == nil || !offersForms(p.Expr) {
		return
	}
	// The limits are in counted work, so the finding is the same on any machine.
	options := realize.Options{Scoring: *p.scoring, K: 2, Confidence: 0.9, Timeout: 20 * time.Millisecond, Repeatable: true, Memory: 16 << 20}
	found, err := realize.Search(context.Background(), p.Expr, options)
	if err != nil || !found.Settled() || len(found.Realizations) < 2 {
		return
	}
	best, next := found.Realizations[0], found.Realizations[1]
	share := math.Pow(10, next.Score-best.Score)
	if chosen, other, differ := soleDifference(best.Text, next.Text); differ && share >= leastShare && areForms(chosen, other) {
		p.report(p.head(), "the best sentence has %s, but with %s it is %.0f%% as likely; settle the form with `case`, `pick` or `form`", display.Quote(chosen), display.Quote(other), 100*share)
	}
}

// soleDifference finds the one word in which two texts differ. A lone word has nothing to agree with.
func soleDifference(a, b string) (first, second string, found bool) {
	ours, theirs := strings.Fields(a), strings.Fields(b)
	if len(ours) != len(theirs) || len(ours) < 2 {
		return "", "", false
	}
	for i := range ours {
		if ours[i] != theirs[i] {
			return ours[i], theirs[i], slices.Equal(ours[i+1:], theirs[i+1:])
		}
	}
	return "", "", false
}

// irregularForms leads from one form of a function word to another.
var irregularForms = map[string][]string{
	"a": {"an"}, "this": {"these"}, "that": {"those"}, "is": {"are", "am"}, "are": {"am"}, "was": {"were"},
	"isn't": {"aren't"}, "wasn't": {"weren't"}, "hasn't": {"haven't"}, "doesn't": {"don't"},
	"it": {"they", "them"}, "its": {"their"}, "itself": {"themselves"},
}

func otherForms(word string) []string {
	if forms, found := irregularForms[word]; found {
		return forms
	}
	return slices.DeleteFunc([]string{inflect.Plural(word), inflect.Present(word)}, func(form string) bool { return form == word })
}

func areForms(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	return slices.Contains(otherForms(a), b) || slices.Contains(otherForms(b), a)
}

// offersForms spares most expressions the search. It reports whether the choices near the top hold two forms of a word.
func offersForms(e *analysis.Expr) bool {
	room, words := 400, map[string]bool{}
	var visit func(e *analysis.Expr, inChoice bool)
	visit = func(e *analysis.Expr, inChoice bool) {
		if room--; inChoice && e.Kind == analysis.Atom {
			for word := range strings.FieldsSeq(e.Text) {
				words[strings.ToLower(word)] = true
			}
		}
		for i := 0; i < len(e.Args) && room > 0; i++ {
			visit(e.Args[i], inChoice || e.Kind == analysis.Choice)
		}
	}
	visit(e, false)
	for word := range words {
		if slices.ContainsFunc(otherForms(word), func(form string) bool { return words[form] }) {
			return true
		}
	}
	return false
}
