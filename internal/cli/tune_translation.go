package cli

import (
	"context"
	"fmt"
	"reflect"
	"sync"

	"github.com/widl-lang/widl/internal/frontend/translate"
	"github.com/widl-lang/widl/internal/tune"
	"github.com/widl-lang/widl/internal/tune/metric"
	"github.com/widl-lang/widl/realize"
)

func init() {
	registerTuning[struct {
		Translation tuneTranslationCommand `cmd:"" help:"Raise the BLEU of translations against references."`
	}]()
}

type tuneTranslationCommand struct {
	translationFlags
	referencesFlag
	tuneFlags
	algorithmFlags
}

func (c *tuneTranslationCommand) Run(ctx context.Context, s *session) error {
	job, references, err := c.prepareParallel(ctx, s, c.referencesFlag, c.algorithmFlags)
	if err != nil {
		return err
	}
	t, translatorFor := tuning{settings: job.settings, options: job.options, metric: metric.BLEU}, job.latestTranslator()
	for i, sentence := range job.sentences {
		place := fmt.Sprintf("%s:%d", job.name, sentence.Line)
		if err := translate.CheckLength(sentence.Words); err != nil {
			s.warn("%s is left out: %v", place, err)
			continue
		}
		// The beams go by the weights, so each round builds its expressions anew.
		search := func(ctx context.Context, options realize.Options) (realize.Result, error) {
			found, err := translateSentence(ctx, translatorFor(options.Scoring), sentence, options)
			if err == nil && !found.TooLong {
				err = found.refusal
			}
			for i := range found.Realizations {
				found.Realizations[i].Text = translate.Unescape(found.Realizations[i].Text)
			}
			return found.Result, err
		}
		t.problems = append(t.problems, tune.Problem{Name: place, Reference: references[i], Search: search})
	}
	return c.tune(ctx, s, t)
}

// latestTranslator lets the searches of a round share a translator, and so its tiles.
func (j *translationJob) latestTranslator() func(realize.Scoring) *translate.Translator {
	var mutex sync.Mutex
	var weights realize.Scoring
	var translator *translate.Translator
	return func(scoring realize.Scoring) *translate.Translator {
		mutex.Lock()
		defer mutex.Unlock()
		if translator == nil || !reflect.DeepEqual(scoring, weights) {
			weights, translator = scoring, translate.New(j.table, j.beams, scoring)
		}
		return translator
	}
}
