package schedule

import (
	"container/list"
	"context"
	"fmt"
	"runtime/debug"
	"slices"
)

const (
	// cacheBytes bounds the outcomes that are kept though no one demands them.
	cacheBytes = 2 << 20
	// taskBytes is the cost of a cached task apart from its value.
	taskBytes = 512
)

// A task is a job with its progress. The scheduler's mutex guards it.
type task struct {
	key any
	// run is nil while the task has no subscriber, so that the cache keeps no expression alive.
	run         func(ctx context.Context, brief bool) (Outcome, error)
	subscribers int
	// since and features say when the task came into demand, and for what.
	since    uint64
	features []Feature
	briefed  bool
	outcome  Outcome
	err      error
	// cancel is set while the task runs.
	cancel context.CancelFunc
	// place is set while the task is in the cache.
	place *list.Element
}

func (s *Scheduler) acquire(job *Job, feature Feature) *task {
	t := s.tasks[job.Key]
	if t == nil {
		t = &task{key: job.Key}
		s.tasks[job.Key] = t
	}
	s.uncache(t)
	t.run = job.Run
	if t.subscribers++; t.subscribers == 1 {
		t.since, t.features = s.serial, nil
	}
	if !slices.Contains(t.features, feature) {
		t.features = append(t.features, feature)
	}
	return t
}

func (s *Scheduler) release(t *task) {
	if t.subscribers--; t.subscribers > 0 {
		return
	}
	t.run = nil
	if t.cancel != nil {
		t.cancel()
	}
	if !t.briefed {
		delete(s.tasks, t.key)
		return
	}
	t.place = s.cache.PushBack(t)
	s.cachedBytes += t.bytes()
	for s.cachedBytes > cacheBytes {
		oldest, _ := s.cache.Front().Value.(*task)
		s.uncache(oldest)
		delete(s.tasks, oldest.key)
	}
}

func (s *Scheduler) uncache(t *task) {
	if t.place != nil {
		s.cache.Remove(t.place)
		s.cachedBytes -= t.bytes()
		t.place = nil
	}
}

func (t *task) bytes() int { return taskBytes + t.outcome.Bytes }

func (s *Scheduler) work(ctx context.Context, brief bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for ctx.Err() == nil {
		if next := s.mostUrgent(brief); next != nil {
			if !brief {
				s.longRun = next
			}
			s.perform(ctx, next.task, brief)
		} else {
			s.awaitChange(ctx)
		}
	}
}

func (s *Scheduler) mostUrgent(brief bool) *slot {
	var best *slot
	for _, c := range s.subscriptions {
		if candidate := c.next(brief); candidate != nil && (best == nil || byUrgency(candidate, best) < 0) {
			best = candidate
		}
	}
	return best
}

// broadcast wakes whoever waits, and stops the long run if it must give way.
func (s *Scheduler) broadcast() {
	close(s.changed)
	s.changed = make(chan struct{})
	if s.longRun == nil {
		return
	}
	if next := s.mostUrgent(false); next != nil && next.task != s.longRun.task && byUrgency(next, s.longRun) < 0 {
		s.longRun.task.cancel()
	}
}

// perform is called with the mutex held, and lets go of it while the job runs.
func (s *Scheduler) perform(ctx context.Context, t *task, brief bool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	run := t.run
	t.cancel = cancel
	s.mutex.Unlock()
	var outcome Outcome
	err := Guard(func() (err error) {
		outcome, err = run(ctx, brief)
		return err
	})
	s.mutex.Lock()
	if !brief {
		s.longRun = nil
	}
	if t.cancel = nil; ctx.Err() != nil {
		return
	}
	outcome.Final = outcome.Final || !brief || err != nil
	t.outcome, t.err, t.briefed = outcome, err, true
	s.broadcast()
	for _, feature := range t.features {
		if feature != Awaited {
			s.notify(feature)
		}
	}
}

// Guard turns a panic into an error, so that a fault in one piece of work does not end the session.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &PanicError{cause, debug.Stack()}
		}
	}()
	return work()
}

// A PanicError is a fault of this program.
type PanicError struct {
	cause any
	stack []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("internal error: %v\n%s", e.cause, e.stack) }
