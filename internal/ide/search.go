package ide

import (
	"cmp"
	"context"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/ide/schedule"
	"github.com/widl-lang/widl/realize"
)

const (
	// briefTimeout is what a search gets before others have their turn.
	briefTimeout = 30 * time.Millisecond
	// editorMemory replaces the default limit, which suits a command but not a server that stays open.
	editorMemory = 80 << 20
)

type searchKey struct {
	expr     digest
	settings string
	k        int
	fragment bool
	// patience, if set, caps the timeout of the settings.
	patience time.Duration
}

// SearchJob gives the job whose value is the [realize.Result] for an expression's k best texts. It is
// nil if the expression is, or the settings are not usable yet.
func SearchJob(expr *analysis.Expr, settings *Settings, k int, fragment bool) *schedule.Job {
	return searchJob(expr, settings, searchKey{k: k, fragment: fragment})
}

// searchJob fills in the key's expression and settings.
func searchJob(expr *analysis.Expr, settings *Settings, key searchKey) *schedule.Job {
	if _, usable := settings.Options(); expr == nil || !usable {
		return nil
	}
	key.expr, key.settings = DigestOf(expr), settings.key
	run := func(ctx context.Context, brief bool) (schedule.Outcome, error) {
		options, _ := settings.Options()
		options.K, options.Fragment = key.k, key.fragment
		options, hurried := forEditor(options, key.patience, brief)
		result, err := realize.Search(ctx, expr, options)
		if err != nil {
			return schedule.Outcome{}, err
		}
		return schedule.Outcome{Value: result, Final: result.Optimal || !hurried, Bytes: bytesOf(result)}, nil
	}
	return &schedule.Job{Key: key, Run: run}
}

// forEditor tightens the limits of a run. It reports whether a run that is not brief would get longer.
func forEditor(options realize.Options, patience time.Duration, brief bool) (limited realize.Options, hurried bool) {
	if options.Memory == realize.DefaultMemory {
		options.Memory = editorMemory
	}
	exceeds := func(limit time.Duration) bool { return options.Timeout == 0 || options.Timeout > limit }
	if patience > 0 && exceeds(patience) {
		options.Timeout = patience
	}
	if hurried = brief && exceeds(briefTimeout); hurried {
		options.Timeout = briefTimeout
	}
	return options, hurried
}

// Realize waits for the model, and then for the k best texts of a sound target in a file. Edits do not
// cancel it.
func (s *Snapshot) Realize(ctx context.Context, path string, target locate.Target, k int) (realize.Result, error) {
	settings := s.Settings(path)
	settings.Wait(ctx)
	if err := cmp.Or(ctx.Err(), settings.Err()); err != nil {
		return realize.Result{}, err
	}
	answers, err := s.session.scheduler.Finish(ctx, []schedule.Demand{{Job: SearchJob(target.Expr, settings, k, target.Fragment), Visible: true}})
	if err != nil {
		return realize.Result{}, err
	}
	result, _ := answers[0].Value.(realize.Result)
	return result, answers[0].Err
}

func bytesOf(result realize.Result) int {
	const perRealization = 128
	bytes := 0
	for _, r := range result.Realizations {
		bytes += perRealization + len(r.Text) + 8*len(r.Features.Columns)
	}
	return bytes
}
