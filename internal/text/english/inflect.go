package english

import (
	"math"
	"strings"

	"github.com/widl-lang/widl/internal/text/inflect"
)

func infinitivesOf(verbs string) map[string]string {
	infinitives := map[string]string{}
	for verb := range strings.SplitSeq(verbs, ",") {
		forms := strings.Fields(verb)
		for _, past := range forms[1:] {
			infinitives[past] = forms[0]
		}
	}
	return infinitives
}

// IsPast knows both the past tense and the participle.
func IsPast(lower string) bool {
	return irregularVerbs[lower] != "" || strings.HasSuffix(lower, "ed") && !notPasts[lower] && !strings.Contains(strings.TrimPrefix(lower, "re-"), "-")
}

// BaseOf gives the infinitive of a past form, or "" if English has no such verb.
func BaseOf(past string) (base string) {
	if base, isIrregular := irregularVerbs[past]; isIrregular {
		return base
	}
	stem, isRegular := strings.CutSuffix(past, "ed")
	if !isRegular || len(stem) < 2 {
		return ""
	}
	if strings.HasSuffix(stem, "is") || strings.HasSuffix(stem, "iz") {
		return stem + "e"
	}
	guesses := []string{stem, stem + "e"}
	if last := len(stem) - 1; stem[last] == 'i' {
		guesses = append(guesses, stem[:last]+"y")
	} else if stem[last] == stem[last-1] {
		guesses = append(guesses, stem[:last])
	}
	best := math.Inf(-1)
	for _, guess := range guesses {
		present := inflect.Present(guess)
		if present == guess {
			return "" // The present of "canned" or "willed" would be that of the modal.
		}
		if fit := Likelihood("to "+guess) + Likelihood(present) + verbOdds(guess); fit > best && Likelihood(guess) > Rarest {
			base, best = guess, fit
		}
	}
	return base
}

// IsPlural goes by the ending alone.
func IsPlural(lower string) bool {
	return strings.HasSuffix(lower, "s") && !strings.HasSuffix(lower, "ss") && !strings.HasSuffix(lower, "'s")
}
