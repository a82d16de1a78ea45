package ide

import (
	"context"
	"testing"
)

func TestACancelledInquiryStopsItsJobAndLeavesNoClaim(t *testing.T) {
	s := NewScheduler(t.Context(), func(Feature) {})
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	job := &Job{Key: "endless", Run: func(running context.Context, _ bool) (Outcome, error) {
		cancel()
		<-running.Done()
		close(stopped)
		return Outcome{}, running.Err()
	}}
	s.awaitOnce(ctx, []Demand{{Job: job, Visible: true}}, never)
	<-stopped
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.claims) != 0 || len(s.tasks) != 0 {
		t.Errorf("%d claims and %d tasks are left", len(s.claims), len(s.tasks))
	}
}
