package conllu

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/text/records"
)

// Sentences streams trees whose lines may be in any order. A [*records.Error] stands for a faulty one, and any other error is the last.
func Sentences(lines *records.Reader) iter.Seq2[[]Word, error] {
	return func(yield func([]Word, error) bool) {
		var rows []row
		for more := true; more; {
			more = lines.Next()
			switch line := lines.Line(); {
			case more && line != "":
				if (line[0] != '#' || strings.Contains(line, "\r")) && len(rows) <= 2*MostWords {
					rows = append(rows, newRow(lines.Number, line))
				}
			case rows != nil:
				if !yield(sentenceOf(lines, rows)) {
					return
				}
				rows = nil
			}
		}
		if err := lines.Failure(); err != nil {
			yield(nil, err)
		}
	}
}

type row struct {
	number int
	text   string
	// rank puts a multiword token before its first word, and a line with no ID first of all.
	rank int
}

func newRow(number int, text string) row {
	field, _, _ := strings.Cut(text, "\t")
	id := wordID.FindStringSubmatch(field)
	if id == nil {
		return row{number, text, 0}
	}
	first, _ := strconv.Atoi(id[1])
	if id[2] == "-" {
		return row{number, text, 2 * first}
	}
	return row{number, text, 2*first + 1}
}

func sentenceOf(lines *records.Reader, rows []row) ([]Word, error) {
	r := reader{Reader: lines}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.rank, b.rank) })
	for _, row := range rows {
		if r.line = row.number; strings.Contains(row.text, "\r") {
			return nil, r.fault(records.LoneCR)
		} else if err := r.addLine(row.text); err != nil {
			return nil, err
		}
	}
	if r.words == nil {
		return nil, r.fault("the sentence has no word")
	}
	return r.words, r.checkTree(r.words)
}
