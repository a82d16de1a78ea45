package translate

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/internal/system/unzip"
	"github.com/widl-lang/widl/parser"
)

// A Table holds the rows of a Moses phrase table that some sentences can use.
type Table struct {
	// Columns is the number of scores in each row.
	Columns  int
	bySource map[string][]row
	// longest counts the words of the longest source phrase.
	longest int
}

type row struct {
	target string
	scores []float64
}

const (
	maxRowBytes = 1 << 20
	// maxColumns leaves one of an expression's for the order.
	maxColumns = 99
	// leastScore stands for 0, which would rule a row out whatever its column's weight. Moses too stops near it.
	leastScore = 1e-44
	mostScore  = 1e44
)

// OpenTable reads a table, gzipped or not. It checks every row, and keeps those that the sentences may need.
func OpenTable(path string, sentences [][]string) (*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadTable(path, file, sentences)
}

// ReadTable is [OpenTable] for a stream. The name is for errors.
func ReadTable(name string, stream io.Reader, sentences [][]string) (*Table, error) {
	text, err := unzip.IfZipped(bufio.NewReaderSize(stream, 1<<16))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	r := tableReader{Table: &Table{bySource: map[string][]row{}}, needed: neighboursIn(sentences)}
	lines := bufio.NewScanner(text)
	lines.Buffer(make([]byte, 1<<16), maxRowBytes)
	number := 1
	// After a read error, the scanner still gives the torn last line.
	for ; lines.Scan() && lines.Err() == nil; number++ {
		if err := r.readRow(lines.Text()); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("%s:%d: the row is longer than the limit of %d MB", name, number, maxRowBytes>>20)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("%s:%d: the gzipped file is cut short", name, number)
	case errors.As(err, new(*fs.PathError)):
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("%s:%d: %w", name, number, err)
	case r.Columns == 0:
		return nil, fmt.Errorf("%s: the phrase table has no rows", name)
	}
	return r.Table, nil
}

type tableReader struct {
	*Table
	needed neighbours
	scores []float64
	// A table lists the rows of a source phrase together, so the last one's key and verdict are kept.
	source, key string
	keeps       bool
}

func (r *tableReader) readRow(line string) error {
	if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
		return errors.New("the row is not UTF-8 text; a phrase table must be text, gzipped or plain")
	}
	if strings.Contains(strings.TrimSpace(line), "\r") {
		return errors.New("the row holds a carriage return; end the lines with LF or CRLF")
	}
	source, rest, _ := strings.Cut(line, "|||")
	target, rest, complete := strings.Cut(rest, "|||")
	scores, _, _ := strings.Cut(rest, "|||")
	switch {
	case !complete && parser.Normalize(line) == "":
		return nil
	case !complete || strings.Trim(source, " ") == "":
		return errors.New("a row has the form `source ||| target ||| scores`")
	case strings.HasSuffix(source, " [X] "):
		return errors.New("this is a hierarchical rule, and only phrase-based tables can be read")
	}
	if err := r.readScores(scores); err != nil {
		return err
	}
	if source != r.source {
		r.source, r.key = source, Unescape(parser.Normalize(source))
		words := strings.Fields(r.key)
		if r.keeps = r.needed.allow(words); r.keeps {
			r.key, r.longest = strings.Clone(r.key), max(r.longest, len(words))
		}
	}
	if r.keeps {
		r.bySource[r.key] = append(r.bySource[r.key], row{strings.Clone(parser.Normalize(target)), append([]float64(nil), r.scores...)})
	}
	return nil
}

func (r *tableReader) readScores(text string) error {
	r.scores = r.scores[:0]
	for field := range strings.FieldsSeq(text) {
		score, err := strconv.ParseFloat(field, 64)
		switch {
		case err != nil || math.IsNaN(score) || math.IsInf(score, 0):
			return fmt.Errorf("the score %.40q is not a number", field)
		case score < 0:
			return fmt.Errorf("the score %.40s is negative; a table holds probabilities, not their logarithms", field)
		}
		r.scores = append(r.scores, min(max(score, leastScore), mostScore))
	}
	switch n := len(r.scores); {
	case n == 0 || n > maxColumns:
		return fmt.Errorf("the row has %d scores, and needs from 1 to %d", n, maxColumns)
	case r.Columns != 0 && n != r.Columns:
		return fmt.Errorf("the number of scores is %d here, but %d in the rows above", n, r.Columns)
	}
	r.Columns = len(r.scores)
	return nil
}

// rowsFor looks a phrase up as typed, and then in lower case.
func (t *Table) rowsFor(phrase string) []row {
	phrase = Unescape(phrase)
	if rows := t.bySource[phrase]; rows != nil {
		return rows
	}
	return t.bySource[strings.ToLower(phrase)]
}

// neighbours holds each word of some sentences, alone and with the word before it. That rules out nearly all
// the rows that they cannot use, in memory that does not depend on how long the phrases are.
type neighbours map[[2]string]bool

func neighboursIn(sentences [][]string) neighbours {
	n := neighbours{}
	for _, words := range sentences {
		previous := ""
		for _, word := range words {
			word = strings.ToLower(Unescape(word))
			n[[2]string{"", word}], n[[2]string{previous, word}] = true, true
			previous = word
		}
	}
	return n
}

func (n neighbours) allow(phrase []string) bool {
	previous := ""
	for _, word := range phrase {
		if word = strings.ToLower(word); !n[[2]string{previous, word}] {
			return false
		}
		previous = word
	}
	return len(phrase) > 0
}

// Unknown gives the words of a sentence that are in none of the table's phrases there, and so must be copied.
func (t *Table) Unknown(words []string) []string {
	var unknown []string
	covered := 0
	for from, word := range words {
		for to := from + 1; to <= min(len(words), from+t.longest); to++ {
			if to > covered && t.rowsFor(strings.Join(words[from:to], " ")) != nil {
				covered = to
			}
		}
		if covered <= from {
			unknown = append(unknown, word)
		}
	}
	return unknown
}

// Gloss is a baseline: each word's translation with the highest product of scores, in the source's order.
func (t *Table) Gloss(words []string) string {
	gloss := slices.Clone(words)
	for i, word := range words {
		if rows := t.rowsFor(word); rows != nil {
			gloss[i] = slices.MaxFunc(rows, func(a, b row) int { return cmp.Compare(a.log10(), b.log10()) }).target
		}
	}
	return strings.Join(gloss, " ")
}

func (r row) log10() (sum float64) {
	for _, score := range r.scores {
		sum += math.Log10(score)
	}
	return sum
}
