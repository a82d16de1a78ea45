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
}

// bound is the least that the text can cost, without the other sentence models.
func (l *listedText) bound() float64 {
	for len(l.prefixes) > 1 && l.prefixes[1].known {
		l.prefixes = l.prefixes[1:]
	}
	return l.Cost + l.prefixes[0].cost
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
		t.open, t.cheapest[c.text], lasts = append(t.open, listedText{c, last.path()}), c.Path, append(lasts, last)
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
			loses := l.bound()-t.others.log10 >= t.upperBound()
			t.pruned = t.pruned || loses && !t.scored[l.text]
			return loses || t.scored[l.text]
		})
		if len(t.open) == 0 || t.Exhausted {
			break
		}
		var finished []listedText
		for i := range t.open {
			if t.open[i].bound(); len(t.open[i].prefixes) == 1 {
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

func byBound(a, b listedText) int {
	return cmp.Compare(a.Cost+a.prefixes[0].cost, b.Cost+b.prefixes[0].cost)
}

// scoreCheapest takes only k of some texts that have been read to their ends, since those may rule the others out.
func (t *tokenSearch) scoreCheapest(ctx context.Context, finished []listedText) error {
	slices.SortStableFunc(finished, byBound)
	batch := make([]candidate, min(len(finished), t.k))
	for i := range batch {
		batch[i] = finished[i].candidate
	}
	return t.score(ctx, batch)
}

// cheapestPrefixes gives a batch to read. Where the open texts are too few to fill it, it reads further into each.
func (t *tokenSearch) cheapestPrefixes() (batch []*prefix) {
	const size = 48
	slices.SortStableFunc(t.open, byBound)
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
