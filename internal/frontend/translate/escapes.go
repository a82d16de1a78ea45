package translate

import "strings"

var escapes = strings.NewReplacer(
	"&amp;", "&", "&#124;", "|", "&lt;", "<", "&gt;", ">", "&apos;", "'", "&quot;", `"`, "&#91;", "[", "&#93;", "]",
)

// Unescape restores the characters that Moses's tokenizer writes as entities.
func Unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return escapes.Replace(text)
}

// Restore also joins the words that the tokenizer split at a hyphen.
func Restore(text string) string { return strings.ReplaceAll(Unescape(text), " @-@ ", "-") }
