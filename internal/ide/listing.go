package ide

import (
	"context"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/ide/schedule"
	"github.com/widl-lang/widl/parser"
)

// ListingLength is the number of realizations that a listing shows.
const ListingLength = 5

// A Listing is the top realizations that are on show for an expression.
type Listing struct {
	locate.Target
	// Result is nil until the first search has answered.
	Result *Result
	// Stale says that Result is that of an earlier version of the expression or its settings.
	Stale bool
	// Pending says that a search is still to give a first or a better result.
	Pending bool
	// Loading says that the search waits for a model.
	Loading bool
	// Err says why there can be no result.
	Err error
}

// Show starts to show the top realizations of a target. The file must be the document's latest version.
func (s *Session) Show(file *analysis.File, target locate.Target) {
	s.changePins(file.Path, func(pins []pin) []pin {
		if slices.ContainsFunc(pins, shows(file, target)) {
			return pins
		}
		return append(pins, pin{id: s.clock, span: pinnedSpan(target), fragment: target.Fragment})
	})
}

// Hide removes the listing of exactly a span, or else all those of the declarations on its lines.
func (s *Session) Hide(file *analysis.File, span parser.Span) {
	exact := func(p pin) bool {
		shown, found := p.target(file)
		return found && shown.Span == span
	}
	s.changePins(file.Path, func(pins []pin) []pin {
		if slices.ContainsFunc(pins, exact) {
			return slices.DeleteFunc(pins, exact)
		}
		return slices.DeleteFunc(pins, near(file, span))
	})
}

// Unshow removes a target's own listing, and leaves the others in its declaration.
func (s *Session) Unshow(file *analysis.File, target locate.Target) {
	s.changePins(file.Path, func(pins []pin) []pin { return slices.DeleteFunc(pins, shows(file, target)) })
}

// Shows reports whether a target's realizations are on show.
func (d *Document) Shows(file *analysis.File, target locate.Target) bool {
	return slices.ContainsFunc(d.pins, shows(file, target))
}

// CanHide reports whether [Session.Hide] would remove anything.
func (d *Document) CanHide(file *analysis.File, span parser.Span) bool {
	return slices.ContainsFunc(d.pins, near(file, span))
}

func pinnedSpan(t locate.Target) parser.Span {
	if t.Fragment {
		return t.Span
	}
	return t.Definition.Range()
}

func shows(file *analysis.File, target locate.Target) func(pin) bool {
	return func(p pin) bool {
		shown, found := p.target(file)
		return found && shown.Same(target)
	}
}

func near(file *analysis.File, span parser.Span) func(pin) bool {
	syntax := file.Syntax
	span = locate.Trimmed(syntax.Text, span)
	lines := parser.Span{Start: syntax.Line(syntax.LineAt(span.Start)).Start, End: syntax.Line(syntax.LineAt(span.End)).End}
	return func(p pin) bool {
		shown, found := p.target(file)
		return found && locate.Touches(shown.Definition.Range(), lines)
	}
}

func (s *Session) changePins(path string, change func([]pin) []pin) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.documents[path] == nil {
		return
	}
	next := *s.documents[path]
	next.pins = change(slices.Clone(next.pins))
	s.store(&next)
	s.record(changes{edited: []string{path}})
	s.listener.Outdated(schedule.TopRealizations)
}

// Listings gives what is on show in a file, at once. Searches for those that touch visible run first.
func (s *Snapshot) Listings(file *analysis.File, visible parser.Span) []Listing {
	return s.listings(file, s.Settings(file.Path), visible, s.session.scheduler.Want)
}

// AwaitListings is [Snapshot.Listings], but waits for the model and the searches. It gives up if the
// context ends, and gives what there is if an edit cancels the searches.
func (s *Snapshot) AwaitListings(ctx context.Context, file *analysis.File, visible parser.Span) []Listing {
	if d := s.Document(file.Path); d == nil || len(d.pins) == 0 {
		return nil
	}
	settings := s.Settings(file.Path)
	if settings.Wait(ctx); ctx.Err() != nil {
		return nil
	}
	return s.listings(file, settings, visible, func(subscriber schedule.Subscriber, clock uint64, demands []schedule.Demand) []schedule.Answer {
		return s.session.scheduler.Await(ctx, subscriber, clock, demands, schedule.Never)
	})
}

func (s *Snapshot) listings(file *analysis.File, settings *Settings, visible parser.Span, ask func(schedule.Subscriber, uint64, []schedule.Demand) []schedule.Answer) []Listing {
	document := s.Document(file.Path)
	if document == nil {
		return nil
	}
	loading := settings.Loading()
	all := make([]Listing, len(document.pins))
	demands := make([]schedule.Demand, len(document.pins))
	for i, p := range document.pins {
		target, _ := p.target(file)
		all[i] = Listing{Target: target, Loading: loading, Err: settings.Err()}
		job := SearchJob(target.Expr, settings, ListingLength, target.Fragment)
		demands[i] = schedule.Demand{Slot: p.id, Job: job, Visible: locate.Touches(target.Span, visible)}
	}
	var listings []Listing
	for i, answer := range ask(schedule.Subscriber{Path: file.Path, Feature: schedule.TopRealizations}, s.clock, demands) {
		l := all[i]
		l.Pending = answer.Pending
		// Edits can bring two pins to one expression.
		twin := func(other Listing) bool { return other.Same(l.Target) && other.Span.End == l.Span.End }
		if l.Definition == nil || slices.ContainsFunc(listings, twin) {
			continue
		}
		if l.Err == nil {
			l.Err = answer.Err
		}
		if result, ok := answer.Value.(Result); ok && l.Err == nil {
			l.Result, l.Stale = &result, answer.Stale
		}
		listings = append(listings, l)
	}
	slices.SortStableFunc(listings, func(a, b Listing) int { return a.Span.End - b.Span.End })
	return listings
}

// followPins runs after each check. It trades the searches that an edit made useless for new ones, with
// no wait for the editor to ask, and fits the pins to their declarations as those now stand.
func (s *Snapshot) followPins(document *Document, file *analysis.File, settings *Settings) {
	// A subscription made while loading would hold no job, and could oust one that is made as the load ends.
	if !settings.Loading() {
		s.listings(file, settings, parser.Span{Start: -1, End: -1}, s.session.scheduler.Follow)
		s.followPreviews(file, settings)
		s.followExpectations(file, settings)
	}
	fitted := *document
	fitted.pins = slices.Clone(document.pins)
	for i, p := range fitted.pins {
		if target, found := p.target(file); found && !p.fragment && target.Expr != nil {
			fitted.pins[i] = pin{id: p.id, span: target.Span}
		}
	}
	if slices.Equal(fitted.pins, document.pins) {
		return
	}
	s.session.mutex.Lock()
	defer s.session.mutex.Unlock()
	if s.session.documents[document.Path] == document {
		s.session.store(&fitted)
	}
}
