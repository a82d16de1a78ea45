package learn

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/parser"
)

// Limits on what is read. Time and memory are linear in the first two.
const (
	mostTexts = 100_000
	mostWords = 200
	mostKeys  = 64
)

// An Example is some values with the texts that say them.
type Example struct {
	Line   int
	Values map[string]any
	Texts  []string
	// facts has the text of each value that is there, under its path: "customer.city".
	facts map[string]string
	// marks holds, for each text, the stretches that are known to say a fact.
	marks [][]prose.Span
}

// ReadExamples takes JSON Lines, a JSON array or CSV, and stops at the first fault.
func ReadExamples(file *records.Reader) (all []*Example, err error) {
	read, texts, kinds := readRows, 0, map[string]string{}
	if file.IsJSON() {
		read = readObjects
	}
	err = read(file, func(e *Example) error {
		e.Line, e.facts = file.Number, map[string]string{}
		if err := e.flatten("", e.Values, kinds); err != nil {
			return file.Fault("%v", err)
		} else if err := e.takeMarks(); err != nil {
			return file.Fault("%v", err)
		}
		if all, texts = append(all, e), texts+len(e.Texts); texts > mostTexts {
			return file.Fault("there may be at most %d texts", mostTexts)
		}
		return nil
	})
	if err == nil && all == nil {
		err = errors.New(file.Name + " has no examples")
	}
	return all, err
}

func readObjects(file *records.Reader, add func(*Example) error) error {
	const shape = `an example is an object such as {"values": {"name": "Ana"}, "text": "Hello, Ana."}, or has a list of "references" for its text`
	for file.Next() {
		if file.Line() == "" {
			continue
		}
		var object struct {
			Values     json.RawMessage
			Text       string
			References []string
			Spans      []prose.Span
		}
		if err := file.Decode(&object, shape); err != nil {
			return err
		}
		e := &Example{Texts: append([]string{object.Text}, object.References...), marks: [][]prose.Span{object.Spans}}
		values := json.NewDecoder(strings.NewReader(string(object.Values)))
		if values.UseNumber(); values.Decode(&e.Values) != nil || e.Values == nil {
			return file.Fault("%s", shape)
		} else if err := add(e); err != nil {
			return err
		}
	}
	return file.Failure()
}

func readRows(file *records.Reader, add func(*Example) error) error {
	if file.FirstLine() == "" {
		return nil
	}
	table, err := file.AsTable()
	if err != nil {
		return err
	}
	textColumn := slices.IndexFunc(table.Header, func(name string) bool { return strings.EqualFold(name, "text") })
	if textColumn < 0 {
		return file.Fault(`expected JSON Lines of {"values", "text"}, or CSV with a column called text`)
	}
	for {
		row, err := table.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case strings.Join(row, "") == "":
			continue
		}
		e := &Example{Values: map[string]any{}, Texts: []string{row[textColumn]}}
		for column, cell := range row {
			if column != textColumn && cell != "" && !setPath(e.Values, table.Header[column], cell) {
				return file.Fault("the column %q clashes with another", table.Header[column])
			}
		}
		if err := add(e); err != nil {
			return err
		}
	}
}

// setPath reports whether the place was free.
func setPath(record map[string]any, path string, value any) bool {
	name, rest, isNested := strings.Cut(path, ".")
	if record[name] == nil && isNested {
		record[name] = map[string]any{}
	} else if record[name] == nil {
		record[name] = value
		return true
	}
	inner, isRecord := record[name].(map[string]any)
	return isNested && isRecord && setPath(inner, rest, value)
}

// flatten finds the facts of a record. kinds holds what each path has been so far.
func (e *Example) flatten(prefix string, record map[string]any, kinds map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(record)) {
		path := prefix + norm.NFC.String(name)
		kind, text := describe(record[name])
		switch {
		case kind == "":
			continue
		case !parser.IsName(norm.NFC.String(name)):
			return fmt.Errorf("%q cannot be the name of an input; start with a letter, and use letters, digits, - and _", name)
		case kind == listOfRecords:
			return fmt.Errorf("%s is %s, which cannot be learned; make an example of each item", path, kind)
		case kinds[path] != "" && kinds[path] != kind:
			return fmt.Errorf("%s is %s here, and %s above", path, kind, kinds[path])
		}
		if kinds[path] = kind; len(kinds) > mostKeys {
			return fmt.Errorf("the examples may have at most %d keys", mostKeys)
		}
		if at := strings.LastIndex(text, " and "); kind == "a list" && at >= 0 {
			end := " or " + text[at+len(" and "):]
			if slices.ContainsFunc(e.Texts, func(written string) bool { return strings.Contains(strings.ToLower(written), strings.ToLower(end)) }) {
				text = text[:at] + end
			}
		}
		if inner, isRecord := record[name].(map[string]any); !isRecord {
			e.facts[path] = text
		} else if err := e.flatten(path+".", inner, kinds); err != nil {
			return err
		}
	}
	return nil
}

const listOfRecords = "a list of records or lists"

// describe gives no kind for a value that is absent.
func describe(value any) (kind, text string) {
	switch value := value.(type) {
	case map[string]any:
		return "a record", ""
	case bool:
		return "a flag", fmt.Sprint(value)
	case []any:
		var items []string
		for _, item := range value {
			if kind, text := describe(item); kind == "a text" {
				items = append(items, text)
			} else if kind != "" {
				return listOfRecords, ""
			}
		}
		if last := len(items) - 1; last > 0 {
			return "a list", strings.Join(items[:last], ", ") + " and " + items[last]
		} else if last == 0 {
			return "a list", items[0]
		}
	case string, json.Number:
		if text = parser.Normalize(fmt.Sprint(value)); text != "" {
			return "a text", text
		}
	}
	return "", ""
}

var inlineMark = regexp.MustCompile(`\[([^\[\]]+)\]\(([^()\s]+)\)`)

// inBytes takes spans that count code points, as those of `widl say` do. An end outside the text becomes -1.
func inBytes(text string, spans []prose.Span) (converted []prose.Span) {
	offsets := map[int]int{}
	for offset := range text + " " {
		offsets[len(offsets)] = offset + 1
	}
	for _, span := range spans {
		converted = append(converted, prose.Span{Name: span.Name, Start: offsets[span.Start] - 1, End: offsets[span.End] - 1})
	}
	return converted
}

// takeMarks drops the blank texts, and turns each "[words](key)" into its words.
func (e *Example) takeMarks() error {
	texts, given := e.Texts, slices.Concat(e.marks, make([][]prose.Span, len(e.Texts)))
	e.Texts, e.marks = nil, nil
	for i, text := range texts {
		marks := inBytes(text, given[i])
		for at := inlineMark.FindStringSubmatchIndex(text); at != nil && given[i] == nil; at = inlineMark.FindStringSubmatchIndex(text) {
			name := text[at[4]:at[5]]
			if e.facts[name] == "" {
				break // It is a link in Markdown.
			}
			marks = append(marks, prose.Span{Name: name, Start: at[0], End: at[3] - 1})
			text = text[:at[0]] + text[at[2]:at[3]] + text[at[1]:]
		}
		end := 0
		slices.SortFunc(marks, func(a, b prose.Span) int { return a.Start - b.Start })
		for _, m := range marks {
			if m.Start < end || m.End < m.Start || m.End > len(text) {
				return fmt.Errorf("the span of %q overlaps another, or does not fit the text; its ends count characters", m.Name)
			}
			end = m.End
		}
		if words := len(strings.Fields(text)); words > mostWords {
			return fmt.Errorf("a text may have at most %d words, and this has %d", mostWords, words)
		} else if words > 0 {
			e.Texts, e.marks = append(e.Texts, text), append(e.marks, marks)
		}
	}
	if e.Texts == nil {
		return errors.New("the example has no text")
	}
	return nil
}
