package lm

import (
	"context"
	"fmt"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/text/corpus"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/realize"
)

// scoreSentences is for a model of whole sentences, whose scores need not be probabilities, and so have no perplexity.
func (c *lmScoreCommand) scoreSentences(ctx context.Context, s *command.Session, text *corpus.Corpus, model realize.SentenceModel) (err error) {
	total := 0.0
	for words := range text.All {
		sentence := strings.Join(words, " ")
		var scores []float64
		if scores, err = model.ScoreSentences(ctx, []string{sentence}, false); err == nil {
			total, err = total+scores[0], c.print(s, sentence, scores[0])
		}
		if err != nil {
			break
		}
	}
	if err := text.Finish(err); err != nil || c.JSON() {
		return err
	}
	fmt.Fprintf(s.Out, "\n%s, %s\n", display.Plural(text.Sentences, "sentence"), display.Plural(text.Words, "word"))
	fmt.Fprintf(s.Out, "mean score %s a word\n", display.Score(total/float64(text.Words)))
	return nil
}
