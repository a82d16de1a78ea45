package realize

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/system/memshare"
)

// A budget is the time and memory that a search has left. Running out only ever stops a search, and
// never steers it, which keeps results the same from run to run.
type budget struct {
	done   <-chan struct{}
	late   func() bool
	memory int64
	held   [holdings]int
	// work counts steps of about the same small cost, so that stages can be balanced without the clock.
	work              int
	nextCheck, checks int
	spent             bool

	// reservation is the search's part of a limit that it shares with others, if it does. These sizes count
	// toward it, beside the holdings.
	reservation                   *memshare.Reservation
	graph, relaxation, remembered int64
	// crowdedOut says that the search was stopped because others hold the memory that it needs.
	crowdedOut bool
}

// Shares of the memory limit, as divisors. Slices that grow and the collector's slack take the rest.
const (
	holdingsShare    = 3
	relaxationShare  = 12
	transitionsShare = 24
)

// A holding is memory that a search cannot go on without. All draw on one share.
type holding uint8

const (
	heldStates holding = iota
	heldContexts
	heldBounds
	holdings
)

// newBudget sets aside the memory for the expression's graph, and fails if that leaves too little.
func newBudget(ctx context.Context, expr *analysis.Expr, options *Options) (*budget, error) {
	const negligible = 1 << 20
	graph := graphBytes(expr, map[*analysis.Expr]int64{})
	if graph < negligible {
		graph = 0
	}
	if needed := graph * 4 / 3; needed > options.Memory {
		return nil, fmt.Errorf("%w: it needs a memory limit of at least %d MB", ErrTooLarge, needed>>20+1)
	}
	return (&budget{done: ctx.Done(), memory: options.Memory - graph, graph: graph}).restarted(options.Timeout, nil), nil
}

// withBudget checks the options, and runs some work within their limits. Work that parallel searches crowd out
// of memory starts again once there is more.
func withBudget[T any](ctx context.Context, expr *analysis.Expr, options *Options, work func(*budget) (T, error)) (result T, err error) {
	const firstReservation = 1 << 20
	b, err := options.begin(ctx, expr)
	if err != nil {
		return result, err
	}
	for wanted := b.graph + firstReservation; ; wanted = min(2*b.needs(), options.Memory) {
		reservation, err := memshare.Reserve(ctx, wanted)
		if err != nil {
			return result, err
		}
		b = b.restarted(options.Timeout, reservation)
		attempt, err := work(b)
		if reservation.Release(); !b.crowdedOut {
			return attempt, err
		}
	}
}

// restarted gives a budget of which nothing is spent, and whose time counts from now.
func (b *budget) restarted(timeout time.Duration, reservation *memshare.Reservation) *budget {
	start := time.Now()
	late := func() bool { return timeout > 0 && time.Since(start) > timeout }
	return &budget{done: b.done, late: late, memory: b.memory, graph: b.graph, reservation: reservation}
}

// needs estimates the memory in use, with the same slack as the shares of the limit leave.
func (b *budget) needs() int64 {
	held := int64(b.held[heldStates] + b.held[heldContexts] + b.held[heldBounds])
	return b.graph + min(3*held+4*b.relaxation+2*b.remembered, b.memory)
}

// graphBytes estimates the peak memory of compiling an expression, with the collector's slack.
func graphBytes(expr *analysis.Expr, known map[*analysis.Expr]int64) (bytes int64) {
	const perLeaf, perInterleave, perThread = 300, 1000, 700
	switch expr.Kind {
	case analysis.Atom, analysis.Epsilon:
		return perLeaf
	case analysis.Reference:
		target := expr.Args[0]
		if known[target] == 0 {
			known[target] = graphBytes(target, known)
		}
		return known[target]
	case analysis.Interleave:
		bytes = perInterleave + perThread*int64(len(expr.Args))
	}
	for _, arg := range expr.Args {
		bytes += graphBytes(arg, known)
	}
	return bytes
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
	// Left to itself, the runtime would let a search hold up a server's other work for 10 ms at a time.
	const checksBetweenYields = 128
	if b.checks++; b.checks%checksBetweenYields == 0 {
		runtime.Gosched()
	}
	if b.cancelled() || b.late() {
		b.spent = true
	} else if !b.spent && !b.reservation.Grow(b.needs()) {
		b.spent, b.crowdedOut = true, true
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

// fitsRelaxation records the size of a part of the relaxation, and reports whether that is within its share.
func (b *budget) fitsRelaxation(bytes int) bool {
	b.relaxation = max(b.relaxation, int64(bytes))
	return b.fits(bytes, relaxationShare)
}

// hold records the size of a holding, and reports whether the search may go on.
func (b *budget) hold(bytes int, h holding) bool {
	b.held[h] = bytes
	b.spent = b.spent || !b.fits(b.held[heldStates]+b.held[heldContexts]+b.held[heldBounds], holdingsShare)
	return !b.spent
}
