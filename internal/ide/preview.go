package ide

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/schedule"
	"github.com/widl-lang/widl/parser"
)

const (
	// previewPatience is the longest search that no one asked for.
	previewPatience = 2 * time.Second
	// freshnessWait lets the answer to a keystroke hold the new preview, refined if that is quick, and spares a refresh.
	freshnessWait = 30 * time.Millisecond
)

// A Preview is the best realization of a declaration.
type Preview struct {
	// End is the offset after which it is shown.
	End    int
	Result Result
	// Stale says that Result is that of an earlier version of the expression or its settings.
	Stale bool
	// Stranded says that it is stale, and that no search is on its way to replace it.
	Stranded bool
}

// Previews gives those that end in a visible span, and has the missing ones searched. Unless patient, it
// waits only a moment, and only for those that an edit has just outdated.
func (s *Snapshot) Previews(ctx context.Context, file *analysis.File, visible parser.Span, patient bool) []Preview {
	settings, scheduler, subscriber := s.Settings(file.Path), s.session.scheduler, schedule.Subscriber{Path: file.Path, Feature: schedule.Previews}
	wait, enough := freshnessWait, func(answer schedule.Answer) bool { return !answer.Stale && !isDraft(answer) }
	if patient {
		settings.Wait(ctx)
		wait, enough = previewPatience, func(answer schedule.Answer) bool { return !answer.Stale && answer.Value != nil && !isDraft(answer) }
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
		result, found := answer.Value.(Result)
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

func isDraft(answer schedule.Answer) bool {
	result, _ := answer.Value.(Result)
	return result.Draft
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

// mostViewports allows for a document that is split or folded, whose parts an editor asks for one by one.
const mostViewports = 4

// A viewport is a range of lines, both ends included. Lines move less with edits than offsets do.
type viewport struct{ first, last int }

// viewports remembers which parts of each document an editor last asked about.
type viewports struct {
	// mutex is held until the demands that follow from the viewports have been made.
	mutex  sync.Mutex
	byPath map[string]*documentViews
}

// An documentViews is a document's viewports, latest first, with the plan last made for the latest.
type documentViews struct {
	all   []viewport
	basis planBasis
	plan  previewPlan
}

// A planBasis is all that a plan depends on.
type planBasis struct {
	clock    uint64
	file     *analysis.File
	settings *Settings
	loading  bool
	view     viewport
}

// use calls a function with a document's views, if it has any after adding any viewport that is given.
func (v *viewports) use(path string, latest *viewport, demand func(*documentViews)) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	o := v.byPath[path]
	if latest != nil {
		if o == nil {
			o = &documentViews{}
			v.byPath[path] = o
		}
		o.all = slices.DeleteFunc(o.all, func(old viewport) bool { return old.first < latest.last && latest.first < old.last || old == *latest })
		o.all = slices.Insert(o.all[:min(len(o.all), mostViewports-1)], 0, *latest)
	}
	if o != nil {
		demand(o)
	}
}

func (v *viewports) forget(path string) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	delete(v.byPath, path)
}
