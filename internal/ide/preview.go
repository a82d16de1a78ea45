package ide

import (
	"context"
	"slices"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/schedule"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
)

const (
	// previewPatience is the longest search that no one asked for.
	previewPatience = 2 * time.Second
	// freshnessWait lets the answer to a keystroke hold the new preview, and spares a refresh.
	freshnessWait = 30 * time.Millisecond
)

// A Preview is the best realization of a declaration.
type Preview struct {
	// End is the offset after which it is shown.
	End    int
	Result realize.Result
	// Stale says that Result is that of an earlier version of the expression or its settings.
	Stale bool
	// Stranded says that it is stale, and that no search is on its way to replace it.
	Stranded bool
}

// Previews gives those that end in a visible span, and has the missing ones searched. Unless patient, it
// waits only a moment, and only for those that an edit has just outdated.
func (s *Snapshot) Previews(ctx context.Context, file *analysis.File, visible parser.Span, patient bool) []Preview {
	settings, scheduler, subscriber := s.Settings(file.Path), s.session.scheduler, schedule.Subscriber{Path: file.Path, Feature: schedule.Previews}
	wait, enough := freshnessWait, func(answer schedule.Answer) bool { return !answer.Stale }
	if patient {
		settings.Wait(ctx)
		wait, enough = previewPatience, func(answer schedule.Answer) bool { return !answer.Stale && answer.Value != nil }
	}
	if s.Document(file.Path) == nil || settings.Err() != nil {
		return nil
	}
	plan := s.wantPreviews(file, settings, &viewport{file.Syntax.LineAt(visible.Start), file.Syntax.LineAt(visible.End)})
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	previews := make([]Preview, 0, len(plan.demands))
	overtaken := false
	for i, answer := range scheduler.Watch(ctx, subscriber, plan.demands, enough) {
		result, found := answer.Value.(realize.Result)
		overtaken = overtaken || plan.demands[i].Job != nil && (!found || answer.Stale) && !answer.Pending && answer.Err == nil
		end := plan.ends[i]
		if found && visible.Start <= end && end <= visible.End && (len(previews) == 0 || previews[len(previews)-1].End != end) {
			stranded := answer.Stale && plan.demands[i].Job == nil && !slices.Contains(plan.swallowed, end)
			previews = append(previews, Preview{end, result, answer.Stale, stranded})
		}
	}
	if overtaken {
		// A later snapshot's demands stand in place of these, so no outcome would prompt the editor.
		s.session.listener.Outdated(schedule.Previews)
	}
	return previews
}

func (s *Snapshot) followPreviews(file *analysis.File, settings *Settings) {
	s.wantPreviews(file, settings, nil)
}

// wantPreviews makes the demands of all the document's viewports, and gives those of the latest.
func (s *Snapshot) wantPreviews(file *analysis.File, settings *Settings, latest *viewport) (first previewPlan) {
	s.session.viewports.use(file.Path, latest, func(o *documentViews) {
		basis := planBasis{s.clock, file, settings, settings.Loading(), o.all[0]}
		if first = o.plan; basis == o.basis {
			return
		}
		first = s.planPreviews(file, settings, o.all[0])
		o.basis, o.plan = basis, first
		demands := slices.Clip(first.demands)
		for _, earlier := range o.all[1:] {
			demands = append(demands, s.planPreviews(file, settings, earlier).demands...)
		}
		s.session.scheduler.Want(schedule.Subscriber{Path: file.Path, Feature: schedule.Previews}, s.clock, demands)
	})
	return first
}
