package expression

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/template/say"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/realize"
)

// datasetFlags make samples into training data.
type datasetFlags struct {
	Spans     bool     `group:"Training data:" help:"Mark where public definitions and inputs came out, and draw from no private definition."`
	Entities  []string `name:"entity" group:"Training data:" placeholder:"NAME" help:"Mark only those of this name, in which * stands for any text. May be repeated."`
	Split     *string  `group:"Training data:" enum:"train,test" placeholder:"train|test" help:"Give only the sentences of this part. No sentence is in both, whatever the seed or the file."`
	TestShare float64  `group:"Training data:" default:"0.2" placeholder:"P" help:"The share of all sentences that are in the test part (0.2)."`

	// marked has the patterns of Entities that some span has matched.
	marked map[string]bool
}

func (f datasetFlags) check() error {
	for _, pattern := range f.Entities {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("--entity %q: %w", pattern, err)
		}
	}
	if !(0 < f.TestShare && f.TestShare < 1) {
		return errors.New("--test-share must lie between 0 and 1")
	}
	return nil
}

// isInSplit goes by a sentence's letters and digits alone, so that two spellings of one are on the same side.
func (f datasetFlags) isInSplit(text string) bool {
	if f.Split == nil {
		return true
	}
	letters := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !prose.IsAlphanumeric(r) })
	hash := sha256.Sum256([]byte(strings.Join(letters, "")))
	return (float64(binary.BigEndian.Uint64(hash[:])) < f.TestShare*math.MaxUint64) == (*f.Split == "test")
}

type sampleJSON struct {
	Name   string  `json:"name"`
	Line   int     `json:"line"`
	Text   string  `json:"text"`
	Pretty *string `json:"pretty,omitempty"`
	// Spans count in Pretty if there is one.
	Spans []prose.Span `json:"spans,omitzero"`
}

func (line sampleJSON) shown() string { return *cmp.Or(line.Pretty, &line.Text) }

func (f datasetFlags) addSpans(ctx context.Context, e expression, line *sampleJSON, isPretty bool) error {
	var tag *language.Tag
	if isPretty {
		tag = &e.language
	}
	written, spans, err := say.Spans(ctx, e.Expr, line.Text, tag, realize.Options{})
	if line.Spans = []prose.Span{}; isPretty {
		line.Pretty = &written
	}
	for _, span := range spans {
		isWanted := f.Entities == nil
		for _, pattern := range f.Entities {
			if whole, _ := path.Match(pattern, span.Name); whole || pattern == entityOf(span.Name) {
				isWanted, f.marked[pattern] = true, true
			}
		}
		if isWanted {
			line.Spans = append(line.Spans, span)
		}
	}
	return err
}

var index = regexp.MustCompile(`\[\d+\]`)

// entityOf leaves out the prefix of an import, and the index of an item.
func entityOf(name string) string {
	name = index.ReplaceAllString(name, "")
	return name[strings.LastIndex(name, ".")+1:]
}

func (line sampleJSON) inCharacters() sampleJSON {
	if line.Spans != nil {
		line.Spans = inCharacters(line.shown(), line.Spans)
	}
	return line
}

var rasaBrackets = strings.NewReplacer("[", "(", "]", ")", "\n", " ", "\r", " ", "\t", " ")

// marked writes "[Kitchen](area)". Marks cannot nest, so it takes the innermost, and of two on the same words the outer.
func (line sampleJSON) marked(isRasa bool) string {
	var out strings.Builder
	text, done := line.shown(), 0
	if isRasa {
		// Rasa has no way to escape a bracket, and would take it for a mark.
		text = rasaBrackets.Replace(text)
	}
	for i, span := range line.Spans {
		isWithin := func(other prose.Span) bool {
			return other.Start >= span.Start && other.End <= span.End && other.End-other.Start < span.End-span.Start
		}
		if span.Start >= done && !slices.ContainsFunc(line.Spans[i+1:], isWithin) {
			fmt.Fprintf(&out, "%s[%s](%s)", text[done:span.Start], text[span.Start:span.End], entityOf(span.Name))
			done = span.End
		}
	}
	return out.String() + text[done:]
}

const rasaFormat, rasaHeader = "rasa", "version: \"3.1\"\nnlu:\n"

func writeRasa(w io.Writer, line sampleJSON, isFirst bool) error {
	if isFirst {
		fmt.Fprintf(w, "- intent: %s\n  examples: |\n", strconv.Quote(cmp.Or(line.Name, "line-"+strconv.Itoa(line.Line))))
	}
	_, err := fmt.Fprintf(w, "    - %s\n", display.Printable(line.marked(true)))
	return err
}
