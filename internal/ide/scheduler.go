package ide

import (
	"container/list"
	"context"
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
type Scheduler struct {
	notify  func(Feature)
	stopped <-chan struct{}

	mutex sync.Mutex
	// changed is closed and replaced whenever a claim or a task changes.
	changed chan struct{}
	claims  map[Owner]*claim
	tasks   map[any]*task
	// unclaimed is the cache: the tasks that no one demands, least recently used first.
	unclaimed      list.List
	unclaimedBytes int
}

// A claim is all that an owner demands.
type claim struct {
	clock  uint64
	slots  []*slot
	byName map[any]*slot
}

type slot struct {
	task    *task
	visible bool
	// earlier is the last value of the tasks that this slot held before.
	earlier any
}

// NewScheduler starts workers that end with the context. They call notify, which must not block, for the
// features whose demands have a new outcome.
func NewScheduler(ctx context.Context, notify func(Feature)) *Scheduler {
	s := &Scheduler{notify: notify, stopped: ctx.Done(), changed: make(chan struct{}), claims: map[Owner]*claim{}, tasks: map[any]*task{}}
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
		s.replace(owner, s.newClaim(old, clock, demands))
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
	for {
		s.mutex.Lock()
		answers, changed := s.answers(owner, demands), s.changed
		s.mutex.Unlock()
		waiting := false
		for _, answer := range answers {
			waiting = waiting || answer.Pending && !enough(answer)
		}
		if !waiting {
			return answers
		}
		select {
		case <-changed:
		case <-s.stopped:
			return answers
		case <-ctx.Done():
			return answers
		}
	}
}

// Release withdraws the demands of a document that was closed by a given clock.
func (s *Scheduler) Release(path string, clock uint64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for owner, c := range s.claims {
		if owner.Path == path && c.clock <= clock {
			// The empty claim keeps a request that is still under way from demanding again.
			s.replace(owner, &claim{clock: clock})
		}
	}
}

func (s *Scheduler) newClaim(old *claim, clock uint64, demands []Demand) *claim {
	c := &claim{clock: clock, slots: make([]*slot, len(demands)), byName: make(map[any]*slot, len(demands))}
	for i, demand := range demands {
		filled := &slot{visible: demand.Visible, earlier: old.lastValue(demand.Slot)}
		if demand.Job != nil {
			filled.task = s.acquire(demand.Job)
		}
		c.slots[i], c.byName[demand.Slot] = filled, filled
	}
	return c
}

func (s *Scheduler) replace(owner Owner, c *claim) {
	if old := s.claims[owner]; old != nil {
		for _, filled := range old.slots {
			if filled.task != nil {
				s.release(filled.task)
			}
		}
	}
	s.claims[owner] = c
	s.broadcast()
}

func (s *Scheduler) answers(owner Owner, demands []Demand) []Answer {
	answers := make([]Answer, len(demands))
	for i, demand := range demands {
		answer := &answers[i]
		if demand.Job != nil {
			if t := s.tasks[demand.Job.Key]; t != nil {
				*answer = Answer{Value: t.outcome.Value, Pending: t.claims > 0 && !t.outcome.Final, Err: t.err}
			}
		}
		if answer.Value == nil && answer.Err == nil {
			answer.Value = s.claims[owner].lastValue(demand.Slot)
			answer.Stale = answer.Value != nil
		}
	}
	return answers
}

func (c *claim) lastValue(name any) any {
	if c == nil || c.byName[name] == nil {
		return nil
	}
	filled := c.byName[name]
	if filled.task != nil && filled.task.outcome.Value != nil {
		return filled.task.outcome.Value
	}
	return filled.earlier
}

func (s *Scheduler) broadcast() {
	close(s.changed)
	s.changed = make(chan struct{})
}
