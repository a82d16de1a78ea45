package ide

import (
	"context"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/ide/schedule"
)

const (
	// glancePatience is all that a hover waits, for metrics and search together.
	glancePatience = 4 * time.Millisecond
	// glanceTimeout keeps a search that no one may look at again from holding up the previews.
	glanceTimeout = time.Second
	glanceLength  = 3
	// trivialNodes is a size at which metrics take less time than handing them to a goroutine is worth.
	trivialNodes = 64
)

// A Glance is what can be said of an expression within a few milliseconds.
type Glance struct {
	// Metrics is nil while they are being worked out. Once it is set, the expression's merges are known too.
	Metrics *analysis.Metrics
	Effort  Effort
	// Result is nil until the search has answered.
	Result *Result
	// Pending says that a later glance may find more.
	Pending bool
	// Loading says that the search waits for a model.
	Loading bool
	Err     error
}

// Measure is [Snapshot.Glance] with no search.
func Measure(ctx context.Context, expr *analysis.Expr) Glance {
	ctx, cancel := context.WithTimeout(ctx, glancePatience)
	defer cancel()
	return AwaitMeasure(ctx, expr)
}

// AwaitMeasure is [Measure], but waits for as long as the context allows.
func AwaitMeasure(ctx context.Context, expr *analysis.Expr) Glance {
	measured := make(chan Glance, 1)
	work := func() {
		var g Glance
		g.Err = schedule.Guard(func() error {
			// The digest is a search's key, and needs every merge's weight.
			DigestOf(expr)
			g.Effort, g.Metrics = effortOf(expr), new(expr.Metrics())
			return nil
		})
		measured <- g
	}
	if nodesLeft(expr, trivialNodes) >= 0 {
		work()
		return <-measured
	}
	// The expression remembers its metrics, so work that outlasts this call serves the next.
	go work()
	select {
	case g := <-measured:
		return g
	case <-ctx.Done():
		return Glance{Pending: true}
	}
}

// nodesLeft takes an expression's nodes from a budget, and stops once that is negative.
func nodesLeft(e *analysis.Expr, budget int) int {
	budget--
	for i := 0; i < len(e.Args) && budget >= 0; i++ {
		budget = nodesLeft(e.Args[i], budget)
	}
	return budget
}

// Glance measures and searches a target. What is not ready goes on until the next glance at another.
func (s *Snapshot) Glance(ctx context.Context, path string, target locate.Target) Glance {
	ctx, cancel := context.WithTimeout(ctx, glancePatience)
	defer cancel()
	g, settings := Measure(ctx, target.Expr), s.Settings(path)
	if g.Metrics == nil {
		return g
	}
	if settings.Wait(ctx); settings.Loading() {
		g.Loading, g.Pending = true, true
		return g
	}
	if g.Err = settings.Err(); g.Err != nil {
		return g
	}
	demand := schedule.Demand{Job: SearchJob(target.Expr, settings.forGlance(), glanceLength, target.Fragment), Visible: true}
	answer := s.session.scheduler.Await(ctx, schedule.Subscriber{Path: "glance", Feature: schedule.Awaited}, s.clock, []schedule.Demand{demand}, schedule.Never)[0]
	if result, found := answer.Value.(Result); found && !answer.Stale {
		g.Result = &result
	}
	g.Pending, g.Err = answer.Pending, answer.Err
	return g
}

// forGlance must be called on usable settings.
func (s *Settings) forGlance() *Settings {
	capped := &Settings{key: s.key + " glance", Language: s.Language, loaded: s.loaded, options: s.options}
	if capped.options.Timeout == 0 || capped.options.Timeout > glanceTimeout {
		capped.options.Timeout = glanceTimeout
	}
	return capped
}
