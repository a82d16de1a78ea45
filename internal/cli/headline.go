package cli

import (
	"context"
	"fmt"
	"math"

	"github.com/widl-lang/widl/internal/frontend/headline"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
)

func init() { register[headlineCommand]("headline", "Write a headline for each article.") }

type headlineCommand struct {
	File string `arg:"" help:"An article as text, or several as JSON Lines or CoNLL-U; - for standard input."`
	formatFlag
	emitFlag
	jobsFlag
	headlineFlags
}

type headlineJSON struct {
	Line     int             `json:"line"`
	Text     string          `json:"text"`
	Score    terminal.Number `json:"score"`
	Features *featuresJSON   `json:"features"`
	Optimal  bool            `json:"optimal"`
	Gap      terminal.Number `json:"gap"`
	Error    string          `json:"error,omitempty"`
}

func (c *headlineCommand) Run(ctx context.Context, s *session) error {
	if err := c.checkEmit(); err != nil {
		return err
	}
	writer, err := c.headliner(ctx, s, c.File)
	if err != nil {
		return err
	}
	emitter := headlineEmitter{path: c.EmitWIDL, name: inputName(c.File), settings: writer.settings}
	err = writer.writeAll(ctx, c.jobsFor(math.MaxInt), readRecords(s, c.File, headline.Read), func(h writtenHeadline) error {
		if h.fault != nil {
			s.fail(h.fault)
		} else if !h.Optimal {
			s.warn("%s:%d: the headline is not proved the best", emitter.name, h.line)
		}
		if err := c.print(s, h); err != nil {
			return err
		}
		return emitter.add(h)
	})
	if err != nil {
		return err
	}
	return emitter.finish()
}

// print gives even a faulty article its line, so that output stays aligned with input.
func (c *headlineCommand) print(s *session, h writtenHeadline) error {
	if !c.json() {
		fmt.Fprintln(s.out, display.Printable(h.text()))
		return s.out.Flush()
	}
	line := headlineJSON{Line: h.line, Score: terminal.Number(math.NaN()), Gap: terminal.Number(math.NaN())}
	if h.fault != nil {
		line.Error = h.fault.Error()
	} else {
		best := h.Realizations[0]
		line = headlineJSON{h.line, best.Text, terminal.Number(best.Score), newFeaturesJSON(best.Features), h.Optimal, terminal.Number(h.Gap), ""}
	}
	if err := terminal.WriteJSON(s.out, line); err != nil {
		return err
	}
	return s.out.Flush()
}
