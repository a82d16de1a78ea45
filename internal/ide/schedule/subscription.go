package schedule

import (
	"cmp"
	"slices"
)

// A subscription holds the latest list of jobs that a subscriber asked for, with a slot for each.
type subscription struct {
	clock  uint64
	slots  []*slot
	byName map[any]*slot
	// queue holds the slots whose tasks may have more to give, most urgent first.
	queue []*slot
}

type slot struct {
	task    *task
	visible bool
	// since is the serial of the subscription from which on the task has been in demand.
	since uint64
	// earlier is the last value of the tasks that this slot held before.
	earlier any
}

// byUrgency puts first what is visible, and then what was demanded last: in practice, what is being typed.
func byUrgency(a, b *slot) int {
	switch {
	case a.visible == b.visible:
		return cmp.Compare(b.since, a.since)
	case a.visible:
		return -1
	}
	return 1
}

func (s *Scheduler) subscribe(feature Feature, old *subscription, clock uint64, demands []Demand) *subscription {
	s.serial++
	c := &subscription{clock: clock, slots: make([]*slot, len(demands)), byName: make(map[any]*slot, len(demands))}
	for i, demand := range demands {
		filled := &slot{visible: demand.Visible, earlier: old.lastValue(demand.Slot)}
		if demand.Job != nil {
			filled.task = s.acquire(demand.Job, feature)
			if filled.since = filled.task.since; !filled.task.outcome.Final {
				c.queue = append(c.queue, filled)
			}
		}
		c.slots[i], c.byName[demand.Slot] = filled, filled
	}
	slices.SortStableFunc(c.queue, byUrgency)
	return c
}

// next gives the most urgent slot for a worker, or nil. A long run waits for the brief runs ahead of it.
func (c *subscription) next(brief bool) *slot {
	fresh := slices.IndexFunc(c.queue, func(queued *slot) bool { return !queued.task.briefed })
	if fresh < 0 {
		fresh = len(c.queue)
	}
	// Closing the gaps from the front keeps a long queue from being scanned again for each task.
	unfinished := slices.DeleteFunc(c.queue[:fresh], func(queued *slot) bool { return queued.task.outcome.Final })
	c.queue = c.queue[fresh-len(unfinished):]
	briefed := copy(c.queue, unfinished)
	switch {
	case brief && briefed < len(c.queue):
		return c.queue[briefed]
	case !brief && briefed > 0:
		return c.queue[0]
	}
	return nil
}

func (s *Scheduler) replace(subscriber Subscriber, c *subscription) {
	if old := s.subscriptions[subscriber]; old != nil {
		for _, filled := range old.slots {
			if filled.task != nil {
				s.release(filled.task)
			}
		}
	}
	s.subscriptions[subscriber] = c
	s.broadcast()
}

func (s *Scheduler) answers(subscriber Subscriber, demands []Demand) []Answer {
	answers := make([]Answer, len(demands))
	for i, demand := range demands {
		answers[i] = s.answer(subscriber, demand)
	}
	return answers
}

func (s *Scheduler) answer(subscriber Subscriber, demand Demand) Answer {
	var answer Answer
	if demand.Job != nil {
		if t := s.tasks[demand.Job.Key]; t != nil {
			answer = Answer{Value: t.outcome.Value, Pending: t.subscribers > 0 && !t.outcome.Final, Err: t.err}
		}
	}
	if answer.Value == nil && answer.Err == nil {
		answer.Value = s.subscriptions[subscriber].lastValue(demand.Slot)
		answer.Stale = answer.Value != nil
	}
	return answer
}

func (c *subscription) lastValue(name any) any {
	if c == nil {
		return nil
	}
	switch filled := c.byName[name]; {
	case filled == nil:
		return nil
	case filled.task != nil && filled.task.outcome.Value != nil:
		return filled.task.outcome.Value
	default:
		return filled.earlier
	}
}

// Remembers reports whether a slot has ever been filled.
func (s *Scheduler) Remembers(subscriber Subscriber, name any) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.subscriptions[subscriber].lastValue(name) != nil
}
