package search

import (
	"cmp"
	"context"
	"slices"
)

// A listedText is a finished text, with those of its prefixes that are not known yet and the last that is.
type listedText struct {
	candidate
	prefixes []*prefix
	// added is what the other sentence models give it, if they have been asked.
	added    float64
	wasAsked bool
}

func (l *listedText) knownCost() float64 {
	for len(l.prefixes) > 1 && l.prefixes[1].known {
		l.prefixes = l.prefixes[1:]
	}
	return l.Cost - l.added + l.prefixes[0].cost
}

// bound is the least that a text can cost.
func (t *tokenSearch) bound(l *listedText) float64 {
	if l.wasAsked {
		return l.knownCost()
	}
	return l.knownCost() - t.others.log10
}

// askOthers replaces the bound on the other sentence models with their scores, text by text. They are usually far quicker than the
// token model, and their bound is loose.
func (t *tokenSearch) askOthers(ctx context.Context) error {
	const batchSize = 32
	if !t.rest.weighsSentences() {
		return nil
	}
	for batch := range slices.Chunk(t.open, batchSize) {
		texts := make([]candidate, len(batch))
		for i := range batch {
			texts[i] = batch[i].candidate
		}
		_, added, err := t.rescore(ctx, &t.rest, texts)
		if err != nil {
			return err
		}
		for i := range batch {
			batch[i].added, batch[i].wasAsked = added[i], true
		}
	}
	return nil
}

// openList also scores the first texts, so that there is an answer however soon the time is up.
func (t *tokenSearch) openList(ctx context.Context) error {
	const mostAtFirst = 5
	var lasts []*prefix
	for _, c := range t.best {
		last, err := t.tree.add(c.text, true)
		if err != nil {
			return err
		}
		t.open, t.cheapest[c.text], lasts = append(t.open, listedText{candidate: c, prefixes: last.path()}), c.Path, append(lasts, last)
	}
	first := min(len(t.best), t.k, mostAtFirst)
	if err := t.read(ctx, lasts[:first]); err != nil {
		return err
	}
	t.open = t.open[first:]
	return t.score(ctx, t.best[:first])
}

// runAStar ends when no listed text is left that could enter the top.
func (t *tokenSearch) runAStar(ctx context.Context) (err error) {
	for err == nil {
		t.open = slices.DeleteFunc(t.open, func(l listedText) bool {
			loses := t.bound(&l) >= t.upperBound()
			t.pruned = t.pruned || loses && !l.wasAsked && !t.scored[l.text]
			return loses || t.scored[l.text]
		})
		if len(t.open) == 0 || t.Exhausted {
			break
		}
		var finished []listedText
		for i := range t.open {
			if t.open[i].knownCost(); len(t.open[i].prefixes) == 1 {
				finished = append(finished, t.open[i])
			}
		}
		if len(finished) > 0 {
			err = t.scoreCheapest(ctx, finished)
		} else {
			err = t.read(ctx, t.cheapestPrefixes())
		}
	}
	return err
}

func byKnownCost(a, b listedText) int { return cmp.Compare(a.knownCost(), b.knownCost()) }

// scoreCheapest takes only k of some texts that have been read to their ends, since those may rule the others out.
func (t *tokenSearch) scoreCheapest(ctx context.Context, finished []listedText) error {
	slices.SortStableFunc(finished, byKnownCost)
	batch := make([]candidate, min(len(finished), t.k))
	for i := range batch {
		batch[i] = finished[i].candidate
	}
	return t.score(ctx, batch)
}

// cheapestPrefixes gives a batch to read. Where the open texts are too few to fill it, it reads further into each.
func (t *tokenSearch) cheapestPrefixes() (batch []*prefix) {
	const size = 48
	slices.SortStableFunc(t.open, byKnownCost)
	for ahead := range size {
		for _, l := range t.open {
			if ahead+1 < len(l.prefixes) && !slices.Contains(batch, l.prefixes[ahead]) {
				if batch = append(batch, l.prefixes[ahead]); len(batch) == size {
					return batch
				}
			}
		}
	}
	return batch
}
