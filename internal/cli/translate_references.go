package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/translate"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/tune/eval"
)

type referencesFlag struct {
	References string `arg:"" name:"references" help:"The right translations, line for line, tokenized as the table's are."`
}

// prepareParallel is prepare for a text with its references.
func (f translationFlags) prepareParallel(ctx context.Context, s *session, r referencesFlag, search overrider) (*translationJob, []string, error) {
	if f.Source == "-" && r.References == "-" {
		return nil, nil, errors.New("only one of the two texts can be standard input")
	}
	name, sentences, err := s.readSentences(f.Source)
	if err != nil {
		return nil, nil, err
	}
	otherName, others, err := s.readSentences(r.References)
	if err != nil {
		return nil, nil, err
	}
	// Empty lines at the end put nothing out of line.
	sentences, others = withoutEmptyEnd(sentences), withoutEmptyEnd(others)
	switch {
	case len(sentences) == 0:
		return nil, nil, fmt.Errorf("%s has no sentence", name)
	case len(sentences) != len(others):
		return nil, nil, fmt.Errorf("%s has %s and %s has %s; they must match line for line",
			name, display.Plural(len(sentences), "line"), otherName, display.Int(len(others)))
	}
	var paired []eval.Sentence
	var references []string
	for i, sentence := range sentences {
		if len(sentence.Words)+len(others[i].Words) > 0 {
			paired, references = append(paired, sentence), append(references, translate.Unescape(strings.Join(others[i].Words, " ")))
		}
	}
	j, err := f.prepare(ctx, s, name, paired, search)
	return j, references, err
}

func withoutEmptyEnd(sentences []eval.Sentence) []eval.Sentence {
	for len(sentences) > 0 && len(sentences[len(sentences)-1].Words) == 0 {
		sentences = sentences[:len(sentences)-1]
	}
	return sentences
}
