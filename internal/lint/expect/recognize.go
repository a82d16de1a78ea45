package expect

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

// A recognizer looks for a derivation of a text in the expression as it stands. That is far quicker than compiling it, and settles most
// `accepts` lines. It tries no shuffles and does limited work, so only its yes is to be trusted.
type recognizer struct {
	// text has a space after every word. A place is the offset of a word, or the end.
	text  string
	known map[entered][]int
	steps int
}

type entered struct {
	*analysis.Expr
	place int
}

func isRecognized(expr *analysis.Expr, text string) bool {
	r := recognizer{text: strings.TrimLeft(parser.Normalize(text)+" ", " "), known: map[entered][]int{}}
	return slices.Contains(r.after(expr, 0, nil), len(r.text))
}

// after adds the places that an expression can lead to from one.
func (r *recognizer) after(e *analysis.Expr, from int, to []int) []int {
	const mostSteps = 5_000_000
	if r.steps += 1 + len(to)/8; r.steps > mostSteps {
		return to
	}
	switch e.Kind {
	case analysis.Atom:
		if rest, fits := strings.CutPrefix(r.text[from:], e.Text); fits && strings.HasPrefix(rest, " ") {
			return with(to, from+len(e.Text)+1)
		}
	case analysis.Choice:
		for i, arg := range e.Args {
			if !slices.Contains(e.Weights[i], 0) {
				to = r.after(arg, from, to)
			}
		}
	case analysis.Reference:
		reached, isKnown := r.known[entered{e.Args[0], from}]
		if !isKnown {
			reached = r.after(e.Args[0], from, nil)
			r.known[entered{e.Args[0], from}] = reached
		}
		return with(to, reached...)
	case analysis.Interleave:
		return with(to, r.afterPermutations(e, from)...)
	default:
		reached := []int{from}
		for i := 0; i < len(e.Args) && len(reached) > 0; i++ {
			reached = r.afterAny(e.Args[i], reached, nil)
		}
		return with(to, reached...)
	}
	return to
}

func with(places []int, more ...int) []int {
	for _, place := range more {
		if !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}

func (r *recognizer) afterAny(e *analysis.Expr, from, to []int) []int {
	for _, place := range from {
		to = r.after(e, place, to)
	}
	return to
}

func (r *recognizer) afterPermutations(e *analysis.Expr, from int) []int {
	const mostArguments = 8
	if len(e.Args) > mostArguments {
		return nil
	} else if merges := e.Merges(); merges.Other == nil || len(merges.Listed) > 0 {
		return nil
	}
	// afterSet is indexed by the arguments that have been placed.
	afterSet := make([][]int, 1<<len(e.Args))
	afterSet[0] = []int{from}
	for set := range afterSet {
		for i, arg := range e.Args {
			if set>>i&1 == 0 {
				afterSet[set|1<<i] = r.afterAny(arg, afterSet[set], afterSet[set|1<<i])
			}
		}
	}
	return afterSet[len(afterSet)-1]
}
