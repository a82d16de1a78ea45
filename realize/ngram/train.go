package ngram

import (
	"fmt"
	"iter"
	"slices"
	"sync"
)

const maxTrainedOrder = 6

// TrainOptions say what model Train makes.
type TrainOptions struct {
	// Order is the number of words in the longest n-grams, from 1 to 6.
	Order int
	// Prune drops the n-grams of n+1 words that are seen at most Prune[n] times. The last value holds for
	// longer n-grams too, and no value may be less than the one before it.
	Prune []int
}

// thresholds gives a value of Prune for each length.
func (o TrainOptions) thresholds() ([]int, error) {
	switch {
	case o.Order < 1 || o.Order > maxTrainedOrder:
		return nil, fmt.Errorf("cannot train a model of order %d: the range is 1 to %d", o.Order, maxTrainedOrder)
	case len(o.Prune) > o.Order:
		return nil, fmt.Errorf("there are %d pruning counts, but the order is %d", len(o.Prune), o.Order)
	case !slices.IsSorted(o.Prune):
		return nil, fmt.Errorf("the pruning counts %v must not decrease, since an n-gram needs its shorter forms", o.Prune)
	case len(o.Prune) == 0:
		return make([]int, o.Order), nil
	case o.Prune[0] < 0:
		return nil, fmt.Errorf("the pruning count %d is negative", o.Prune[0])
	}
	return slices.Concat(o.Prune, slices.Repeat(o.Prune[len(o.Prune)-1:], o.Order-len(o.Prune))), nil
}

// Train estimates an interpolated modified Kneser-Ney model, as KenLM's lmplz does. It keeps neither the
// slices that it is given nor their strings.
//
// Words keep their case. White space within a word splits it, and a sentence without words is skipped.
// A literal <s> or </s> is left out, and <unk> counts as the unknown word. Where there is too little text
// to estimate discounts from, fixed ones are used, and the model's Warnings say so.
//
// Memory grows with the order times the length of the text. A text of more than 200 million words,
// counting two for each sentence's boundaries, is an error.
func Train(sentences iter.Seq[[]string], options TrainOptions) (*Model, error) {
	thresholds, err := options.thresholds()
	if err != nil {
		return nil, err
	}
	if sentences == nil {
		sentences = slices.Values([][]string{})
	}
	text, err := readCorpus(sentences, maxCorpusWords)
	if err != nil {
		return nil, err
	}
	words := text.settleVocabulary(thresholds[0])
	e := estimator{words: &words, thresholds: thresholds}
	// Each length is estimated while a longer one is counted.
	var estimating sync.WaitGroup
	for t := range text.tallies(options.Order) {
		estimating.Wait()
		estimating.Go(func() { e.add(t) })
	}
	estimating.Wait()
	m := pack(&words, e.drafts, exactBits)
	m.readingWarnings = slices.Concat(text.warnings(), e.warnings())
	return m, nil
}
