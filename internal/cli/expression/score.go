package expression

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/lint/explain"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/realize"
)

type scoreCommand struct {
	sourceFlags
	Text []string `arg:"" optional:"" help:"The text to score."`
	command.FormatFlag
	command.ConfigFlag
	command.ScoringFlags
	command.WordLimitFlag
	command.LimitFlags
}

func (c *scoreCommand) Run(ctx context.Context, s *command.Session) error {
	// With -e, the text begins where the file would stand.
	if c.Expr != nil && c.File != nil {
		c.File, c.Text = nil, append([]string{*c.File}, c.Text...)
	}
	if c.Text == nil {
		return errors.New("give a file or -e, and then the text to score")
	}
	picked, err := c.openOne(s)
	if err != nil || len(picked.expressions) == 0 {
		return err
	}
	settings, err := s.Settings(picked.Path, nil, c.ScoringFlags, c.WordLimitFlag, c.LimitFlags)
	if err != nil {
		return err
	}
	options, err := s.Load(ctx, settings)
	if err != nil {
		return err
	}
	question := explain.Question{Expr: picked.expressions[0].Expr, Text: strings.Join(c.Text, " "), Options: options, ModelNames: explain.ModelNames(settings.Models)}
	explanation, verdict, err := question.Answer(ctx)
	if errors.Is(err, realize.ErrLimit) {
		return fmt.Errorf("%w; try a longer --timeout or more --memory", err)
	} else if err != nil {
		return err
	}
	if !verdict.Accepted {
		s.FoundFault()
	}
	if math.IsNaN(verdict.Log10Probability) {
		s.Warn("the text has too many derivations to add up; try a longer --timeout or more --memory")
	}
	switch {
	case c.JSON():
		return terminal.WriteJSON(s.Out, newVerdictJSON(verdict, explanation))
	case verdict.Accepted:
		printAccepted(s, verdict, explanation)
		return nil
	}
	verdictLabel := "rejected:"
	if explanation.Mismatch.Respelled != nil {
		verdictLabel = "rejected as typed:"
	}
	fmt.Fprintln(s.Out, s.OutStyle.Paint(terminal.Red, verdictLabel), display.Printable(verdict.Text))
	fmt.Fprintln(s.Out, " ", display.Printable(explanation.Summary))
	if explanation.Mismatch.Respelled != nil {
		printStanding(s, "so spelled, ", explanation.Reading)
		fmt.Fprint(s.Out, explanation.Details())
	}
	return nil
}

func printStanding(s *command.Session, lead string, explanation *explain.Explanation) {
	fmt.Fprintln(s.Out, " ", lead+display.Printable(explanation.Summary))
	if explanation.Cause != nil {
		fmt.Fprintln(s.Out, " ", display.Printable(*explanation.Cause))
	}
}

type verdictJSON struct {
	Accepted    bool                  `json:"accepted"`
	Probability *json.Number          `json:"probability"`
	Score       *terminal.Number      `json:"score"`
	Features    *command.FeaturesJSON `json:"features"`
	*explain.Explanation
}

func newVerdictJSON(v realize.Verdict, explanation *explain.Explanation) verdictJSON {
	result := verdictJSON{Accepted: v.Accepted, Explanation: explanation}
	if !math.IsNaN(v.Log10Probability) {
		result.Probability = new(json.Number(display.Power(v.Log10Probability, 12)))
	}
	if v.Accepted {
		result.Score, result.Features = new(terminal.Number(v.Score)), command.NewFeaturesJSON(v.Features)
	}
	return result
}

func printAccepted(s *command.Session, v realize.Verdict, explanation *explain.Explanation) {
	fmt.Fprintln(s.Out, s.OutStyle.Paint(terminal.Green, "accepted:"), display.Printable(v.Text))
	printStanding(s, "", explanation)
	row := func(label string, values ...string) {
		if len(values) > 0 {
			fmt.Fprintln(s.Out, " ", s.OutStyle.Paint(terminal.Faint, fmt.Sprintf("%-12s", label)), strings.Join(values, "  "))
		}
	}
	if math.IsNaN(v.Log10Probability) {
		row("probability", "unknown")
	} else {
		row("probability", display.Power(v.Log10Probability, 4))
	}
	row("score", display.Score(v.Score))
	row("columns", formatScores(v.Features.Columns)...)
	row("models", formatScores(v.Features.Models)...)
	row("words", strconv.Itoa(v.Features.Words))
	row("phrases", strconv.Itoa(v.Features.Phrases))
	fmt.Fprint(s.Out, explanation.Details())
}

func formatScores(scores []float64) []string {
	texts := make([]string, len(scores))
	for i, score := range scores {
		texts[i] = display.Score(score)
	}
	return texts
}
