package english

import (
	"math"
	"strings"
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

func isGerund(lower string) bool {
	return strings.HasSuffix(lower, "ing") && !notGerunds[lower] && !strings.Contains(lower, "-")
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
		if fit := Likelihood("to "+guess) + Likelihood(ThirdPerson(guess)) + verbOdds(guess); fit > best && Likelihood(guess) > Rarest {
			base, best = guess, fit
		}
	}
	return base
}

// ThirdPerson gives the present tense of a verb after "he".
func ThirdPerson(base string) string {
	for _, end := range []string{"s", "sh", "ch", "x", "z", "o"} {
		if strings.HasSuffix(base, end) {
			return base + "es"
		}
	}
	if stem, ok := strings.CutSuffix(base, "y"); ok && strings.TrimRight(stem, "aeou") == stem {
		return stem + "ies"
	}
	return base + "s"
}

// IsPlural goes by the ending alone.
func IsPlural(lower string) bool {
	return strings.HasSuffix(lower, "s") && !strings.HasSuffix(lower, "ss") && !strings.HasSuffix(lower, "'s")
}
