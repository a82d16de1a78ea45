// Package vary gives other texts of an expression than its best: random ones that the models like, and a list of good ones that differ.
// Start at [NewSampler] and [Diverse].
package vary

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize"
)

// Options control a [Sampler]. Its limits count work and not time, so a seed gives the same texts on every machine.
type Options struct {
	realize.Options
	// Temperature divides the score. It is above 0.
	Temperature float64
	Seed        uint64
	Unique      bool
}

// A Sampler draws a derivation in proportion to 10^(score/temperature).
type Sampler struct {
	// Caveat says how the draws differ from that, and is empty if they are exact.
	Caveat string

	options Options
	rng     *rand.Rand
	// draw gives false if nothing is left.
	draw func(context.Context) (string, bool, error)
}

const (
	// mostListed is the most derivations for which models of whole sentences score every text, and poolSize the draws that they choose
	// among otherwise, for each poolUses texts.
	mostListed, poolSize, poolUses = 500, 200, 10
	// bestListed is the length of the list that stands for an expression which is too large to unfold.
	bestListed = 1000
)

// NewSampler does the work that all draws share.
func NewSampler(ctx context.Context, expr *analysis.Expr, options Options) (*Sampler, error) {
	s := &Sampler{options: options, rng: rand.New(rand.NewPCG(options.Seed, 0x77a1d1))}
	if expr.Empty() {
		s.draw = s.fromList(nil)
		return s, nil
	}
	var byWords, byTexts []realize.WeightedModel
	isAutomaton := options.MaxWords == 0
	for _, m := range options.Models {
		_, scoresTexts := m.Model.(scoring.SentenceModel)
		switch _, scoresWords := m.Model.Bind(scoring.Request{}).(scoring.Stepwise); {
		case m.Weight == 0:
		case scoresTexts:
			byTexts = append(byTexts, m)
		default:
			byWords, isAutomaton = append(byWords, m), isAutomaton && scoresWords
		}
	}
	l, err := (*lattice)(nil), errTooLarge
	if isAutomaton {
		l, err = newLattice(ctx, expr, byWords, options)
	}
	switch {
	case errors.Is(err, errTooLarge) && options.followsExpression(expr):
		s.draw = s.fromExpression(expr)
	case errors.Is(err, errTooLarge):
		return s, s.fromBest(ctx, expr)
	case err != nil:
		return nil, err
	case byTexts == nil:
		s.draw = s.fromLattice(l)
	case l.paths <= mostListed:
		texts, err := s.rescored(ctx, l.texts(), byTexts)
		s.draw = s.fromList(texts)
		return s, err
	default:
		s.Caveat = fmt.Sprintf("a model of whole sentences cannot score every text, so it chooses among %d that the rest of the score draws", poolSize)
		s.draw = s.fromPools(l, byTexts)
	}
	return s, nil
}

// ByExpression gives the options for drawing as [analysis.Expr.Samples] does.
func ByExpression(expr *analysis.Expr, isUniform bool) (options realize.Options) {
	if options.Columns = make([]float64, max(expr.Columns(), 1)); !isUniform {
		options.Columns[0] = 1
	}
	return options
}

// followsExpression reports whether they are those of [ByExpression].
func (o Options) followsExpression(expr *analysis.Expr) bool {
	return len(o.Models) == 0 && o.Temperature == 1 && o.Words == 0 && o.Phrases == 0 && o.MaxWords == 0 &&
		(slices.Equal(o.Columns, ByExpression(expr, false).Columns) || slices.Equal(o.Columns, ByExpression(expr, true).Columns))
}

// ErrOnlyRepeats ends unique draws among which there may be more texts.
var ErrOnlyRepeats = errors.New("the draws now repeat those; any others are very unlikely, and a higher temperature may find them")

// Texts gives independent draws without end, or with [Options.Unique] each text once, until none is left. An error is the last.
func (s *Sampler) Texts(ctx context.Context) iter.Seq2[string, error] {
	const mostRepeats = 10_000
	return func(yield func(string, error) bool) {
		seen := map[string]bool{}
		for repeats := 0; repeats < mostRepeats; {
			text, found, err := s.draw(ctx)
			if err = errors.Join(err, ctx.Err()); err != nil {
				yield("", err)
				return
			}
			if seen[text] && found {
				repeats++
				continue
			} else if !found || !yield(text, nil) {
				return
			}
			if repeats = 0; s.options.Unique {
				seen[text] = true
			}
		}
		yield("", ErrOnlyRepeats)
	}
}

type weightedText struct {
	text string
	// log is a natural logarithm, as are all the weights here.
	log float64
}

func (o Options) tempered(score float64) float64 { return score * math.Ln10 / o.Temperature }

// pick gives an index in proportion to the exponent of its weight, or -1 if none has any.
func pick(rng *rand.Rand, count int, log func(int) float64) (picked int) {
	picked, best := -1, math.Inf(-1)
	for i := range count {
		// The largest weight plus Gumbel noise has just that distribution.
		if noisy := log(i) - math.Log(rng.ExpFloat64()); noisy > best {
			picked, best = i, noisy
		}
	}
	return picked
}

func (s *Sampler) fromList(texts []weightedText) func(context.Context) (string, bool, error) {
	return func(context.Context) (string, bool, error) {
		at := pick(s.rng, len(texts), func(i int) float64 { return texts[i].log })
		if at < 0 {
			return "", false, nil
		} else if s.options.Unique {
			texts[at].log = math.Inf(-1)
		}
		return texts[at].text, true, nil
	}
}

func (s *Sampler) fromLattice(l *lattice) func(context.Context) (string, bool, error) {
	drawn := &prefix{}
	return func(context.Context) (string, bool, error) {
		if !s.options.Unique {
			drawn = &prefix{}
		}
		text, found := l.draw(s.rng, drawn)
		return text, found, nil
	}
}

func (s *Sampler) fromExpression(expr *analysis.Expr) func(context.Context) (string, bool, error) {
	var batch []string
	return func(ctx context.Context) (string, bool, error) {
		const batchSize = 100
		if len(batch) == 0 {
			for text, err := range expr.Samples(ctx, analysis.SampleOptions{Seed: s.rng.Uint64(), Uniform: s.options.Columns[0] == 0}) {
				if batch = append(batch, text); err != nil {
					return "", false, err
				} else if len(batch) == batchSize {
					break
				}
			}
		}
		text := batch[0]
		batch = batch[1:]
		return text, true, nil
	}
}

func (s *Sampler) fromBest(ctx context.Context, expr *analysis.Expr) error {
	options := s.options.Options
	options.K, options.Repeatable = bestListed, true
	result, err := realize.Search(ctx, expr, options)
	var texts []weightedText
	for _, r := range result.Realizations {
		texts = append(texts, weightedText{r.Text, s.options.tempered(r.Score)})
	}
	s.draw, s.Caveat = s.fromList(texts), fmt.Sprintf("not all derivations can be summed here, so the draws are from the best %d texts that a search found", len(texts))
	return err
}

// fromPools is importance resampling.
func (s *Sampler) fromPools(l *lattice, models []realize.WeightedModel) func(context.Context) (string, bool, error) {
	var fromPool func(context.Context) (string, bool, error)
	uses, drawn := 0, &prefix{}
	return func(ctx context.Context) (string, bool, error) {
		if uses%poolUses != 0 {
			if text, found, _ := fromPool(ctx); found {
				uses++
				return text, true, nil
			}
		}
		var pool []weightedText
		for range poolSize {
			if !s.options.Unique {
				drawn = &prefix{}
			}
			if text, found := l.draw(s.rng, drawn); found {
				pool = append(pool, weightedText{text: text})
			}
		}
		pool, err := s.rescored(ctx, pool, models)
		if fromPool, uses = s.fromList(pool), 1; err != nil {
			return "", false, err
		}
		return fromPool(ctx)
	}
}

// rescored merges equal texts, and adds the scores of models of whole sentences.
func (s *Sampler) rescored(ctx context.Context, all []weightedText, models []realize.WeightedModel) (merged []weightedText, err error) {
	var texts []string
	for _, t := range all {
		if at := slices.Index(texts, t.text); at >= 0 {
			merged[at].log = logAdd(merged[at].log, t.log)
		} else {
			texts, merged = append(texts, t.text), append(merged, t)
		}
	}
	for _, m := range models {
		scores, err := m.Model.(scoring.SentenceModel).ScoreSentences(ctx, texts, s.options.Fragment)
		if err != nil {
			return nil, err
		}
		for i, score := range scores {
			merged[i].log += s.options.tempered(m.Weight * score)
		}
	}
	return merged, nil
}
