// Package parallel spreads work over cores while its results stream out in order.
package parallel

import (
	"context"
	"iter"
	"sync"
)

// backlog is how many results for each job may wait behind a slow one. It keeps the cores busy when
// items differ in cost, and keeps memory independent of their number.
const backlog = 64

// Map calls work on each item, in at most jobs goroutines, and calls emit on each result in the items'
// order, from the caller's goroutine. The first error in that order cancels the rest and is returned, once
// no call of work is running and the items have stopped.
func Map[In, Out any](
	ctx context.Context, jobs int, items iter.Seq[In],
	work func(context.Context, In) (Out, error), emit func(Out) error,
) error {
	type task struct {
		item   In
		result Out
		err    error
		done   chan struct{}
	}
	jobs = max(jobs, 1)
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	unstarted, inOrder := make(chan *task), make(chan *task, jobs*backlog)
	running.Go(func() {
		defer close(unstarted)
		defer close(inOrder)
		for item := range items {
			t := &task{item: item, done: make(chan struct{})}
			select {
			case inOrder <- t:
				unstarted <- t
			case <-ctx.Done():
				return
			}
		}
	})
	perform := func(t *task) {
		defer close(t.done)
		if t.err = ctx.Err(); t.err == nil {
			t.result, t.err = work(ctx, t.item)
		}
	}
	for range jobs {
		running.Go(func() {
			for t := range unstarted {
				perform(t)
			}
		})
	}
	for t := range inOrder {
		if <-t.done; t.err != nil {
			return t.err
		}
		if err := emit(t.result); err != nil {
			return err
		}
	}
	return ctx.Err()
}
