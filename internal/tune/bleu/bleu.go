// Package bleu computes corpus BLEU (Papineni et al. 2002) from counts that add up over sentences, so that
// a tuner or a bootstrap can swap one sentence for another without reading the rest again.
package bleu

import "math"

// Order is the length of the longest n-grams that count.
const Order = 4

// Stats are all that BLEU needs to know of some sentences. The zero value stands for none.
type Stats struct {
	// Totals counts the candidates' n-grams, unigrams first. Matches counts those that a reference has too,
	// each at most as often as one reference has it.
	Matches, Totals [Order]int
	// ReferenceLength sums the lengths of the references that are nearest in length to their candidates.
	ReferenceLength int
}

// A gram is padded with empty strings, which no word is.
type gram [Order]string

// Count gives the statistics of one sentence. Words are compared exactly.
func Count(candidate []string, references ...[]string) Stats {
	return NewReferences(references...).Count(candidate)
}

// References are those of one sentence, ready for many candidates.
type References struct {
	allowed [Order]map[gram]int
	lengths []int
}

// NewReferences takes their words.
func NewReferences(references ...[]string) *References {
	r := &References{}
	for n := range Order {
		r.allowed[n] = map[gram]int{}
	}
	for _, reference := range references {
		for n, allowed := range r.allowed {
			for g, times := range grams(reference, n+1) {
				allowed[g] = max(allowed[g], times)
			}
		}
		r.lengths = append(r.lengths, len(reference))
	}
	return r
}

// Count gives the statistics of one candidate.
func (r *References) Count(candidate []string) (s Stats) {
	for n, allowed := range r.allowed {
		for g, times := range grams(candidate, n+1) {
			s.Totals[n] += times
			s.Matches[n] += min(times, allowed[g])
		}
	}
	nearest := math.MaxInt
	for _, length := range r.lengths {
		distance := max(length-len(candidate), len(candidate)-length)
		if distance < nearest || distance == nearest && length < s.ReferenceLength {
			nearest, s.ReferenceLength = distance, length
		}
	}
	return s
}

func grams(words []string, n int) map[gram]int {
	counts := map[gram]int{}
	for end := n; end <= len(words); end++ {
		var g gram
		copy(g[:], words[end-n:end])
		counts[g]++
	}
	return counts
}

// Add takes in more sentences.
func (s *Stats) Add(other Stats) {
	for n := range Order {
		s.Matches[n] += other.Matches[n]
		s.Totals[n] += other.Totals[n]
	}
	s.ReferenceLength += other.ReferenceLength
}

// Score gives BLEU, from 0 to 100. It is not smoothed, so it is 0 if the n-grams of any length have no match.
func (s *Stats) Score() float64 {
	logScore := 0.0
	for n, matches := range s.Matches {
		if matches == 0 {
			return 0
		}
		logScore += math.Log(float64(matches)/float64(s.Totals[n])) / Order
	}
	brevity := min(0, 1-float64(s.ReferenceLength)/float64(s.Totals[0]))
	return 100 * math.Exp(logScore+brevity)
}
