package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
)

// A spacing is what a language does between words.
type spacing struct {
	// none says that words run together.
	none bool
	// setOff holds the marks that take a no-break space on their inner side.
	setOff string
}

var spaceless = setOf("zh yue ja th lo km my")

func spacingOf(tag language.Tag) spacing {
	base, _, region := tag.Raw()
	switch {
	case base.String() == "fr" && region.String() == "CA":
		return spacing{setOff: ":%«»"}
	case base.String() == "fr":
		return spacing{setOff: ";:!?%«»"}
	case base.String() == "de":
		return spacing{setOff: "%"}
	}
	return spacing{none: spaceless[base.String()]}
}

func (s spacing) between(left string, leftRole role, right string, rightRole role) string {
	end, _ := utf8.DecodeLastRuneInString(left)
	start, _ := utf8.DecodeRuneInString(right)
	switch {
	case s.setOff != "" && !unicode.IsSpace(end) && !unicode.IsSpace(start) && (left == "«" && strings.Contains(s.setOff, left) ||
		rightRole&closing != 0 && strings.ContainsRune(s.setOff, start) && (start == '»' || !strings.ContainsRune("!?", end))):
		return "\u00a0"
	case leftRole&opening != 0, rightRole&closing != 0, s.none && (!needsSpace(end) || !needsSpace(start)):
		return ""
	}
	return " "
}

// needsSpace is for foreign words within a language that has no spaces.
func needsSpace(r rune) bool {
	return unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek) || '0' <= r && r <= '9'
}
