package schedule

import (
	"context"
	"errors"
	"testing"
)

func TestLongRunGivesWayToWhatIsBeingTyped(t *testing.T) {
	onBench(t, func(b *bench) {
		b.Want(subscriber, 1, []Demand{b.demand(1, "hard")})
		b.finish("hard", Outcome{Value: "guess"})
		b.expectEvents("brief hard", "full hard")
		b.Want(subscriber, 2, []Demand{b.demand(1, "hard"), b.demand(2, "typed")})
		b.finish("typed", Outcome{Value: "guess"})
		b.expectEvents("brief typed", "cancelled hard", "full typed")
		b.finish("typed", Outcome{Value: "best"})
		b.expectEvents("full hard")
	})
}

func TestEditGoesAheadOfABacklog(t *testing.T) {
	onBench(t, func(b *bench) {
		b.Want(subscriber, 1, []Demand{b.demand(1, "first"), b.demand(2, "second"), b.demand(3, "third")})
		b.expectEvents("brief first")
		b.Want(subscriber, 2, []Demand{b.demand(1, "first"), b.demand(2, "second"), b.demand(3, "typed")})
		b.finish("first", Outcome{Final: true})
		b.expectEvents("brief typed")
	})
}

func TestFinishWithdrawsItsDemandsWhenCancelled(t *testing.T) {
	onBench(t, func(b *bench) {
		ctx, cancel := context.WithCancel(b.t.Context())
		ended, demands := make(chan error), []Demand{b.demand(1, "asked")}
		go func() {
			_, err := b.Finish(ctx, demands)
			ended <- err
		}()
		b.expectEvents("brief asked")
		cancel()
		if err := <-ended; !errors.Is(err, context.Canceled) || len(b.subscriptions) > 0 {
			t.Errorf("got the error %v, and %d subscriptions are left", err, len(b.subscriptions))
		}
		b.expectEvents("cancelled asked")
	})
}
