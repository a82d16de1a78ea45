package ide

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/ide/schedule"
	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/template/say"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

const (
	// briefTimeout is what a search gets before others have their turn.
	briefTimeout = 30 * time.Millisecond
	// editorMemory replaces the default limit, which suits a command but not a server that stays open.
	editorMemory = 80 << 20
)

type searchKey struct {
	expr     Digest
	settings string
	k        int
	fragment bool
	// patience, if set, caps the timeout of the settings.
	patience time.Duration
}

// A Result is that of a search, with the prose of each realization.
type Result struct {
	realize.Result
	Prose []string
	// Draft says that the models of whole sentences have yet to be asked, so that a refined result will follow.
	Draft bool
	// Neural says that a neural model has ranked the texts.
	Neural bool
	style  prose.Style
	// expanded says that the expression comes from a template, whose texts are meant to be read as prose.
	expanded bool
}

// withProse writes a text from its words alone if there is no time left to trace its values.
func withProse(ctx context.Context, expr *analysis.Expr, found realize.Result, options realize.Options, tag language.Tag) Result {
	const patience = time.Second
	result := Result{Result: found, Prose: make([]string, len(found.Realizations)), style: prose.Style{Language: tag, Fragment: options.Fragment}, expanded: expr.Origin().Expanded}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for i, r := range found.Realizations {
		var err error
		if result.Prose[i], _, err = say.Prose(ctx, expr, r.Text, tag, options); err != nil {
			result.Prose[i] = result.style.Pretty(r.Text)
		}
	}
	return result
}

// SearchJob gives the job whose value is the [Result] for an expression's k best texts. It is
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
		isDraft := false
		if brief {
			options.Models, isDraft = forDraft(options.Models, settings.Language)
		}
		found, err := realize.Search(ctx, expr, options)
		if err != nil {
			return schedule.Outcome{}, err
		}
		options.Timeout = 0
		result := withProse(ctx, expr, found, options, settings.Language)
		result.Neural = hasNeural(options.Models)
		if result.Draft = isDraft && len(found.Realizations) > 0; result.Draft {
			result.Optimal, result.Gap = false, math.Inf(1)
		}
		return schedule.Outcome{Value: result, Final: !result.Draft && (found.Settled() || !hurried), Bytes: bytesOf(found)}, ctx.Err()
	}
	return &schedule.Job{Key: key, Run: run}
}

// forDraft leaves out the models of whole sentences, and keeps the others in their places. It reports whether there was any. The
// embedded trigram stands in for a neural model that has no n-gram model beside it.
func forDraft(models []realize.WeightedModel, tag language.Tag) (rest []realize.WeightedModel, found bool) {
	isWhole := func(weighted realize.WeightedModel) bool {
		_, ok := weighted.Model.(realize.SentenceModel)
		return ok
	}
	needsStandIn := len(slices.DeleteFunc(slices.Clone(models), isWhole)) == 0 && template.IsEnglish(tag)
	rest = slices.Clone(models)
	for i, weighted := range models {
		if needsStandIn && isNeural(weighted) {
			rest[i].Model, found = ngram.English(), true
		} else if isWhole(weighted) {
			rest[i].Model, found = scoring.Null{}, true
		}
	}
	return rest, found
}

func hasNeural(models []realize.WeightedModel) bool { return slices.ContainsFunc(models, isNeural) }

func isNeural(weighted realize.WeightedModel) bool {
	_, ok := weighted.Model.(scoring.TokenModel)
	return ok && weighted.Weight != 0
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
func (s *Snapshot) Realize(ctx context.Context, path string, target locate.Target, k int) (Result, error) {
	settings := s.Settings(path)
	settings.Wait(ctx)
	if err := cmp.Or(ctx.Err(), settings.Err()); err != nil {
		return Result{}, err
	}
	answers, err := s.session.scheduler.Finish(ctx, []schedule.Demand{{Job: SearchJob(target.Expr, settings, k, target.Fragment), Visible: true}})
	if err != nil {
		return Result{}, err
	}
	result, _ := answers[0].Value.(Result)
	return result, answers[0].Err
}

func bytesOf(result realize.Result) int {
	const perRealization = 128
	bytes := 0
	for _, r := range result.Realizations {
		bytes += perRealization + 2*len(r.Text) + 8*len(r.Features.Columns)
	}
	return bytes
}

// An Inquiry is a question about an expression that is worth waiting for.
type Inquiry struct {
	locate.Target
	// Options have the target's way of scoring, and the editor's memory limit.
	Options    realize.Options
	ModelNames []string

	snapshot *Snapshot
	settings *Settings
}

// Inquire waits for the models of a file. The error is theirs, that of widl.toml or the context's.
func (s *Snapshot) Inquire(ctx context.Context, path string, target locate.Target) (*Inquiry, error) {
	settings := s.Settings(path)
	settings.Wait(ctx)
	if err := cmp.Or(ctx.Err(), settings.Err()); err != nil {
		return nil, err
	}
	options, _ := settings.Options()
	if options.Fragment = target.Fragment; options.Memory == realize.DefaultMemory {
		options.Memory = editorMemory
	}
	return &Inquiry{target, options, settings.ModelNames, s, settings}, nil
}

// Search gives the k best texts, sharing the scheduler's workers and cache. If quick is set, it gives
// the first answer, and final says whether waiting could better it.
func (q *Inquiry) Search(ctx context.Context, k int, quick bool) (result Result, final bool, err error) {
	enough := func(answer schedule.Answer) bool { return quick && answer.Value != nil }
	answer := q.snapshot.session.scheduler.AwaitOnce(ctx, []schedule.Demand{{Job: SearchJob(q.Expr, q.settings, k, q.Fragment), Visible: true}}, enough)[0]
	result, found := answer.Value.(Result)
	if !found {
		return result, false, cmp.Or(answer.Err, ctx.Err(), errors.New("the search was stopped"))
	}
	return result, !answer.Pending, ctx.Err()
}

// Origins gives the place of each atom of a text, in the text's order, unless the deadline comes first.
func (q *Inquiry) Origins(ctx context.Context, file *analysis.File, text string, deadline time.Time) ([]locate.Site, bool) {
	options := q.Options
	if options.Timeout = time.Until(deadline); options.Timeout <= 0 {
		return nil, false
	}
	paths, err := realize.Trace(ctx, q.Expr, text, options)
	sites := make([]locate.Site, len(paths))
	for i, path := range paths {
		sites[i] = locate.SiteOf(file, q.Target)
		for _, index := range path {
			sites[i] = sites[i].Argument(index)
		}
	}
	return sites, err == nil
}
