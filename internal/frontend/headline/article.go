package headline

import (
	"iter"
	"strings"

	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/scoring/dependency"
	"github.com/widl-lang/widl/internal/text/conllu"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/text/records"
)

// These limit how much of an article is used. What a headline needs comes early.
const (
	mostWords = 5000
	mostBytes = 100 << 10
)

// An Article is a text to be given a headline.
type Article struct {
	frontend.Origin

	// Of an article that came parsed, the text is only the first words.
	text        string
	parsed      []sentence
	parsedWords int
	draft       *Draft
}

// IsEmpty reports whether the article has nothing but white space.
func (a *Article) IsEmpty() bool { return strings.TrimSpace(a.text) == "" }

// sentences gives those of the article's start. They are trees only if it came parsed.
func (a *Article) sentences() []sentence {
	if a.parsed != nil {
		return a.parsed
	}
	var all []sentence
	room, start := mostWords, strings.TrimSpace(a.text)
	for text := range prose.Sentences(strings.ToValidUTF8(start[:min(len(start), mostBytes)], "")) {
		s := cleanWords(text)
		if s = s[:min(len(s), room)]; len(s.telegraphic()) == 0 {
			continue
		}
		all = append(all, s)
		if room -= len(s); room == 0 {
			break
		}
	}
	return all
}

// tree parses a sentence with the embedded syntax model, unless it is a tree already.
func (s sentence) tree() sentence {
	const longest = 100
	if s[0].relation != "" {
		return s
	}
	rows := dependency.English().Parse(textsOf(s[:min(len(s), longest)]))
	for i, r := range rows {
		// The model lets a name lack its capital, as in an expression. In an article it has one.
		if r.Tag == "PROPN" && r.Form == strings.ToLower(r.Form) {
			rows[i].Tag = "NOUN"
		}
	}
	return sentenceOf(rows)
}

// Read streams the articles of a file: one for a text, one for each line of JSON Lines, and one for each
// document of CoNLL-U. A [*records.Error] stands in the place of its article, and any other error is the last.
func Read(file *records.Reader) iter.Seq2[*Article, error] {
	return func(yield func(*Article, error) bool) {
		switch {
		case file.IsJSON():
			readJSONLines(file, yield)
		case file.IsCoNLLU():
			conllu.Read(file, func(line int) *Article { return &Article{Origin: frontend.Origin{Line: line}} })(yield)
		default:
			text, err := file.Text("an article")
			yield(&Article{Origin: frontend.Origin{Line: 1}, text: text}, err)
		}
	}
}

func readJSONLines(lines *records.Reader, yield func(*Article, error) bool) {
	for lines.Next() {
		if !yield(readRecord(lines)) {
			return
		}
	}
	if err := lines.Failure(); err != nil {
		yield(nil, err)
	}
}

func readRecord(lines *records.Reader) (*Article, error) {
	const shape = `the line is not an object with a "text" that is a string`
	if lines.Line() == "" {
		return &Article{Origin: frontend.Origin{Line: lines.Number}}, nil
	}
	var record struct {
		Text     *string
		Headline any
	}
	if err := lines.Decode(&record, shape); err != nil {
		return nil, err
	}
	if record.Text == nil {
		return nil, lines.Fault(shape)
	}
	reference, _ := record.Headline.(string)
	return &Article{Origin: frontend.Origin{Line: lines.Number, Reference: reference}, text: *record.Text}, nil
}

// baselineWords is the length of the thesis's baselines (4.3).
const baselineWords = 10

// Lead10 gives the article's first ten pieces between white space.
func (a *Article) Lead10() string {
	var words []string
	for word := range strings.FieldsSeq(a.text) {
		if words = append(words, word); len(words) == baselineWords {
			break
		}
	}
	return strings.Join(words, " ")
}

// Keywords10 gives the ten weightiest keywords, in that order. The article must have been realized.
func (a *Article) Keywords10() string {
	var words []string
	for _, k := range a.draft.keywords.ranked() {
		words = append(words, k.text)
	}
	return strings.Join(words[:min(len(words), baselineWords)], " ")
}
