package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/frontend/translate"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/tune/eval"
	"github.com/widl-lang/widl/realize"
)

// A translation is what became of a line. An empty line has neither an expression nor a refusal.
type translation struct {
	ranking
	words []string
	node  *compose.Node
}

func (t translation) text() string {
	if len(t.Realizations) == 0 {
		return ""
	}
	return t.Realizations[0].Text
}

// translateSentence gives an error only for what would stop every sentence.
func translateSentence(ctx context.Context, translator *translate.Translator, sentence eval.Sentence, options realize.Options) (translation, error) {
	t, start := translation{words: sentence.Words}, time.Now()
	t.name, t.line, t.Optimal = "line-"+strconv.Itoa(sentence.Line), sentence.Line, len(t.words) == 0
	if len(t.words) == 0 {
		return t, nil
	}
	if t.node, t.refusal = translator.Expression(t.name, t.words); t.refusal != nil {
		return t, nil //nolint:nilerr // The other lines go on.
	}
	expr, err := t.node.Expr()
	if err == nil {
		t.Result, err = realize.Search(ctx, expr, options)
	}
	switch t.elapsed = time.Since(start); {
	case errors.Is(err, realize.ErrTooLarge):
		t.refusal, err = err, nil
	case t.TooLong:
		t.refusal = fmt.Errorf("no translation was found within max-words, which is %d", options.MaxWords)
	}
	return t, err
}

// translateAll visits the lines in order, and reports those that are refused.
func (j *translationJob) translateAll(ctx context.Context, s *session, jobs jobsFlag, visit func(translation) error) error {
	options, translator := j.options, translate.New(j.table, j.beams, j.options.Scoring)
	ctx, workers := shareMemory(ctx, options.Memory, jobs.jobsFor(len(j.sentences)))
	work := func(ctx context.Context, sentence eval.Sentence) (translation, error) {
		return translateSentence(ctx, translator, sentence, options)
	}
	return parallel.Map(ctx, workers, slices.Values(j.sentences), work, func(t translation) error {
		if t.refusal != nil {
			s.fail(fmt.Errorf("%s:%d: %w", j.name, t.line, t.refusal))
		}
		return visit(t)
	})
}
