package ngram

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
)

// WriteARPA writes the model as an ARPA file, with every value exact.
//
// Other toolkits need the prefix of every n-gram, so one that the model lacks is written with the
// probability that backing off gives it.
func (m *Model) WriteARPA(w io.Writer) error {
	defer m.release(m.hold())
	out := bufio.NewWriterSize(w, 1<<16)
	fmt.Fprintln(out, `\data\`)
	for n := range m.levels {
		fmt.Fprintf(out, "ngram %d=%d\n", n+1, m.levels[n].count)
	}
	for n := range m.levels {
		fmt.Fprintf(out, "\n\\%d-grams:\n", n+1)
		for entry, words := range m.entries(n) {
			if _, err := out.Write(m.appendRow(out.AvailableBuffer(), entry, words)); err != nil {
				return err
			}
		}
	}
	fmt.Fprint(out, "\n\\end\\\n")
	return out.Flush()
}

func (m *Model) appendRow(line []byte, entry uint32, words []uint32) []byte {
	l := &m.levels[len(words)-1]
	probability := l.probability(entry)
	if probability == pruned {
		probability = float32(m.scoreLast(words))
	}
	line = strconv.AppendFloat(line, float64(probability), 'g', -1, 32)
	separator := byte('\t')
	for _, word := range words {
		line, separator = append(append(line, separator), m.vocabulary.spelling(word)...), ' '
	}
	if len(words) < len(m.levels) {
		line = strconv.AppendFloat(append(line, '\t'), float64(l.backoff(entry)), 'g', -1, 32)
	}
	return append(line, '\n')
}
