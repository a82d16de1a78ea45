package expression

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/frontend"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/template/vary"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/realize"
)

type realizeCommand struct {
	sourceFlags
	Diverse bool `help:"Spread the list over wordings that differ, and not the very best."`
	command.FormatFlag
	command.PrettyFlag
	command.ConfigFlag
	command.JobsFlag
	command.ScoringFlags
	command.SearchFlags
}

// A ranking is an expression with the outcome of its search.
type ranking struct {
	expression
	realize.Result
	elapsed time.Duration
	refusal error
}

func (c *realizeCommand) Run(ctx context.Context, s *command.Session) error {
	picked, err := c.open(s)
	if err != nil || len(picked.expressions) == 0 {
		return err
	}
	options, err := s.Options(ctx, picked.Path, c.ScoringFlags, c.SearchFlags)
	if err != nil {
		return err
	}
	find := realize.Search
	if c.Diverse {
		if find = vary.Diverse; options.K > vary.MostDiverse {
			return fmt.Errorf("--diverse takes a search for each sentence, so -k may be at most %d", vary.MostDiverse)
		}
	}
	ctx, jobs := frontend.ForJobs(ctx, options, c.JobsFor(len(picked.expressions)))
	search := func(ctx context.Context, e expression) (ranking, error) {
		start := time.Now()
		result, err := find(ctx, e.Expr, options)
		if errors.Is(err, realize.ErrTooLarge) {
			return ranking{expression: e, refusal: err}, nil
		}
		// In JSON, a list that is optimal is the k best.
		if c.Diverse && c.JSON() {
			result.Optimal = false
		}
		return ranking{e, result, time.Since(start), nil}, err
	}
	printer := rankingPrinter{Session: s, options: options, headings: len(picked.expressions)+picked.broken > 1}
	return parallel.Map(ctx, jobs, slices.Values(picked.expressions), search, func(r ranking) error {
		pretty := c.Using(r.prose(ctx, s, options))
		if r.refusal != nil {
			s.Fail(fmt.Errorf("line %d: %w", r.line, r.refusal))
		} else if !c.JSON() {
			printer.print(r, pretty)
		} else if err := terminal.WriteJSON(s.Out, command.NewRankingJSON(r.name, r.line, r.Result, r.elapsed, pretty.JSON)); err != nil {
			return err
		}
		return s.Out.Flush()
	})
}

type rankingPrinter struct {
	*command.Session
	options realize.Options
	// headings says that even an unnamed expression needs one, since it has neighbours.
	headings bool
	started  bool
}

func (p *rankingPrinter) print(r ranking, pretty command.Prettifier) {
	paint := p.OutStyle.Paint
	if p.started {
		fmt.Fprintln(p.Out)
	}
	p.started = true
	if line := "line " + strconv.Itoa(r.line); r.name != "" {
		fmt.Fprintln(p.Out, paint(terminal.Bold, r.name), paint(terminal.Faint, "("+line+")"))
	} else if p.headings {
		fmt.Fprintln(p.Out, paint(terminal.Bold, line))
	}
	rankWidth, scoreWidth := len(strconv.Itoa(len(r.Realizations))), 0
	for _, found := range r.Realizations {
		scoreWidth = max(scoreWidth, len(display.Score(found.Score)))
	}
	for i, found := range r.Realizations {
		text := paint(terminal.Plain, pretty.Shown(found.Text))
		if found.Text == "" {
			text = paint(terminal.Faint, "(no words)")
		} else if i == 0 {
			text = paint(terminal.Green, pretty.Shown(found.Text))
		}
		figures := fmt.Sprintf("%*d.  %*s", rankWidth, i+1, scoreWidth, display.Score(found.Score))
		fmt.Fprintf(p.Out, "  %s  %s\n", paint(terminal.Faint, figures), text)
	}
	if r.TooLong {
		fmt.Fprintln(p.Out, " ", paint(terminal.Yellow, "no realization: none was found within max-words, which is "+strconv.Itoa(p.options.MaxWords)))
		return
	}
	if len(r.Realizations) == 0 {
		fmt.Fprintln(p.Out, " ", paint(terminal.Yellow, "no realization: every derivation has probability 0"))
	}
	if r.Confidence > 0 {
		fmt.Fprintln(p.Out, " ", paint(terminal.Faint, "not proved, but "+display.Admissible(r.Confidence)))
	} else if !r.Optimal {
		fmt.Fprintln(p.Out, " ", paint(terminal.Yellow, "not proved: "+doubt(r.Gap)+"; try "+p.remedy(r)))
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
	return "a better sentence may exist (gap " + display.Score(math.Ceil(gap*1000)/1000) + ")"
}

func (p *rankingPrinter) remedy(r ranking) string {
	switch {
	case p.options.Algorithm != realize.Auto:
		return "--search auto"
	// A search with models of whole sentences, which has no gap, keeps half of its time for them.
	case p.options.Timeout > 0 && (r.elapsed >= p.options.Timeout || math.IsInf(r.Gap, 1) && r.elapsed >= p.options.Timeout/2):
		return "a longer --timeout"
	}
	return "more --memory"
}
