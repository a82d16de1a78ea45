package schedule

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
)

// A bench runs jobs that end when the test says so.
type bench struct {
	*Scheduler
	t        *testing.T
	events   chan string
	gates    map[string]chan Outcome
	notified chan Feature
}

func onBench(t *testing.T, test func(*bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{t: t, events: make(chan string, 100), gates: map[string]chan Outcome{}, notified: make(chan Feature, 100)}
		b.Scheduler = New(t.Context(), func(f Feature) { b.notified <- f })
		test(b)
	})
}

var subscriber = Subscriber{"a.widl", TopRealizations}

func (b *bench) demand(slot any, key string) Demand {
	if b.gates[key] == nil {
		b.gates[key] = make(chan Outcome)
	}
	gate := b.gates[key]
	return Demand{Slot: slot, Job: &Job{Key: key, Run: func(ctx context.Context, brief bool) (Outcome, error) {
		b.events <- map[bool]string{true: "brief ", false: "full "}[brief] + key
		select {
		case outcome := <-gate:
			return outcome, nil
		case <-ctx.Done():
			b.events <- "cancelled " + key
			return Outcome{}, ctx.Err()
		}
	}}}
}

func (b *bench) finish(key string, outcome Outcome) {
	b.gates[key] <- outcome
	synctest.Wait()
}

func (b *bench) expectEvents(want ...string) {
	b.t.Helper()
	synctest.Wait()
	var got []string
	for len(b.events) > 0 {
		got = append(got, <-b.events)
	}
	if !slices.Equal(got, want) {
		b.t.Fatalf("got the events %q, want %q", got, want)
	}
}

func (b *bench) expectAnswer(clock uint64, demand Demand, want Answer) {
	b.t.Helper()
	if got := b.Want(subscriber, clock, []Demand{demand})[0]; got != want {
		b.t.Fatalf("got the answer %+v, want %+v", got, want)
	}
}

func TestVisibleJobsRunFirst(t *testing.T) {
	onBench(t, func(b *bench) {
		demands := []Demand{b.demand(1, "above"), b.demand(2, "visible"), b.demand(3, "below")}
		demands[1].Visible = true
		b.Want(subscriber, 1, demands)
		for _, key := range []string{"visible", "above", "below"} {
			b.expectEvents("brief " + key)
			b.finish(key, Outcome{Value: key, Final: true})
		}
		if len(b.notified) != 3 {
			t.Errorf("got %d notifications, want 3", len(b.notified))
		}
	})
}

func TestEditCancelsOnlyWhatItChanges(t *testing.T) {
	onBench(t, func(b *bench) {
		b.Want(subscriber, 1, []Demand{b.demand(1, "old")})
		b.expectEvents("brief old")
		b.Want(subscriber, 2, []Demand{b.demand(1, "old"), b.demand(2, "other")})
		b.expectEvents()
		b.Want(subscriber, 3, []Demand{b.demand(1, "new")})
		b.expectEvents("cancelled old", "brief new")
		b.Want(subscriber, 2, []Demand{b.demand(1, "late")})
		b.expectEvents()
		b.Release(subscriber.Path, 4)
		b.expectEvents("cancelled new")
	})
}

func TestSlotKeepsItsValueUntilThereIsANewOne(t *testing.T) {
	onBench(t, func(b *bench) {
		b.expectAnswer(1, b.demand(1, "first"), Answer{Pending: true})
		b.finish("first", Outcome{Value: "one", Final: true})
		b.expectAnswer(2, Demand{Slot: 1}, Answer{Value: "one", Stale: true})
		b.expectAnswer(3, b.demand(1, "second"), Answer{Value: "one", Stale: true, Pending: true})
		b.finish("second", Outcome{Value: "two", Final: true})
		b.expectAnswer(3, b.demand(1, "second"), Answer{Value: "two"})
		b.expectAnswer(4, b.demand(1, "first"), Answer{Value: "one"})
		b.expectEvents("brief first", "brief second")
	})
}

func TestLongJobDelaysNoFirstAnswer(t *testing.T) {
	onBench(t, func(b *bench) {
		b.Want(subscriber, 1, []Demand{b.demand(1, "hard")})
		b.finish("hard", Outcome{Value: "guess"})
		b.expectEvents("brief hard", "full hard")
		b.Want(Subscriber{Path: "b.widl"}, 2, []Demand{b.demand(1, "easy")})
		b.expectEvents("brief easy")
		b.expectAnswer(2, b.demand(1, "hard"), Answer{Value: "guess", Pending: true})
		b.finish("hard", Outcome{Value: "better"})
		b.expectAnswer(2, b.demand(1, "hard"), Answer{Value: "better"})
	})
}

func TestAwaitEndsWhenAnEditCancelsTheJob(t *testing.T) {
	onBench(t, func(b *bench) {
		answers, demand := make(chan []Answer, 1), b.demand(1, "old")
		go func() {
			answers <- b.Await(b.t.Context(), subscriber, 1, []Demand{demand}, func(Answer) bool { return false })
		}()
		if b.expectEvents("brief old"); len(answers) > 0 {
			t.Fatal("Await did not wait")
		}
		b.Want(subscriber, 2, nil)
		if got := (<-answers)[0]; got != (Answer{}) {
			t.Errorf("got the answer %+v", got)
		}
	})
}

func TestCacheIsBoundedButKeepsWhatIsDemanded(t *testing.T) {
	onBench(t, func(b *bench) {
		keys := []string{"a", "b", "c", "d"}
		for i, key := range keys {
			b.Want(subscriber, uint64(i), []Demand{b.demand(1, key)})
			b.finish(key, Outcome{Value: key, Final: true, Bytes: map[bool]int{false: cacheBytes / 3, true: 2 * cacheBytes}[key == "d"]})
		}
		b.expectAnswer(4, b.demand(1, "d"), Answer{Value: "d"})
		answers := b.Want(subscriber, 5, []Demand{b.demand(2, "a"), b.demand(3, "b"), b.demand(4, "c")})
		if want := []Answer{{Pending: true}, {Value: "b"}, {Value: "c"}}; !slices.Equal(answers, want) {
			t.Errorf("got the answers %+v, want %+v", answers, want)
		}
	})
}

func TestPanicInAJobIsItsError(t *testing.T) {
	onBench(t, func(b *bench) {
		job := &Job{Key: 1, Run: func(context.Context, bool) (Outcome, error) { panic("fault") }}
		answer := b.Await(b.t.Context(), subscriber, 1, []Demand{{Job: job}}, func(Answer) bool { return false })[0]
		if !errors.As(answer.Err, new(*PanicError)) {
			t.Errorf("got the answer %+v", answer)
		}
		b.Want(subscriber, 2, []Demand{b.demand(1, "next")})
		b.expectEvents("brief next")
	})
}
