package translate

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const cleanTable = "café ||| coffee ||| 0.5 0.25\ncafé noir ||| black coffee ||| 1 0.125\nthé ||| tea ||| 1 1\n"

func readTable(tb testing.TB, text string, sentence string) *Table {
	tb.Helper()
	table, err := ReadTable("table", strings.NewReader(text), [][]string{strings.Fields(sentence)})
	if err != nil {
		tb.Fatal(err)
	}
	return table
}

func zipped(text string) string {
	var data bytes.Buffer
	writer := gzip.NewWriter(&data)
	fmt.Fprint(writer, text)
	_ = writer.Close() // A buffer takes everything.
	return data.String()
}

func TestTablesAsTheyAreSaved(t *testing.T) {
	want := &Table{Columns: 2, longest: 2, bySource: map[string][]row{
		"café":      {{"coffee", []float64{0.5, 0.25}}},
		"café noir": {{"black coffee", []float64{1, 0.125}}},
	}}
	for name, text := range map[string]string{
		"clean":              cleanTable,
		"gzip":               zipped(cleanTable),
		"byte-order mark":    "\ufeff" + cleanTable,
		"CRLF":               strings.ReplaceAll(cleanTable, "\n", "\r\n"),
		"no last newline":    strings.TrimSpace(cleanTable),
		"tabs":               strings.ReplaceAll(cleanTable, " ", "\t"),
		"empty lines":        strings.ReplaceAll(cleanTable, "\n", "  \n \n"),
		"decomposed accents": strings.ReplaceAll(cleanTable, "é", "e\u0301"),
		"further columns":    strings.ReplaceAll(cleanTable, "\n", " ||| 0-0 1-1 ||| 4 5 1 ||| |||\n"),
	} {
		if got := readTable(t, text, "un café noir"); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestBadTables(t *testing.T) {
	const good = "a ||| b ||| 0.5\n"
	for _, c := range []struct{ text, want string }{
		{"", "table: the phrase table has no rows"},
		{good + "\nc ||| d\n", "table:3: a row has the form"},
		{good + " ||| d ||| 1\n", "table:2: a row has the form"},
		{good + "c ||| d ||| 0,5\n", `table:2: the score "0,5" is not a number`},
		{good + "c ||| d ||| nan\n", `table:2: the score "nan" is not a number`},
		{good + "c ||| d ||| -2.3\n", "table:2: the score -2.3 is negative"},
		{good + "c ||| d ||| ||| 0-0\n", "table:2: the row has 0 scores"},
		{good + "c ||| d ||| 1 1\n", "table:2: the number of scores is 2 here, but 1"},
		{good + "caf\xe9 ||| d ||| 1\n", "table:2: the row is not UTF-8"},
		{"a\x00 \x00|\x00", "table:1: the row is not UTF-8"},
		{"a ||| b ||| 1 ||| 0-0\rc ||| d ||| 1 ||| 0-0\r", "table:1: the row holds a carriage return"},
		{"c [X] ||| d [X] ||| 1\n", "table:1: this is a hierarchical rule"},
		{good + strings.Repeat("c ", maxRowBytes), "table:2: the row is longer than the limit"},
		{zipped(cleanTable)[:40], "the gzipped file is cut short"},
	} {
		if _, err := ReadTable("table", strings.NewReader(c.text), nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestLookup(t *testing.T) {
	const sentence = "L' eau Pierre parce que pierre que"
	table := readTable(t, `l&apos; ||| the ||| 1
eau ||| sea ||| 0.1
eau ||| water ||| 0.9
Pierre ||| Peter ||| 1
pierre ||| stone ||| 1
parce que ||| because ||| 1`, sentence)
	if got := table.Gloss(strings.Fields(sentence)); got != "the water Peter parce que stone que" {
		t.Errorf("the gloss is %q", got)
	}
	if got := table.Unknown(strings.Fields(sentence)); !slices.Equal(got, []string{"que"}) {
		t.Errorf("the unknown words are %q", got)
	}
}
