package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/widl-lang/widl/internal/lint/report"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/realize"
)

func init() { register[realizeCommand]("realize", "Print the best sentences of each expression.") }

type realizeCommand struct {
	sourceFlags
	formatFlag
	prettyFlag
	configFlag
	jobsFlag
	scoringFlags
	searchFlags
}

// A ranking is an expression with the outcome of its search.
type ranking struct {
	expression
	realize.Result
	elapsed time.Duration
	refusal error
}

func (c *realizeCommand) Run(ctx context.Context, s *session) error {
	picked, err := c.open(s)
	if err != nil || len(picked.expressions) == 0 {
		return err
	}
	options, err := c.options(ctx, s, picked.path, c.scoringFlags, c.searchFlags)
	if err != nil {
		return err
	}
	ctx, jobs := shareMemory(ctx, options.Memory, c.jobsFor(len(picked.expressions)))
	search := func(ctx context.Context, e expression) (ranking, error) {
		start := time.Now()
		result, err := realize.Search(ctx, e.Expr, options)
		if errors.Is(err, realize.ErrTooLarge) {
			return ranking{expression: e, refusal: err}, nil
		}
		return ranking{e, result, time.Since(start), nil}, err
	}
	printer := rankingPrinter{session: s, prettyFlag: c.prettyFlag, options: options, headings: len(picked.expressions)+picked.broken > 1}
	return parallel.Map(ctx, jobs, slices.Values(picked.expressions), search, func(r ranking) error {
		if r.refusal != nil {
			s.fail(fmt.Errorf("line %d: %w", r.line, r.refusal))
		} else if !c.json() {
			printer.print(r)
		} else if err := report.WriteJSON(s.out, newRankingJSON(r, c.prettyFlag)); err != nil {
			return err
		}
		return s.out.Flush()
	})
}

type rankingJSON struct {
	Name         string            `json:"name"`
	Line         int               `json:"line"`
	Optimal      bool              `json:"optimal"`
	Gap          number            `json:"gap"`
	States       int               `json:"states"`
	Milliseconds number            `json:"ms"`
	Realizations []realizationJSON `json:"realizations"`
}

type realizationJSON struct {
	Text     string        `json:"text"`
	Pretty   *string       `json:"pretty,omitempty"`
	Score    number        `json:"score"`
	Features *featuresJSON `json:"features"`
}

func newRankingJSON(r ranking, style prettyFlag) rankingJSON {
	list := make([]realizationJSON, len(r.Realizations))
	for i, found := range r.Realizations {
		list[i] = realizationJSON{found.Text, style.prettyJSON(found.Text), number(found.Score), newFeaturesJSON(found.Features)}
	}
	return rankingJSON{r.name, r.line, r.Optimal, number(r.Gap), r.States, number(r.elapsed.Microseconds()) / 1000, list}
}

type rankingPrinter struct {
	*session
	prettyFlag
	options realize.Options
	// headings says that even an unnamed expression needs one, since it has neighbours.
	headings bool
	started  bool
}

func (p *rankingPrinter) print(r ranking) {
	paint := p.outStyle.Paint
	if p.started {
		fmt.Fprintln(p.out)
	}
	p.started = true
	if line := "line " + strconv.Itoa(r.line); r.name != "" {
		fmt.Fprintln(p.out, paint(report.Bold, r.name), paint(report.Faint, "("+line+")"))
	} else if p.headings {
		fmt.Fprintln(p.out, paint(report.Bold, line))
	}
	rankWidth, scoreWidth := len(strconv.Itoa(len(r.Realizations))), 0
	for _, found := range r.Realizations {
		scoreWidth = max(scoreWidth, len(formatScore(found.Score)))
	}
	for i, found := range r.Realizations {
		text := paint(report.Plain, p.shown(found.Text))
		if found.Text == "" {
			text = paint(report.Faint, "(no words)")
		} else if i == 0 {
			text = paint(report.Green, p.shown(found.Text))
		}
		figures := fmt.Sprintf("%*d.  %*s", rankWidth, i+1, scoreWidth, formatScore(found.Score))
		fmt.Fprintf(p.out, "  %s  %s\n", paint(report.Faint, figures), text)
	}
	if r.TooLong {
		fmt.Fprintln(p.out, " ", paint(report.Yellow, "no realization: none was found within max-words, which is "+strconv.Itoa(p.options.MaxWords)))
		return
	}
	if len(r.Realizations) == 0 {
		fmt.Fprintln(p.out, " ", paint(report.Yellow, "no realization: every derivation has probability 0"))
	}
	if !r.Optimal {
		fmt.Fprintln(p.out, " ", paint(report.Yellow, "not proved: "+doubt(r.Gap)+"; try "+p.remedy(r)))
	}
}

func doubt(gap float64) string {
	switch {
	case gap == 0:
		return "the first is the best (gap 0), but the list may lack others"
	case math.IsInf(gap, 0) || math.IsNaN(gap):
		return "a better sentence may exist (gap unknown)"
	}
	// Rounded up, since it is a bound.
	return "a better sentence may exist (gap " + formatScore(math.Ceil(gap*1000)/1000) + ")"
}

func (p *rankingPrinter) remedy(r ranking) string {
	switch {
	case p.options.Algorithm != realize.Auto:
		return "--search auto"
	case p.options.Timeout > 0 && r.elapsed >= p.options.Timeout:
		return "a longer --timeout"
	}
	return "more --memory"
}
