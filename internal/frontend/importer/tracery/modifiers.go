package tracery

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/frontend/importer"
)

// These follow the base English modifiers of Tracery 2, faults and all, so that a grammar goes on saying what it did.
var modifiers = map[string]*importer.Modifier{
	"a":             {Name: "a", Form: "a", Reach: importer.FirstWord, Apply: withArticle},
	"capitalize":    {Name: "capitalize", Form: "capital", Reach: importer.FirstWord, Apply: capitalized},
	"s":             {Name: "s", Form: "plural", Reach: importer.LastWord, Apply: withS},
	"ed":            {Name: "ed", Form: "past", Reach: importer.LastWord, Apply: withEd},
	"firstS":        {Name: "firstS", Form: "present", Reach: importer.FirstWord, Apply: withFirstS},
	"capitalizeAll": {Name: "capitalizeAll", Reach: importer.AllWords, Apply: func(s string) string { return letters.ReplaceAllStringFunc(s, capitalized) }},
	// Other versions have these.
	"uppercase": {Name: "uppercase", Reach: importer.AllWords, Apply: strings.ToUpper},
	"lowercase": {Name: "lowercase", Reach: importer.AllWords, Apply: strings.ToLower},
}

var (
	letters      = regexp.MustCompile(`[a-zA-Z0-9]+`)
	takesAn      = regexp.MustCompile(`(?i)^([aeio]|u$|u.$|u.[^i])`)
	consonantY   = regexp.MustCompile(`(?:^|[^aeiouAEIOU])y$`)
	replaceWords = regexp.MustCompile(`^replace\(([^,)]+),([^,)]*)\)$`)
)

// modifierOf gives nil for one that is unknown.
func modifierOf(name string) *importer.Modifier {
	if arguments := replaceWords.FindStringSubmatch(name); arguments != nil {
		return &importer.Modifier{Name: "replace", Reach: importer.AllWords, Apply: strings.NewReplacer(arguments[1], arguments[2]).Replace}
	}
	return modifiers[name]
}

func capitalized(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	return strings.ToUpper(s[:size]) + s[size:]
}

func withArticle(s string) string {
	if takesAn.MatchString(s) {
		return "an " + s
	}
	return "a " + s
}

func withS(s string) string {
	switch {
	case consonantY.MatchString(s):
		return strings.TrimSuffix(s, "y") + "ies"
	case strings.TrimRight(s, "shx") != s:
		return s + "es"
	}
	return s + "s"
}

func withFirstS(s string) string {
	first, rest, _ := strings.Cut(s, " ")
	return strings.TrimSpace(withS(first) + " " + rest)
}

func withEd(s string) string {
	switch {
	case consonantY.MatchString(s):
		return strings.TrimSuffix(s, "y") + "ied"
	case strings.TrimRight(s, "ey") != s:
		return s + "d"
	}
	return s + "ed"
}
