package ngram

import "github.com/widl-lang/widl/internal/scoring"

// This file makes a scorer a [scoring.Stepwise].

func (s *scorer) Begin() (scoring.History, bool) {
	past := newHistory(s.model.begin)
	return scoring.History(past[:]), s.model.Order()-1 <= len(scoring.History{})
}

func (s *scorer) Read(from scoring.History, words string) (to scoring.History, log10 float64) {
	var past history
	copy(past[:], from[:])
	var r run
	for words != "" {
		words = r.read(words)
		log10 += s.model.scoreRun(&past, s.model.lookUpAll(&r))
	}
	return scoring.History(past[:]), log10
}

func (s *scorer) Finish(from scoring.History) float64 {
	if s.model.end == none {
		return 0
	}
	var past history
	copy(past[:], from[:])
	return s.model.scoreRun(&past, []uint32{s.model.end})
}
