package widl_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/internal/tune/bleu"
)

// docs/speed.md and docs/quality.md give the figures of these benchmarks, with their methods.

type sampleMessage struct {
	name, folder, file, template string
	// record gives values that differ for each number, so that nothing is gained by remembering an answer.
	record func(i int) map[string]any
}

var sampleMessages = []sampleMessage{
	{"billing", "examples/billing", "notices", "reminder", func(i int) map[string]any {
		return map[string]any{
			"name": "Ana Díaz " + strconv.Itoa(i), "count": 1 + i%4, "amount": fmt.Sprintf("$1,%03d.50", i),
			"items": []string{"hosting", "storage", "support"}, "note": "order A-" + strconv.Itoa(i),
		}
	}},
	{"restaurant", "examples/restaurants", "venues", "venue", func(i int) map[string]any {
		return map[string]any{
			"name": "Aromi " + strconv.Itoa(i), "eatType": "pub", "food": "Italian", "priceRange": []string{"less than £20", "cheap"}[i%2],
			"rating": []string{"5 out of 5", "low", "high"}[i%3], "area": "city centre", "near": "Clare Hall", "familyFriendly": "yes",
		}
	}},
}

func (m sampleMessage) records() (records []map[string]any) {
	for i := range 1000 {
		records = append(records, m.record(i))
	}
	return records
}

func BenchmarkSay(b *testing.B) {
	const withSyntax = "[[models]]\npath = 'builtin'\n[[models]]\npath = 'builtin-syntax'\nweight = 1.25\n"
	for _, m := range sampleMessages {
		for name, settings := range map[string]string{m.name: "", m.name + "+syntax": withSyntax} {
			folder := b.TempDir()
			if err := errors.Join(os.CopyFS(folder, os.DirFS(m.folder)), os.WriteFile(filepath.Join(folder, "widl.toml"), []byte(settings), 0o600)); err != nil {
				b.Fatal(err)
			}
			library, records := load(b, os.DirFS(folder)), m.records()
			b.Run(name, func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					if _, err := library.Say(b.Context(), m.file+"."+m.template, records[i%len(records)]); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkPeers times whole processes that say one message, and has the peers time their messages as BenchmarkSay does.
// It needs GNU time, and NODE_PATH to lead to rosaenlg and @fluent/bundle.
func BenchmarkPeers(b *testing.B) {
	timer, err := exec.LookPath("time")
	if err != nil || os.Getenv("NODE_PATH") == "" {
		b.Skip("this needs GNU time and NODE_PATH")
	}
	run := func(b *testing.B, command ...string) (lastLine float64) {
		output, err := exec.Command(command[0], command[1:]...).CombinedOutput()
		if err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
		fields := strings.Fields("0 " + string(output))
		lastLine, _ = strconv.ParseFloat(fields[len(fields)-1], 64)
		return lastLine
	}
	program := filepath.Join(b.TempDir(), "widl")
	run(b, "go", "build", "-o", program, "./cmd/widl")
	for _, m := range sampleMessages {
		one, all := writeRecords(b, m.records()[:1]), writeRecords(b, m.records())
		for _, command := range [][]string{
			{"widl", program, "say", filepath.Join(m.folder, m.file+".widl"), "--name", m.template, "--data"},
			{"rosaenlg", "node", "testdata/peers/say.mjs", "rosaenlg", m.name},
			{"fluent", "node", "testdata/peers/say.mjs", "fluent", m.name},
		} {
			b.Run(m.name+"/"+command[0], func(b *testing.B) {
				var kilobytes float64
				for b.Loop() {
					kilobytes = run(b, slices.Concat([]string{timer, "-f", "%M"}, command[1:], []string{one})...)
				}
				if b.ReportMetric(kilobytes/1024, "peak-MB"); command[0] != "widl" {
					b.ReportMetric(run(b, slices.Concat(command[1:], []string{all, "1000"})...), "µs/message")
				}
			})
		}
	}
}

func writeRecords(b *testing.B, records []map[string]any) string {
	var lines bytes.Buffer
	path := filepath.Join(b.TempDir(), "records.jsonl")
	for _, record := range records {
		_ = json.NewEncoder(&lines).Encode(record) // These values always encode.
	}
	if err := os.WriteFile(path, lines.Bytes(), 0o644); err != nil {
		b.Fatal(err)
	}
	return path
}

// factWords finds the words that say each fact of a restaurant whose value is not simply copied.
var factWords = map[string]*regexp.Regexp{
	"food": regexp.MustCompile(`\bfood\b`), "priceRange": regexp.MustCompile(`price range`),
	"rating": regexp.MustCompile(`customer rating`), "familyFriendly": regexp.MustCompile(`\bfriendly\b`),
}

// BenchmarkRestaurants says every record of the E2E data with the example library.
func BenchmarkRestaurants(b *testing.B) {
	if os.Getenv("WIDL_DATA") == "" {
		b.Skip("WIDL_DATA is not set")
	}
	type example struct {
		Values     map[string]string
		References []string
	}
	read := func(file *records.Reader) iter.Seq2[example, error] {
		return func(yield func(example, error) bool) {
			for more := true; more && file.Next(); {
				var e example
				err := file.Decode(&e, "values and references")
				more = yield(e, err)
			}
		}
	}
	library, words := load(b, os.DirFS("examples/restaurants")), regexp.MustCompile(`[\pL\pN]+|\S`)
	split := func(text string) []string { return words.FindAllString(strings.ToLower(text), -1) }
	for b.Loop() {
		var total bleu.Stats
		said := 0
		for e, err := range corpus.Records(corpus.Source{}, filepath.Join(os.Getenv("WIDL_DATA"), "frames", "e2e-dev.jsonl.gz"), read) {
			text, sayErr := library.Say(b.Context(), "venues.venue", e.Values)
			if err = errors.Join(err, sayErr, checkFacts(text, e.Values)); err != nil {
				b.Fatalf("%v: %q: %v", e.Values, text, err)
			}
			var references [][]string
			for _, reference := range e.References {
				references = append(references, split(reference))
			}
			total.Add(bleu.Count(split(text), references...))
			said++
		}
		b.ReportMetric(total.Score(), "BLEU")
		b.ReportMetric(float64(said), "records")
	}
}

func checkFacts(text string, values map[string]string) error {
	_, list, _ := strings.Cut(text, ". It ")
	items, facts := strings.FieldsFunc(strings.Replace(strings.TrimSuffix(list, "."), " and ", ",", 1), func(r rune) bool { return r == ',' }), 0
	for name, value := range values {
		within := text
		if words := factWords[name]; words != nil {
			facts++
			if items := slices.DeleteFunc(slices.Clone(items), func(item string) bool { return !words.MatchString(item) }); len(items) == 1 {
				within = items[0]
			} else {
				return fmt.Errorf("%s is said %d times", name, len(items))
			}
		}
		if name == "familyFriendly" && strings.Contains(within, " not ") != (value == "no") ||
			name != "familyFriendly" && strings.Count(strings.ToLower(within), strings.ToLower(value)) != 1 {
			return fmt.Errorf("the value of %s is not said once", name)
		}
	}
	if len(items) != facts || strings.Count(list, ",") != max(facts-2, 0) || strings.LastIndex(list, ",") > strings.Index(list, " and ") {
		return errors.New("the list is broken")
	}
	return nil
}
