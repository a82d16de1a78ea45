package search

import "context"

const firstWidth, mostWidth = 8, 1024

// run makes ever wider passes, each of which gives the next one better estimates. The last is as wide as the time allows.
func (b *tokenBeam) run(ctx context.Context) error {
	const growth, leastLeftForLast = 4, 0.8
	for width, last := firstWidth, 0.0; !b.Exhausted; width *= growth {
		before := b.Used()
		if width >= mostWidth || growth*last > (1-leastLeftForLast)*(1-before) {
			return b.pass(ctx, mostWidth, true)
		}
		if err := b.pass(ctx, width, false); err != nil {
			return err
		}
		last = b.Used() - before
	}
	return nil
}

// A pace is the share of the time that some hypotheses took to expand.
type pace struct{ used, expanded float64 }

// add lets the latest levels count for most, since a wide batch is quicker for each token than a narrow one.
func (p *pace) add(used float64, expanded int) {
	const kept = 0.7
	p.used, p.expanded = kept*p.used+used, kept*p.expanded+float64(expanded)
}

// affordable shares the time that is left among the levels that are left, by the length of the best text so far.
func (b *tokenBeam) affordable(words int) int {
	const finishBy = 0.95
	if b.pace.used == 0 {
		return mostWidth
	}
	levels := max(b.top[0].Features.Words-words, 1) + 1
	return int(min(max((finishBy-b.Used())/float64(levels)*b.pace.expanded/b.pace.used, 1), mostWidth))
}
