package ide

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/ide/schedule"
	"github.com/widl-lang/widl/realize"
)

// An Inquiry is a question about an expression that is worth waiting for.
type Inquiry struct {
	locate.Target
	// Options have the target's way of scoring, and the editor's memory limit.
	Options    realize.Options
	ModelNames []string

	snapshot *Snapshot
	settings *Settings
}

// Inquire waits for the models of a file. The error is theirs, that of widl.toml or the context's.
func (s *Snapshot) Inquire(ctx context.Context, path string, target locate.Target) (*Inquiry, error) {
	settings := s.Settings(path)
	settings.Wait(ctx)
	if err := cmp.Or(ctx.Err(), settings.Err()); err != nil {
		return nil, err
	}
	options, _ := settings.Options()
	if options.Fragment = target.Fragment; options.Memory == realize.DefaultMemory {
		options.Memory = editorMemory
	}
	return &Inquiry{target, options, settings.ModelNames, s, settings}, nil
}

// Search gives the k best texts, sharing the scheduler's workers and cache. If quick is set, it gives
// the first answer, and final says whether waiting could better it.
func (q *Inquiry) Search(ctx context.Context, k int, quick bool) (result realize.Result, final bool, err error) {
	enough := func(answer schedule.Answer) bool { return quick && answer.Value != nil }
	answer := q.snapshot.session.scheduler.AwaitOnce(ctx, []schedule.Demand{{Job: SearchJob(q.Expr, q.settings, k, q.Fragment), Visible: true}}, enough)[0]
	result, found := answer.Value.(realize.Result)
	if !found {
		return result, false, cmp.Or(answer.Err, ctx.Err(), errors.New("the search was stopped"))
	}
	return result, !answer.Pending, ctx.Err()
}

// Origins gives the place of each atom of a text, in the text's order, unless the deadline comes first.
func (q *Inquiry) Origins(ctx context.Context, file *analysis.File, text string, deadline time.Time) ([]locate.Site, bool) {
	options := q.Options
	if options.Timeout = time.Until(deadline); options.Timeout <= 0 {
		return nil, false
	}
	paths, err := realize.Trace(ctx, q.Expr, text, options)
	sites := make([]locate.Site, len(paths))
	for i, path := range paths {
		sites[i] = locate.SiteOf(file, q.Target)
		for _, index := range path {
			sites[i] = sites[i].Argument(index)
		}
	}
	return sites, err == nil
}
