package ngram

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"sync"
)

// WriteARPA writes the model as an ARPA file, with every value exact.
//
// Other toolkits need the prefix of every n-gram, so one that the model lacks is written with the
// probability that backing off gives it.
func (m *Model) WriteARPA(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, `\data\`)
	for n := range m.levels {
		fmt.Fprintf(out, "ngram %d=%d\n", n+1, m.levels[n].count)
	}
	for n := range m.levels {
		fmt.Fprintf(out, "\n\\%d-grams:\n", n+1)
		if err := m.writeSection(out, n); err != nil {
			return err
		}
	}
	fmt.Fprint(out, "\n\\end\\\n")
	return out.Flush()
}

// A page is a run of rows on their way to an ARPA file.
type page struct {
	// words holds those of each row in turn, up to its end. Each comes after its separator.
	words                   []byte
	ends                    []int
	probabilities, backoffs []float32
	text                    []byte
}

const pageRows = 8192

// writeSection formats one page, which is half of the work, while it fills the next.
func (m *Model) writeSection(w io.Writer, n int) error {
	filling, full := new(page), new(page)
	var formatting sync.WaitGroup
	for entry, words := range m.entries(n) {
		filling.add(m, entry, words)
		if len(filling.ends) == pageRows {
			formatting.Wait()
			filling, full = full, filling
			formatting.Go(full.format)
			if _, err := w.Write(filling.text); err != nil {
				return err
			}
		}
	}
	filling.format()
	formatting.Wait()
	_, err := w.Write(append(full.text, filling.text...))
	return err
}

func (p *page) add(m *Model, entry uint32, words []uint32) {
	separator := byte('\t')
	for _, word := range words {
		p.words, separator = append(append(p.words, separator), m.vocabulary.spelling(word)...), ' '
	}
	l := &m.levels[len(words)-1]
	probability := l.probability(entry)
	if probability == pruned {
		probability = float32(m.scoreLast(words))
	}
	p.ends, p.probabilities = append(p.ends, len(p.words)), append(p.probabilities, probability)
	if len(words) < len(m.levels) {
		p.backoffs = append(p.backoffs, l.backoff(entry))
	}
}

// format replaces the text by that of the rows, and removes them.
func (p *page) format() {
	text, start := p.text[:0], 0
	for i, end := range p.ends {
		text = append(appendLog10(text, p.probabilities[i]), p.words[start:end]...)
		if len(p.backoffs) > 0 {
			text = appendLog10(append(text, '\t'), p.backoffs[i])
		}
		text, start = append(text, '\n'), end
	}
	*p = page{p.words[:0], p.ends[:0], p.probabilities[:0], p.backoffs[:0], text}
}

func appendLog10(text []byte, value float32) []byte {
	return strconv.AppendFloat(text, float64(value), 'g', -1, 32)
}
