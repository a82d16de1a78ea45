package ide

import (
	"context"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/ide/schedule"
	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/realize"
)

// fallbackTimeout is for the expectations that can be decided though the settings are broken.
const fallbackTimeout = 10 * time.Second

// A Decision is an expectation's result, with nothing in it that depends on where the line stands.
type Decision struct {
	Outcome expect.Outcome
	Message string
	// Updatable says that a `best` or `says` line fails, and that the true best is proved.
	Updatable bool
	// Loses and Respelled are those of the [expect.Result].
	Loses     bool
	Respelled string
}

type expectationKey struct {
	expr                 Digest
	settings             string
	name, verb, sentence string
}

// StartDeciding has an open file's expectations decided in the background, and kept up with its edits.
func (s *Snapshot) StartDeciding(file *analysis.File) {
	s.wantExpectations(file, s.Settings(file.Path))
}

func (s *Snapshot) followExpectations(file *analysis.File, settings *Settings) {
	if s.session.scheduler.Demanding(schedule.Subscriber{Path: file.Path, Feature: schedule.Expectations}) {
		s.wantExpectations(file, settings)
	}
}

func (s *Snapshot) wantExpectations(file *analysis.File, settings *Settings) {
	s.session.scheduler.Want(schedule.Subscriber{Path: file.Path, Feature: schedule.Expectations}, s.clock, expectationDemands(expect.In(file), settings))
}

// Decided waits, until the context ends, for what [Snapshot.StartDeciding] finds of one expectation.
func (s *Snapshot) Decided(ctx context.Context, e expect.Expectation) (decision Decision, known bool) {
	settings := s.Settings(e.File.Path)
	demands := expectationDemands([]expect.Expectation{e}, settings)
	return decisionOf(ctx, e, settings, s.session.scheduler.Watch(ctx, schedule.Subscriber{Path: e.File.Path, Feature: schedule.Expectations}, demands, schedule.Never)[0])
}

// Decide waits for the decisions on all of [expect.In] a file, open or not.
func (s *Snapshot) Decide(ctx context.Context, file *analysis.File) ([]Decision, error) {
	settings, all := s.Settings(file.Path), expect.In(file)
	if settings.Wait(ctx); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	answers, err := s.session.scheduler.Finish(ctx, expectationDemands(all, settings))
	decisions := make([]Decision, len(answers))
	for i, answer := range answers {
		decisions[i], _ = decisionOf(ctx, all[i], settings, answer)
	}
	return decisions, err
}

func decisionOf(ctx context.Context, e expect.Expectation, settings *Settings, answer schedule.Answer) (decision Decision, known bool) {
	switch home, d := e.File.Resolve(e.Target); {
	case d != nil && d.IsExpression() && d.Expr == nil:
		return Decision{Outcome: expect.Fail, Message: locate.WhyBroken(home, d).Error()}, true
	case locate.Tested(e).Expr == nil:
		result, _ := e.Decide(ctx, realize.Options{}, settings.Language) // With nothing to search, it only names the fault.
		return Decision{Outcome: result.Outcome, Message: result.Message}, true
	case e.Ranks() && settings.Err() != nil:
		return Decision{Message: "undecided: " + Briefly(settings.Err())}, true
	case answer.Err != nil:
		return Decision{Message: "undecided: " + answer.Err.Error()}, true
	}
	decision, known = answer.Value.(Decision)
	return decision, known && !answer.Stale && (!answer.Pending || decision.Outcome != expect.Undecided)
}

// Known gives what has been decided of an expectation so far, with no wait.
func (s *Snapshot) Known(e expect.Expectation) (decision Decision, known bool) {
	impatient, cancel := context.WithCancel(context.Background())
	cancel()
	return s.Decided(impatient, e)
}

func expectationDemands(all []expect.Expectation, settings *Settings) []schedule.Demand {
	demands := make([]schedule.Demand, len(all))
	for i, e := range all {
		demands[i] = schedule.Demand{Slot: i, Job: expectationJob(e, settings)}
	}
	return demands
}

func expectationJob(e expect.Expectation, settings *Settings) *schedule.Job {
	expr := locate.Tested(e).Expr
	if expr == nil || settings.Loading() || e.Ranks() && settings.Err() != nil {
		return nil
	}
	run := func(ctx context.Context, brief bool) (schedule.Outcome, error) {
		options, usable := settings.Options()
		if !usable {
			options = realize.Options{Timeout: fallbackTimeout, Memory: editorMemory}
		}
		if brief && e.Ranks() && hasNeural(options.Models) {
			// Even its first answer would hold up the previews.
			return schedule.Outcome{Value: Decision{}}, nil
		}
		options, hurried := forEditor(options, 0, brief)
		result, err := e.Decide(ctx, options, settings.Language)
		if err != nil {
			return schedule.Outcome{}, err
		}
		decision := Decision{result.Outcome, result.Message, result.Update != nil, result.Loses, result.Respelled}
		settled := result.Outcome == expect.Pass || result.Outcome == expect.Fail && (!e.Ranks() || decision.Updatable)
		return schedule.Outcome{Value: decision, Final: settled || !hurried, Bytes: len(result.Message) + len(e.Sentence.Text)}, nil
	}
	return &schedule.Job{Key: expectationKey{DigestOf(expr), settings.key, e.Target.String(), e.Verb, e.Sentence.Raw}, Run: run}
}
