// Package budget counts the work and the memory of one search, and tells it when to stop. Start with [Budget].
// Every stage reports to it through [Budget.Spend] and [Budget.Hold]; only what they use is exported.
package budget

import (
	"context"
	"math"
	"runtime"
	"time"

	"github.com/widl-lang/widl/internal/system/memshare"
)

// A Budget is the time and memory that a search has left. Running out stops a search but never changes its
// choices, which keeps results the same from run to run.
type Budget struct {
	done   <-chan struct{}
	limits Limits
	start  time.Time
	// Late reports whether the time is up. It is asked when Work reaches NextCheck. Tests set both, to stop a
	// search at an exact step.
	Late      func() bool
	NextCheck int
	// Memory is the limit in bytes, less what the graph takes.
	Memory int64
	held   [tables]int
	// Work counts steps of about the same small cost, so that stages can be balanced without the clock.
	Work   int
	checks int
	// Exhausted says that the search must stop.
	Exhausted bool

	// reservation is the search's part of a memory pool that it shares with others, or nil. The sizes below count
	// toward it, as held does.
	reservation                 *memshare.Reservation
	graphBytes, relaxationBytes int64
	// CacheBytes is the size of the cache of model transitions, which its owner keeps up to date.
	CacheBytes int64
	// denied says that the search was stopped because others hold the memory that it needs.
	denied bool
}

// The work that a move in the unfolding and a query of the models count for. One arc of a relaxation counts for 1.
const (
	MoveWork  = 16
	ModelWork = 32
)

// Shares of the memory limit, as divisors. The rest is left for slices that grow and for uncollected garbage.
const (
	tablesShare     = 3
	RelaxationShare = 12
	CacheShare      = 24
)

// A Table is a data structure that a search cannot go on without. All of them draw on one share of the memory.
type Table uint8

// The tables hold the states of the search, the contexts of the models, cached bounds, and the chart of a forest.
const (
	States Table = iota
	Contexts
	Bounds
	Chart
	tables
)

// timePerStep is about what a long search takes for each step of work.
const timePerStep = 4 * time.Nanosecond

// Limits are those of package realize's options. A timeout of 0 is no limit.
type Limits struct {
	Timeout    time.Duration
	Repeatable bool
	Memory     int64
	// Alone is for a search that uses all the cores. It waits for the whole pool, so that no other takes up its time.
	Alone bool
}

// New gives a budget of so much time and memory, of which graphBytes are set aside.
func New(ctx context.Context, limits Limits, graphBytes int64) *Budget {
	b := &Budget{done: ctx.Done(), Memory: limits.Memory - graphBytes, graphBytes: graphBytes, limits: limits, start: time.Now()}
	b.Late = func() bool { return b.limits.Timeout > 0 && b.elapsed() > b.limits.Timeout }
	return b
}

func (b *Budget) elapsed() time.Duration {
	if b.limits.Repeatable {
		return time.Duration(b.Work) * timePerStep
	}
	return time.Since(b.start)
}

// UseShare gives a stage a share of the time that is left. If it runs out of that, the budget is exhausted but not yet late.
func (b *Budget) UseShare(share float64, stage func()) {
	whole := b.limits.Timeout
	if now := b.elapsed(); whole > 0 {
		b.limits.Timeout = max(now+time.Duration(share*float64(whole-now)), 1)
	}
	stage()
	b.limits.Timeout = whole
}

// Resume lets another kind of search go on where one has used up its share of the time, or the memory for its own tables.
func (b *Budget) Resume() {
	b.Exhausted = b.denied
	clear(b.held[:])
	b.check()
}

// Used gives the share of the time that has passed, which is 0 if there is no limit.
func (b *Budget) Used() float64 {
	if b.limits.Timeout == 0 {
		return 0
	}
	return float64(b.elapsed()) / float64(b.limits.Timeout)
}

// WithDeadline gives a context that ends when the time is up by the clock.
func (b *Budget) WithDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if b.limits.Timeout == 0 || b.limits.Repeatable {
		return ctx, func() {}
	}
	return context.WithDeadline(ctx, b.start.Add(b.limits.Timeout))
}

// Run calls work with a [New] budget that draws on the memory pool of ctx, if it has one. If parallel searches hold
// the memory that the work needs, Run waits for a larger reservation and starts again, so the result is the same
// as it would be alone.
func Run[T any](ctx context.Context, limits Limits, graphBytes int64, work func(*Budget) (T, error)) (result T, err error) {
	const firstReservation = 1 << 20
	wanted := graphBytes + firstReservation
	if limits.Alone {
		wanted = math.MaxInt64
	}
	for {
		reservation, err := memshare.Reserve(ctx, wanted)
		if err != nil {
			return result, err
		}
		b := New(ctx, limits, graphBytes)
		b.reservation = reservation
		attempt, err := work(b)
		reservation.Release()
		if !b.denied {
			return attempt, err
		}
		wanted = min(2*b.needs(), limits.Memory)
	}
}

// needs estimates the memory in use, with the same allowance for garbage as the shares make.
func (b *Budget) needs() int64 {
	return b.graphBytes + min(3*int64(b.tableBytes())+4*b.relaxationBytes+2*b.CacheBytes, b.Memory)
}

// Spend records work, and reports whether the search may go on.
func (b *Budget) Spend(work int) bool {
	b.Work += work
	if b.Work >= b.NextCheck {
		b.check()
	}
	return !b.Exhausted
}

func (b *Budget) check() {
	const workBetweenChecks = 1024
	b.NextCheck = b.Work + workBetweenChecks
	// Left to itself, the runtime would let a search hold up a server's other work for 10 ms at a time.
	const checksBetweenYields = 128
	b.checks++
	if b.checks%checksBetweenYields == 0 {
		runtime.Gosched()
	}
	if b.cancelled() || b.Late() {
		b.Exhausted = true
	} else if !b.Exhausted && !b.reservation.Grow(b.needs()) {
		b.Exhausted, b.denied = true, true
	}
}

func (b *Budget) cancelled() bool {
	select {
	case <-b.done:
		return true
	default:
		return false
	}
}

func (b *Budget) fits(bytes, share int) bool { return int64(bytes) <= b.Memory/int64(share) }

// FitsRelaxation records the size of a part of the relaxation, and reports whether that is within its share.
func (b *Budget) FitsRelaxation(bytes int) bool {
	b.relaxationBytes = max(b.relaxationBytes, int64(bytes))
	return b.fits(bytes, RelaxationShare)
}

// Hold records the size of a table, and reports whether the search may go on.
func (b *Budget) Hold(bytes int, table Table) bool {
	b.held[table] = bytes
	b.Exhausted = b.Exhausted || !b.fits(b.tableBytes(), tablesShare)
	return !b.Exhausted
}

func (b *Budget) tableBytes() int {
	return b.held[States] + b.held[Contexts] + b.held[Bounds] + b.held[Chart]
}
