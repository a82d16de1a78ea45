package prose

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// A Style says how words become prose. The zero value is for whole English sentences.
type Style struct {
	Language language.Tag
	// Fragment says that the words may stand in mid-sentence, so the first is left as it is.
	Fragment bool
}

// A Span says where in the prose a value came out, in bytes.
type Span struct {
	Name  string `json:"name"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

// Pretty is [Style.Write] for a text of plain words.
func (s Style) Pretty(text string) string {
	written, _ := s.Write(PlainWords(text))
	return written
}

// Write sets punctuation against its word, drops the marks that a missing part leaves behind, and starts each
// sentence with a capital.
func (s Style) Write(words []Word) (string, []Span) {
	words, ends := withoutDebris(words, s.Fragment)
	w := writer{Style: s, spacing: spacingOf(s.Language), capital: !s.Fragment}
	texts, quotes, size := make([]string, len(words)), quotation{ahead: map[string]int{}}, 0
	for i, word := range words {
		if texts[i] = word.String(); !word.isPlain() && !isPlain(texts[i][0]) {
			// The letter keeps a value from being taken for a mark.
			texts[i] = "x" + texts[i]
		}
		if size += len(texts[i]) + 1; mayHaveRole(word, texts[i]) {
			quotes.ahead[texts[i]]++
		}
	}
	w.out.Grow(size)
	for i, word := range words {
		var role role
		if mayHaveRole(word, texts[i]) {
			if role = apostropheRole(texts, i, &quotes); role == 0 {
				role = quotes.roleOf(texts[i], i == len(words)-1)
			}
		}
		w.add(word, role|word.ownRole())
		w.capital = w.capital || ends[i]
	}
	return w.out.String(), w.spans
}

// mayHaveRole spares most words the rules for marks.
func mayHaveRole(word Word, text string) bool { return word.isPlain() && !isPlainWord(text) }

func isPlainWord(text string) bool {
	for i := range len(text) {
		if !isPlain(text[i]) {
			return false
		}
	}
	return true
}

type writer struct {
	Style
	spacing spacing
	out     strings.Builder
	spans   []Span
	// capital says that a sentence is about to start.
	capital  bool
	last     string
	lastRole role
}

func (w *writer) add(word Word, r role) {
	text := word.String()
	if w.out.Len() > 0 {
		w.out.WriteString(w.spacing.between(w.last, w.lastRole, text, r))
	}
	for i, part := range word {
		if w.capital && i == 0 && part.Kind != Value && (len(word) == 1 || !keepsCase(text)) {
			part.Text = Capital(part.Text, w.Language)
		}
		if part.Name != "" {
			w.spans = append(w.spans, Span{part.Name, w.out.Len(), w.out.Len() + len(part.Text)})
		}
		w.out.WriteString(part.Text)
	}
	switch {
	case isPlainWord(text), text == ",", text == ";", text == ":", word[len(word)-1].Kind == Value:
		w.capital = false
	case strings.ContainsFunc(text, IsAlphanumeric):
		w.capital = endsSentence(lastField(text)) && !w.goesOnAfter(lastField(text))
	case r == closing && !endsSentence(lastField(text)):
		// The sentence goes on in: "Why?" she asked.
		w.capital = w.capital && !strings.HasSuffix(w.last, "?") && !strings.HasSuffix(w.last, "!")
	default:
		w.capital = w.capital || endsSentence(lastField(text))
	}
	w.last, w.lastRole = text, r
}

var (
	// unitsAndAsides are abbreviations that seldom end a sentence which has no stop of its own.
	unitsAndAsides = setOf("oz. lb. lbs. ft. incl. excl. ca. ggf. inkl. evtl. zzgl. bzgl. env. np.")
	dottedOrdinals = setOf("de da nb nn no fi et lv cs sk sl hr sr hu pl tr is")
)

// goesOnAfter reports whether a word's own dot is no full stop, as in the German "am 5. des Monats".
func (w *writer) goesOnAfter(word string) bool {
	base, _, _ := w.Language.Raw()
	return unitsAndAsides[word] || strings.TrimLeft(word, "0123456789") == "." && dottedOrdinals[base.String()]
}

// code matches placeholders such as %s, :name and [name], and addresses such as example.org.
var code = regexp.MustCompile(`[/\\@_{<$#=]|^[^\pL\pN]*[%:&\[~^+]\pL|^%|^\.\pL|\pL\.\pL{2}`)

// keepsCase spares a first word whose case was chosen, such as iPhone, and addresses and placeholders.
func keepsCase(text string) bool {
	first := firstField(text)
	return strings.ContainsFunc(first, unicode.IsUpper) || !isPlainWord(first) && code.MatchString(first)
}

// Capital gives a text's first word a capital, as a language writes it, unless the word keeps its case.
func Capital(text string, tag language.Tag) string {
	start := strings.IndexFunc(text, IsAlphanumeric)
	if start < 0 || keepsCase(text) {
		return text
	}
	first, size := utf8.DecodeRuneInString(text[start:])
	if first < utf8.RuneSelf && first != 'i' {
		return text[:start] + strings.ToUpper(text[start:start+1]) + text[start+1:]
	}
	// Dutch capitalises both letters of "ij".
	if strings.HasPrefix(text[start:], "ij") {
		size++
	}
	return text[:start] + cases.Title(tag, cases.NoLower).String(text[start:start+size]) + text[start+size:]
}
