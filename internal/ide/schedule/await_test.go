package schedule

import (
	"context"
	"testing"
)

func TestACancelledInquiryStopsItsJobAndLeavesNoSubscription(t *testing.T) {
	s := New(t.Context(), func(Feature) {})
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	job := &Job{Key: "endless", Run: func(running context.Context, _ bool) (Outcome, error) {
		cancel()
		<-running.Done()
		close(stopped)
		return Outcome{}, running.Err()
	}}
	s.AwaitOnce(ctx, []Demand{{Job: job, Visible: true}}, Never)
	<-stopped
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.subscriptions) != 0 || len(s.tasks) != 0 {
		t.Errorf("%d subscriptions and %d tasks are left", len(s.subscriptions), len(s.tasks))
	}
}
