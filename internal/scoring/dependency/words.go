package dependency

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/text/conllu"
	"github.com/widl-lang/widl/internal/text/numeral"
	"github.com/widl-lang/widl/internal/text/prose"
)

// This file reconciles a treebank's words with those of an expression. "long-term" and "$5" are one word to the model, and
// "didn't" is two.

var apostrophes = strings.NewReplacer("’", "'")

// spell gives a word as the model's vocabulary has it.
func spell(word string) string {
	// 1 keeps its own place, since a singular follows it.
	if kind, ok := numeral.Kind(word); ok && word != "1" {
		return kind
	}
	return strings.ToLower(apostrophes.Replace(word))
}

func isCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// isIgnored holds for brackets and quotation marks, which can stand almost anywhere.
func isIgnored(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool {
		return r != '"' && r != '`' && !unicode.In(r, unicode.Ps, unicode.Pe, unicode.Pi, unicode.Pf)
	})
}

func endsSentence(word string) bool { return strings.Trim(word, ".?!。？！") == "" }

// without takes words out. Their dependents go to the nearest word above that stays.
func (t tree) without(goes func(i int) bool) (kept tree) {
	index := make([]int, len(t))
	for i, w := range t {
		if index[i] = noHead; !goes(i) {
			index[i], kept = len(kept), append(kept, w)
		}
	}
	for i := range kept {
		head := kept[i].Head
		for head != noHead && index[head] == noHead {
			head = t[head].Head
		}
		if kept[i].Head = head; head != noHead {
			kept[i].Head = index[head]
		}
	}
	return kept
}

// joinCompounds makes one word of pieces that hyphens or signs join. The highest piece stands for them all.
func (t tree) joinCompounds() tree {
	isPiece := make([]bool, len(t))
	var end int
	for start := 0; start < len(t); start = end {
		top, written := start, t[start].Form
		for end = start + 1; end < len(t) && conllu.ContinuesCompound(t, end); end++ {
			if written += t[end].Form; !t.isUnder(end, top) {
				top = end
			}
		}
		for i := start; i < end; i++ {
			if isPiece[i] = i != top; isPiece[i] && !t.isUnder(top, i) {
				t[i].Head = top
			}
		}
		if end > start+1 {
			t[top].Form, t[top].Lemma, t[top].Joined = written, written, t[end-1].Joined
		}
	}
	return t.without(func(i int) bool { return isPiece[i] || isIgnored(t[i].Form) && t[i].Tag == "PUNCT" })
}

// splits part the words that a treebank parts.
type splits struct {
	// Words holds those that no clitic explains, such as "won't" and "du".
	Words map[string][]string `json:"words"`
	// Clitics have an apostrophe, and can end or start any word: "'s", "l'". The longest come first.
	Suffixes []string `json:"suffixes"`
	Prefixes []string `json:"prefixes"`
}

func (s *splits) of(word string) []string {
	lower := strings.ToLower(word)
	if parts, found := s.Words[lower]; found {
		return parts
	}
	if len(lower) != len(word) || !strings.Contains(word, "'") {
		return []string{word}
	}
	for _, suffix := range s.Suffixes {
		if host := len(word) - len(suffix); host > 0 && lower[host:] == suffix {
			return []string{word[:host], suffix}
		}
	}
	for _, prefix := range s.Prefixes {
		if len(word) > len(prefix) && strings.HasPrefix(lower, prefix) {
			return []string{word[:len(prefix)], word[len(prefix):]}
		}
	}
	return []string{word}
}

// splitCounts count, for each written word that a treebank has parted, each way to part it. Spaces lie between the parts.
type splitCounts map[string]map[string]int

func (c splitCounts) add(t tree) {
	var end int
	for start := 0; start < len(t); start = end {
		written, parts := t[start].Written, t[start].Form
		for end = start + 1; end < len(t) && (t[end-1].Fused || t[end-1].Joined && t[end-1].Tag != "PUNCT" && t[end].Tag != "PUNCT"); end++ {
			written, parts = written+t[end].Written, parts+" "+t[end].Form
		}
		if written = spell(written); end > start+1 && len(prose.Words(written)) == 1 {
			if c[written] == nil {
				c[written] = map[string]int{}
			}
			c[written][strings.ToLower(apostrophes.Replace(parts))]++
		}
	}
}

// splits takes how often each word was seen whole.
func (c splitCounts) splits(whole func(word string) int) splits {
	const leastHosts = 3
	usual, suffixes, prefixes := map[string][]string{}, map[string]int{}, map[string]int{}
	for written, ways := range c {
		way := slices.MaxFunc(slices.Sorted(maps.Keys(ways)), func(a, b string) int { return ways[a] - ways[b] })
		if parts := strings.Fields(way); ways[way] > whole(written) && len(parts) > 1 {
			usual[written] = parts
			suffixes[parts[len(parts)-1]]++
			prefixes[parts[0]]++
		}
	}
	clitics := func(hosts map[string]int) []string {
		maps.DeleteFunc(hosts, func(clitic string, count int) bool { return count < leastHosts || !strings.Contains(clitic, "'") })
		return slices.SortedFunc(maps.Keys(hosts), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	}
	s := splits{Suffixes: clitics(suffixes), Prefixes: clitics(prefixes)}
	maps.DeleteFunc(usual, func(written string, parts []string) bool { return slices.Equal(s.of(written), parts) })
	s.Words = usual
	return s
}

// A token is a word of the model in a text.
type token struct {
	form string
	// word is the index of the text's word that it is, or is a part of.
	word int
}

// MostWords is the length past which a sentence is scored in pieces, since the time to parse grows with its cube.
const MostWords = 40

// pieces cuts a text after each mark that ends a sentence. A sentence that is too long is cut again, at its last
// punctuation within the limit if that lies in the second half.
func (s *splits) pieces(words []string) (pieces [][]token) {
	var piece []token
	for i, word := range words {
		if isIgnored(word) {
			continue
		}
		for _, form := range s.of(word) {
			piece = append(piece, token{form, i})
		}
		end := 0
		if len(piece) > MostWords {
			for end = MostWords; end > MostWords/2 && strings.ContainsFunc(piece[end-1].form, prose.IsAlphanumeric); {
				end--
			}
			if end == MostWords/2 {
				end = MostWords
			}
		} else if endsSentence(word) {
			end = len(piece)
		}
		if end > 0 {
			pieces, piece = append(pieces, piece[:end]), piece[end:]
		}
	}
	if len(piece) > 0 {
		pieces = append(pieces, piece)
	}
	return pieces
}
