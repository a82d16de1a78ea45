package realize

import (
	"context"
	"time"
)

// A budget is the time and memory that a search has left. Running out only ever stops a search, and
// never steers it, which keeps results the same from run to run.
type budget struct {
	done   <-chan struct{}
	late   func() bool
	memory int64
	// work counts steps of about the same small cost, so that stages can be balanced without the clock.
	work      int
	nextCheck int
	spent     bool
}

// Shares of the memory limit, as divisors. Slices that grow and the collector's slack take the rest.
const (
	statesShare     = 4
	relaxationShare = 12
	contextsShare   = 12
)

func newBudget(ctx context.Context, options *Options) *budget {
	start, timeout := time.Now(), options.Timeout
	late := func() bool { return timeout > 0 && time.Since(start) > timeout }
	return &budget{done: ctx.Done(), late: late, memory: options.Memory}
}

// spend records work, and reports whether the search may go on.
func (b *budget) spend(work int) bool {
	if b.work += work; b.work >= b.nextCheck {
		b.check()
	}
	return !b.spent
}

func (b *budget) check() {
	const workBetweenChecks = 1024
	b.nextCheck = b.work + workBetweenChecks
	if b.cancelled() || b.late() {
		b.spent = true
	}
}

func (b *budget) cancelled() bool {
	select {
	case <-b.done:
		return true
	default:
		return false
	}
}

func (b *budget) fits(bytes, share int) bool { return int64(bytes) <= b.memory/int64(share) }

// hold reports whether the search may go on with this much in one share of its memory.
func (b *budget) hold(bytes, share int) bool {
	b.spent = b.spent || !b.fits(bytes, share)
	return !b.spent
}
