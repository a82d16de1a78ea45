package main

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/realize/ngram"
)

// tableOf copies a trigram model by way of its ARPA text.
func tableOf(model *ngram.Model) (table, error) {
	var text strings.Builder
	if err := model.WriteARPA(&text); err != nil {
		return nil, err
	}
	t := table{}
	for line := range strings.SplitSeq(text.String(), "\n") {
		if !strings.Contains(line, "\t") {
			continue
		}
		fields := strings.Split(line+"\t0", "\t")
		probability, probabilityErr := strconv.ParseFloat(fields[0], 64)
		backoff, backoffErr := strconv.ParseFloat(fields[2], 64)
		if err := errors.Join(probabilityErr, backoffErr); err != nil {
			return nil, err
		}
		t.add(strings.Fields(fields[1]), math.Pow(10, probability), math.Pow(10, backoff))
	}
	t.sort()
	return t, nil
}

// compile makes a model of a table, by way of an ARPA file at path.
func (t table) compile(path string) (*ngram.Model, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(t.writeARPA(bufio.NewWriter(file)), file.Close()); err != nil {
		return nil, err
	}
	return ngram.Open(path)
}

func (t table) writeARPA(out *bufio.Writer) error {
	// A context's back-off is written with the n-gram of the same words, so that must be listed.
	for _, c := range t.contexts(func(c context) bool { return c.length() == 2 }) {
		before := context{"", c[0]}
		t.row(before).set(c[1], t.probability(before, c[1]))
	}
	var counts [3]int
	for c, r := range t {
		counts[c.length()] += len(r.entries)
	}
	fmt.Fprintf(out, "\\data\\\nngram 1=%d\nngram 2=%d\nngram 3=%d\n", counts[0], counts[1], counts[2])
	length := -1
	for _, c := range t.contexts(every) {
		if c.length() > length {
			length = c.length()
			fmt.Fprintf(out, "\n\\%d-grams:\n", length+1)
		}
		before := strings.TrimLeft(c[0]+" "+c[1]+" ", " ")
		for _, e := range t[c].entries {
			fmt.Fprintf(out, "%.6f\t%s%s", max(math.Log10(e.probability), -99), before, e.word)
			if length < 2 && t[context{c[1], e.word}] != nil {
				fmt.Fprintf(out, "\t%.6f", math.Log10(t[context{c[1], e.word}].backoff))
			}
			fmt.Fprintln(out)
		}
	}
	fmt.Fprintln(out, "\n\\end\\")
	return out.Flush()
}
