package metric

import (
	"slices"
	"strings"
)

// Tau is the mean of Kendall's tau over texts, from -1 for the reverse order of words to 1 for the same. To
// judge an order of sentences, spell each as one word, such as its index: "2 0 1" against "0 1 2".
//
// Equal words are paired from left to right, and a word that only one text has is out of order with all
// others. A reference of fewer than two words has no order, and is left out.
var Tau Metric = tau{label{"tau", 3}}

type tau struct{ label }

func (tau) Count(candidate, reference string) Stats {
	words, wanted := strings.Fields(candidate), strings.Fields(reference)
	if len(wanted) < 2 {
		return Stats{}
	}
	places := map[string][]int{}
	for place, word := range wanted {
		places[word] = append(places[word], place)
	}
	var seen []int
	inOrder := 0
	for _, word := range words {
		if left := places[word]; len(left) > 0 {
			earlier, _ := slices.BinarySearch(seen, left[0])
			seen, places[word] = slices.Insert(seen, earlier, left[0]), left[1:]
			inOrder += earlier
		}
	}
	length := float64(max(len(words), len(wanted)))
	pairs := length * (length - 1) / 2
	return Stats{2*float64(inOrder)/pairs - 1, 1}
}

func (tau) Score(s Stats) float64 { return mean(s) }
