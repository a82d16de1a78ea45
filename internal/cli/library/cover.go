package library

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/lint/cover"
	"github.com/widl-lang/widl/internal/lint/suite"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
)

type coverFlags struct {
	Cover  bool `group:"Coverage:" help:"Also try each template over the values that change its shape, and report the branches that no expect line reaches."`
	List   bool `group:"Coverage:" help:"Do that, and print each distinct sentence for review."`
	Strict bool `group:"Coverage:" help:"Do that, and fail if a branch is not reached."`
}

func (f coverFlags) covers() bool { return f.Cover || f.List || f.Strict }

func (f coverFlags) cover(ctx context.Context, s *command.Session, files []*suite.File, jobs command.JobsFlag) error {
	trials := suite.PlanCover(files, f.List)
	bar := s.StartProgress("Trying values", max(len(trials), 1))
	err := suite.Cover(ctx, files, trials, jobs.JobsFor(len(trials)), bar.Step)
	bar.Close()
	for i := 0; err == nil && f.List && i < len(files); i++ {
		for _, subject := range files[i].Subjects {
			list(s, files[i], subject)
		}
	}
	return err
}

// list gives each sentence once, with the first use that says it.
func list(s *command.Session, file *suite.File, subject *cover.Subject) {
	d, tried := subject.Definition, display.Plural(len(subject.Trials), "combination")
	if float64(len(subject.Trials)) < subject.Combinations {
		all, _ := big.NewFloat(min(subject.Combinations, math.MaxFloat64)).Int(nil)
		tried += ", pairwise, of " + display.Count(all)
	}
	place := fmt.Sprintf("(%s:%d; %s)", file.Name, file.Checked.Syntax.LineAt(d.Offset), tried)
	fmt.Fprintln(s.Out, s.OutStyle.Paint(terminal.Bold, d.Name.Text), s.OutStyle.Paint(terminal.Faint, place))
	seen := map[string]bool{}
	for _, t := range subject.Trials {
		if t.Failed() || seen[t.Prose] {
			continue
		}
		seen[t.Prose] = true
		fmt.Fprintln(s.Out, " ", terminal.Inert(s.OutStyle.Paint(terminal.Plain, cmp.Or(t.Prose, "(no words)"))))
		if d.Inputs != nil {
			fmt.Fprintln(s.Out, "     ", terminal.Inert(s.OutStyle.Paint(terminal.Faint, t.Use())))
		}
	}
	fmt.Fprintln(s.Out)
}
