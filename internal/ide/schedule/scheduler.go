// Package schedule runs the editor's searches in the background, most urgent first, and caches their outcomes.
// Start at [Scheduler.Want].
package schedule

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
	// Awaited is for work that a request waits for, and that nothing shows.
	Awaited
)

// A Subscriber is one feature in one document.
type Subscriber struct {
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

// A Scheduler runs jobs in the background and remembers their outcomes. A job runs only while some subscriber
// demands it. Brief runs have a worker of their own, so that a hopeless search delays no first answer.
// A long run gives way to a more urgent one, and starts again later.
type Scheduler struct {
	notify  func(Feature)
	stopped <-chan struct{}

	mutex sync.Mutex
	// changed is closed and replaced whenever a subscription or a task changes.
	changed       chan struct{}
	subscriptions map[Subscriber]*subscription
	tasks         map[any]*task
	// serial counts subscriptions.
	serial uint64
	// longRun is nil while the worker for long runs is idle.
	longRun *slot
	// cache holds the tasks that no one demands, least recently used first.
	cache       list.List
	cachedBytes int
}

// New starts workers that end with the context. They call notify, which must not block, for the
// features whose demands have a new outcome.
func New(ctx context.Context, notify func(Feature)) *Scheduler {
	s := &Scheduler{notify: notify, stopped: ctx.Done(), changed: make(chan struct{}), subscriptions: map[Subscriber]*subscription{}, tasks: map[any]*task{}}
	go s.work(ctx, true)
	go s.work(ctx, false)
	return s
}

// Want replaces a subscriber's demands, cancels the jobs that no one then demands, and answers at once from
// what is known. Demands made at an earlier clock than the subscriber's last are answered but change nothing.
func (s *Scheduler) Want(subscriber Subscriber, clock uint64, demands []Demand) []Answer {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if old := s.subscriptions[subscriber]; old == nil || old.clock <= clock {
		s.replace(subscriber, s.subscribe(subscriber.Feature, old, clock, demands))
	}
	return s.answers(subscriber, demands)
}

// Follow is [Scheduler.Want] for a caller that cannot know what is visible: each slot stays as it was.
func (s *Scheduler) Follow(subscriber Subscriber, clock uint64, demands []Demand) []Answer {
	s.mutex.Lock()
	if old := s.subscriptions[subscriber]; old != nil {
		for i, demand := range demands {
			demands[i].Visible = old.byName[demand.Slot] != nil && old.byName[demand.Slot].visible
		}
	}
	s.mutex.Unlock()
	return s.Want(subscriber, clock, demands)
}

// Await is [Scheduler.Want], but waits until each answer is good enough or its job has ended or been
// cancelled. When the context ends, it gives what there is.
func (s *Scheduler) Await(ctx context.Context, subscriber Subscriber, clock uint64, demands []Demand, enough func(Answer) bool) []Answer {
	s.Want(subscriber, clock, demands)
	return s.Watch(ctx, subscriber, demands, enough)
}

// Watch waits as [Scheduler.Await] does, for demands that have been made already.
func (s *Scheduler) Watch(ctx context.Context, subscriber Subscriber, demands []Demand, enough func(Answer) bool) []Answer {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, demand := range demands {
		for answer := s.answer(subscriber, demand); answer.Pending && !enough(answer); answer = s.answer(subscriber, demand) {
			if !s.awaitChange(ctx) {
				return s.answers(subscriber, demands)
			}
		}
	}
	return s.answers(subscriber, demands)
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

// AwaitOnce is [Scheduler.Await] for a request. Its demands last as long as the call, and no edit withdraws them.
func (s *Scheduler) AwaitOnce(ctx context.Context, demands []Demand, enough func(Answer) bool) []Answer {
	s.mutex.Lock()
	s.serial++
	subscriber := Subscriber{strconv.FormatUint(s.serial, 10), Awaited}
	s.mutex.Unlock()
	answers := s.Await(ctx, subscriber, 0, demands, enough)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.replace(subscriber, &subscription{})
	delete(s.subscriptions, subscriber)
	return answers
}

// Finish waits for the final outcomes of some demands, which no edit withdraws.
func (s *Scheduler) Finish(ctx context.Context, demands []Demand) ([]Answer, error) {
	answers := s.AwaitOnce(ctx, demands, Never)
	if slices.ContainsFunc(answers, func(answer Answer) bool { return answer.Pending }) {
		return nil, context.Canceled
	}
	return answers, nil
}

// Never is for a wait that only a final outcome ends.
func Never(Answer) bool { return false }

// Demanding reports whether a subscriber has any demand.
func (s *Scheduler) Demanding(subscriber Subscriber) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.subscriptions[subscriber] != nil && len(s.subscriptions[subscriber].slots) > 0
}

// Release withdraws the demands of a document that was closed by a given clock.
func (s *Scheduler) Release(path string, clock uint64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for subscriber, c := range s.subscriptions {
		if subscriber.Path == path && c.clock <= clock {
			// The empty subscription keeps a request that is still under way from demanding again.
			s.replace(subscriber, &subscription{clock: clock})
		}
	}
}
