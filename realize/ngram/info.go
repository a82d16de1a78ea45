package ngram

// Info describes the size of a model.
type Info struct {
	// Counts[n] is the number of n-grams of n+1 words that have a probability.
	Counts []int
	// ValueBits is the width of each value past the unigrams: 32 if they are exact, else from 2 to 16.
	ValueBits int
	// Bytes is the size of the model in memory, and in the binary format.
	Bytes int
}

// Info describes the model. It reads all of it.
func (m *Model) Info() Info {
	info := Info{Counts: make([]int, len(m.levels)), ValueBits: int(m.header.ValueBits), Bytes: len(m.data)}
	for n := range m.levels {
		l := &m.levels[n]
		for entry := range l.count {
			if l.probability(entry) != pruned {
				info.Counts[n]++
			}
		}
	}
	return info
}
