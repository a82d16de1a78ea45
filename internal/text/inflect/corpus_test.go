package inflect_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/system/unzip"
	"github.com/widl-lang/widl/internal/text/inflect"
)

// These benchmarks measure accuracy on the folder that WIDL_DATA names; docs/quality.md has the method and the figures.
// With -v they list every error.

// A pair is an input, and the answer that a text has for it.
type pair struct{ input, want string }

// lists holds how often each pair occurs, under the name of the function that it tests.
type lists map[string]map[pair]int

var functions = map[string]func(string) string{
	"Article": inflect.Article, "Plural": inflect.Plural, "Present": inflect.Present,
	"Past": inflect.Past, "Participle": inflect.Participle, "Gerund": inflect.Gerund,
}

func BenchmarkDevelopment(b *testing.B) { development(b).measure(b, nil) }

// BenchmarkHeldOut must not guide a change to the rules or the tables.
func BenchmarkHeldOut(b *testing.B) {
	heldOut := lists{}
	heldOut.addTrees(read(b, "trees/ewt-train.conllu.gz"))
	heldOut.addNews(b, read(b, "news/headlines-dev.jsonl")+read(b, "news/headlines-test.jsonl"))
	heldOut.measure(b, development(b))
}

func development(b *testing.B) lists {
	l := lists{}
	l.addTrees(read(b, "trees/ewt-dev.conllu.gz"))
	l.addNews(b, read(b, "news/headlines-train.jsonl.gz"))
	return l
}

func read(b *testing.B, name string) string {
	folder := os.Getenv("WIDL_DATA")
	if folder == "" {
		b.Skip("WIDL_DATA is not set")
	}
	file, err := os.Open(filepath.Join(folder, name))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	reader, err := unzip.IfZipped(bufio.NewReader(file))
	if err != nil {
		b.Fatal(err)
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		b.Fatal(err)
	}
	return string(text)
}

func (l lists) add(function, input, want string) {
	if l[function] == nil {
		l[function] = map[pair]int{}
	}
	l[function][pair{input, want}]++
}

var (
	functionOfTag = map[string]string{"NOUN NNS": "Plural", "VERB VBZ": "Present", "VERB VBD": "Past", "VERB VBN": "Participle", "VERB VBG": "Gerund"}
	// A capital A is too often a letter or part of a name.
	articleAndWord = regexp.MustCompile(`(?:^|\s)(an?|An) (\S*[\pL\d]\S*)`)
)

// addTrees leaves out the words that the treebank marks as typos or abbreviations. It reads the columns itself, since
// package conllu drops the Penn tags.
func (l lists) addTrees(text string) {
	for line := range strings.Lines(text) {
		columns := strings.Split(line, "\t")
		if len(columns) != 10 || strings.Contains(columns[5], "Typo=Yes") || strings.Contains(columns[5], "Abbr=Yes") {
			continue
		}
		if function := functionOfTag[columns[3]+" "+columns[4]]; function != "" {
			l.add(function, strings.ToLower(columns[2]), strings.ToLower(columns[1]))
		}
	}
}

func (l lists) addNews(b *testing.B, text string) {
	for line := range strings.Lines(text) {
		var article struct{ Text string }
		if err := json.Unmarshal([]byte(line), &article); err != nil {
			b.Fatal(err)
		}
		for _, match := range articleAndWord.FindAllStringSubmatch(article.Text, -1) {
			l.add("Article", strings.TrimRight(match[2], `.,;:!?")`), strings.ToLower(match[1]))
		}
	}
}

// measure counts each distinct pair as a type. A word is a distinct input, and is right if no other answer is more
// frequent, which discounts some of the writers' slips. An unseen type is one whose input is not in the other lists.
func (l lists) measure(b *testing.B, other lists) {
	for _, name := range slices.Sorted(maps.Keys(l)) {
		b.Run(name, func(b *testing.B) {
			seen := map[string]bool{}
			for p := range other[name] {
				seen[p.input] = true
			}
			var errors []string
			all, right := map[string]int{}, map[string]int{}
			most := map[string]int{}
			for p, count := range l[name] {
				most[p.input] = max(most[p.input], count)
				weights := map[string]int{"tokens": count, "types": 1}
				if other != nil && !seen[p.input] {
					weights["unseen"] = 1
				}
				got := functions[name](p.input)
				for unit, weight := range weights {
					if all[unit] += weight; got == p.want {
						right[unit] += weight
					}
				}
				if got != p.want {
					errors = append(errors, fmt.Sprintf("%s: %s, not %s (%d)", p.input, p.want, got, count))
				}
			}
			for input, count := range most {
				if all["words"]++; l[name][pair{input, functions[name](input)}] == count {
					right["words"]++
				}
			}
			for unit, count := range all {
				b.ReportMetric(float64(count), unit)
				b.ReportMetric(100*float64(right[unit])/float64(count), "%"+unit)
			}
			b.ReportMetric(0, "ns/op")
			if testing.Verbose() {
				slices.Sort(errors)
				b.Log(strings.Join(errors, "; "))
			}
		})
	}
}
