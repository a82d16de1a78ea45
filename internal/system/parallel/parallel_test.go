package parallel

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func upTo(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}

func TestResultsKeepTheirOrderAndAllJobsWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got []int
		start := time.Now()
		err := Map(t.Context(), 4, upTo(4), func(_ context.Context, i int) (int, error) {
			time.Sleep(time.Duration(4-i) * time.Second)
			return i * i, nil
		}, func(square int) error {
			got = append(got, square)
			return nil
		})
		if elapsed := time.Since(start); err != nil || !slices.Equal(got, []int{0, 1, 4, 9}) || elapsed != 4*time.Second {
			t.Errorf("got %v, %v after %v on the fake clock", got, err, elapsed)
		}
	})
}

func TestResultsStreamAndTheBacklogIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const jobs, items, slow = 3, 10_000, 5
		var started, emitted atomic.Int32
		release := make(chan struct{})
		go func() {
			synctest.Wait()
			if emitted.Load() != slow || started.Load() > slow+1+jobs*backlog {
				t.Errorf("behind item %d, %d were emitted and %d started", slow, emitted.Load(), started.Load())
			}
			close(release)
		}()
		err := Map(t.Context(), jobs, upTo(items), func(_ context.Context, i int) (int, error) {
			if started.Add(1); i == slow {
				<-release
			}
			return i, nil
		}, func(int) error {
			emitted.Add(1)
			return nil
		})
		if err != nil || emitted.Load() != items {
			t.Errorf("emitted %d, %v", emitted.Load(), err)
		}
	})
}

func TestAnErrorStopsTheRest(t *testing.T) {
	fault := errors.New("fault")
	for _, where := range []string{"work", "emit", "context"} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			last := -1
			err := Map(ctx, 2, upTo(1<<30), func(ctx context.Context, i int) (int, error) {
				if i == 3 && where == "work" {
					return 0, fault
				}
				if i >= 3 {
					<-ctx.Done()
				}
				return i, ctx.Err()
			}, func(i int) error {
				if last = i; i == 2 && where == "emit" {
					return fault
				} else if i == 2 && where == "context" {
					cancel()
				}
				return nil
			})
			want := fault
			if where == "context" {
				want = context.Canceled
			}
			if !errors.Is(err, want) || last != 2 {
				t.Errorf("%s: got %v after item %d", where, err, last)
			}
		})
	}
}
