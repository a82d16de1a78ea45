package ide

import (
	"container/list"
	"context"
	"slices"
	"strconv"
	"sync"
)

// A Job is work whose outcome depends on its key alone.
type Job struct {
	// Key is comparable. It must hold no position, and no pointer into a file.
	Key any
	// Run is first called with brief set, and should then give what it has within some tens of
	// milliseconds. If that is not final, it is called again with no hurry.
	Run func(ctx context.Context, brief bool) (Outcome, error)
}

// An Outcome is what a job found.
type Outcome struct {
	Value any
	Final bool
	// Bytes is about how much memory Value holds.
	Bytes int
}

// A Feature is something that shows the outcomes of jobs.
type Feature uint8

// The features.
const (
	// Everything stands for all of the others.
	Everything Feature = iota
	TopRealizations
	Previews
	Expectations
	// awaited is for work that a request waits for, and that nothing shows.
	awaited
)

// An Owner is one feature in one document.
type Owner struct {
	Path    string
	Feature Feature
}

// A Demand asks for a job's outcome to fill a slot.
type Demand struct {
	// Slot is comparable, and names a place in the editor that outlasts edits, such as a declaration's name.
	Slot any
	// Job is nil while there is nothing to run. The slot then keeps what it had.
	Job *Job
	// Visible demands run before all others.
	Visible bool
}

// An Answer is what a slot should show now.
type Answer struct {
	// Value is nil if the slot has never been filled.
	Value any
	// Stale says that Value belongs to an earlier job in this slot.
	Stale bool
	// Pending says that the job has more to give.
	Pending bool
	Err     error
}

// A Scheduler runs jobs in the background and remembers their outcomes. A job runs only while some owner
// demands it. Brief runs have a worker of their own, so that a hopeless search delays no first answer.
// A long run gives way to a more urgent one, and starts again later.
type Scheduler struct {
	notify  func(Feature)
	stopped <-chan struct{}

	mutex sync.Mutex
	// changed is closed and replaced whenever a claim or a task changes.
	changed chan struct{}
	claims  map[Owner]*claim
	tasks   map[any]*task
	// serial counts claims.
	serial uint64
	// longRun is nil while the worker for long runs is idle.
	longRun *slot
	// unclaimed is the cache: the tasks that no one demands, least recently used first.
	unclaimed      list.List
	unclaimedBytes int

	viewports viewports
}

// NewScheduler starts workers that end with the context. They call notify, which must not block, for the
// features whose demands have a new outcome.
func NewScheduler(ctx context.Context, notify func(Feature)) *Scheduler {
	s := &Scheduler{notify: notify, stopped: ctx.Done(), changed: make(chan struct{}), claims: map[Owner]*claim{}, tasks: map[any]*task{}}
	s.viewports.byPath = map[string]*outlook{}
	go s.work(ctx, true)
	go s.work(ctx, false)
	return s
}

// Want replaces an owner's demands, cancels the jobs that no one then demands, and answers at once from
// what is known. Demands made at an earlier clock than the owner's last are answered but change nothing.
func (s *Scheduler) Want(owner Owner, clock uint64, demands []Demand) []Answer {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if old := s.claims[owner]; old == nil || old.clock <= clock {
		s.replace(owner, s.newClaim(owner.Feature, old, clock, demands))
	}
	return s.answers(owner, demands)
}

// Follow is [Scheduler.Want] for a caller that cannot know what is visible: each slot stays as it was.
func (s *Scheduler) Follow(owner Owner, clock uint64, demands []Demand) []Answer {
	s.mutex.Lock()
	if old := s.claims[owner]; old != nil {
		for i, demand := range demands {
			demands[i].Visible = old.byName[demand.Slot] != nil && old.byName[demand.Slot].visible
		}
	}
	s.mutex.Unlock()
	return s.Want(owner, clock, demands)
}

// Await is [Scheduler.Want], but waits until each answer is good enough or its job has ended or been
// cancelled. When the context ends, it gives what there is.
func (s *Scheduler) Await(ctx context.Context, owner Owner, clock uint64, demands []Demand, enough func(Answer) bool) []Answer {
	s.Want(owner, clock, demands)
	return s.Watch(ctx, owner, demands, enough)
}

// Watch waits as [Scheduler.Await] does, for demands that have been made already.
func (s *Scheduler) Watch(ctx context.Context, owner Owner, demands []Demand, enough func(Answer) bool) []Answer {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, demand := range demands {
		for answer := s.answer(owner, demand); answer.Pending && !enough(answer); answer = s.answer(owner, demand) {
			if !s.awaitChange(ctx) {
				return s.answers(owner, demands)
			}
		}
	}
	return s.answers(owner, demands)
}

// awaitChange lets go of the mutex while it waits. It is false if the context or the scheduler ended.
func (s *Scheduler) awaitChange(ctx context.Context) bool {
	changed := s.changed
	s.mutex.Unlock()
	defer s.mutex.Lock()
	select {
	case <-changed:
		return true
	case <-s.stopped:
	case <-ctx.Done():
	}
	return false
}

// awaitOnce is [Scheduler.Await] for a request. Its demands last as long as the call, and no edit withdraws them.
func (s *Scheduler) awaitOnce(ctx context.Context, demands []Demand, enough func(Answer) bool) []Answer {
	s.mutex.Lock()
	s.serial++
	owner := Owner{strconv.FormatUint(s.serial, 10), awaited}
	s.mutex.Unlock()
	answers := s.Await(ctx, owner, 0, demands, enough)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.replace(owner, &claim{})
	delete(s.claims, owner)
	return answers
}

// Finish waits for the final outcomes of some demands, which no edit withdraws.
func (s *Scheduler) Finish(ctx context.Context, demands []Demand) ([]Answer, error) {
	answers := s.awaitOnce(ctx, demands, never)
	if slices.ContainsFunc(answers, func(answer Answer) bool { return answer.Pending }) {
		return nil, context.Canceled
	}
	return answers, nil
}

func never(Answer) bool { return false }

// demanding reports whether an owner has any demand.
func (s *Scheduler) demanding(owner Owner) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.claims[owner] != nil && len(s.claims[owner].slots) > 0
}

// Release withdraws the demands of a document that was closed by a given clock.
func (s *Scheduler) Release(path string, clock uint64) {
	s.viewports.forget(path)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for owner, c := range s.claims {
		if owner.Path == path && c.clock <= clock {
			// The empty claim keeps a request that is still under way from demanding again.
			s.replace(owner, &claim{clock: clock})
		}
	}
}
