package ide

import (
	"container/list"
	"context"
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
	// run is nil while the task is unclaimed, so that the cache keeps no expression alive.
	run     func(ctx context.Context, brief bool) (Outcome, error)
	claims  int
	briefed bool
	outcome Outcome
	err     error
	// cancel is set while the task runs.
	cancel context.CancelFunc
	// place is set while the task is in the cache.
	place *list.Element
}

func (s *Scheduler) acquire(job *Job) *task {
	t := s.tasks[job.Key]
	if t == nil {
		t = &task{key: job.Key}
		s.tasks[job.Key] = t
	}
	s.uncache(t)
	t.run = job.Run
	t.claims++
	return t
}

func (s *Scheduler) release(t *task) {
	if t.claims--; t.claims > 0 {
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
	t.place = s.unclaimed.PushBack(t)
	s.unclaimedBytes += t.bytes()
	for s.unclaimedBytes > cacheBytes {
		oldest, _ := s.unclaimed.Front().Value.(*task)
		s.uncache(oldest)
		delete(s.tasks, oldest.key)
	}
}

func (s *Scheduler) uncache(t *task) {
	if t.place != nil {
		s.unclaimed.Remove(t.place)
		s.unclaimedBytes -= t.bytes()
		t.place = nil
	}
}

func (t *task) bytes() int { return taskBytes + t.outcome.Bytes }

func (s *Scheduler) work(ctx context.Context, brief bool) {
	for ctx.Err() == nil {
		s.mutex.Lock()
		t, changed := s.mostUrgent(brief), s.changed
		if t != nil {
			s.perform(ctx, t, brief)
		}
		s.mutex.Unlock()
		if t == nil {
			select {
			case <-changed:
			case <-ctx.Done():
			}
		}
	}
}

// mostUrgent prefers what is visible, then the latest claim, then the claim's own order.
func (s *Scheduler) mostUrgent(brief bool) *task {
	var best *slot
	var bestClock uint64
	for _, c := range s.claims {
		for _, candidate := range c.slots {
			if t := candidate.task; t == nil || t.outcome.Final || t.briefed == brief {
				continue
			}
			if best == nil || candidate.visible && !best.visible || candidate.visible == best.visible && c.clock > bestClock {
				best, bestClock = candidate, c.clock
			}
		}
	}
	if best == nil {
		return nil
	}
	return best.task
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
	if t.cancel = nil; ctx.Err() != nil {
		return
	}
	outcome.Final = outcome.Final || !brief || err != nil
	t.outcome, t.err, t.briefed = outcome, err, true
	s.broadcast()
	for owner, c := range s.claims {
		for _, filled := range c.slots {
			if filled.task == t {
				s.notify(owner.Feature)
				break
			}
		}
	}
}
