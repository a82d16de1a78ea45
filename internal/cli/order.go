package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/frontend/ordering"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

func init() {
	register[orderCommand]("order", "Put each document's sentences in their most coherent order.")
}

type orderCommand struct {
	File string `arg:"" help:"A document as text, or several as JSON Lines; - for standard input."`
	coherenceModelFlag
	documentFlags
	formatFlag
	emitFlag
	jobsFlag
	algorithmFlags
}

type orderJSON struct {
	Line    int             `json:"line"`
	ID      json.RawMessage `json:"id,omitempty"`
	Order   []int           `json:"order"`
	Score   terminal.Number `json:"score"`
	Optimal bool            `json:"optimal"`
	Gap     terminal.Number `json:"gap"`
	Error   string          `json:"error,omitempty"`
}

// An orderedDocument has a fault, or else all the rest.
type orderedDocument struct {
	fault *records.Error
	*ordering.Document
	bag *ordering.Bag
	realize.Result
}

func (c *orderCommand) Run(ctx context.Context, s *session) error {
	if err := c.checkEmit(); err != nil {
		return err
	}
	model, settings, err := c.open(c.algorithmFlags)
	if err != nil {
		return err
	}
	options := settings.Options
	options.K = 1
	ctx, jobs := shareMemory(ctx, options.Memory, c.jobsFor(math.MaxInt))
	search := func(ctx context.Context, read documentRead) (o orderedDocument, err error) {
		if fault, ok := errors.AsType[*records.Error](read.err); ok {
			return orderedDocument{fault: fault}, nil
		} else if read.err != nil {
			return o, read.err
		}
		o.Document = read.value
		if o.bag, err = ordering.NewBag(o.Document); err != nil {
			o.fault, err = &records.Error{Name: inputName(c.File), Line: o.Line, Message: err.Error()}, nil
		} else {
			o.Result, err = o.bag.Search(ctx, model, options)
		}
		return o, err
	}
	var expressions []*compose.Node
	err = parallel.Map(ctx, jobs, c.documents(s, c.File), search, func(o orderedDocument) error {
		if c.EmitWIDL != "" && o.fault == nil {
			expressions = append(expressions, compose.Named("document-"+strconv.Itoa(o.Line), string(o.ID), o.bag.Expression()))
		}
		return c.print(s, o)
	})
	if err != nil || c.EmitWIDL == "" {
		return err
	}
	return c.emit(s, settings, expressions)
}

// print gives even a faulty document its line, so that output stays aligned with input.
func (c *orderCommand) print(s *session, o orderedDocument) error {
	var line orderJSON
	var sentences []string
	if o.fault != nil {
		s.fail(o.fault)
		line = orderJSON{Line: o.fault.Line, Score: terminal.Number(math.NaN()), Gap: terminal.Number(math.NaN()), Error: o.fault.Error()}
	} else {
		if o.Unsplit {
			s.warn("%s: %s", inputName(c.File), unsplitWarning)
		}
		if isUnspaced(o.Document) {
			s.warn("%s: %s", inputName(c.File), unspacedWarning)
		}
		if !o.Optimal {
			s.warn("%s: the order is not proved the best", o.Place)
		}
		best := o.Realizations[0]
		line = orderJSON{o.Line, o.ID, o.bag.Order(best.Text), terminal.Number(best.Score), o.Optimal, terminal.Number(o.Gap), ""}
		for _, index := range line.Order {
			sentences = append(sentences, strings.Fields(o.Sentences[index])...)
		}
	}
	if !c.json() {
		fmt.Fprintln(s.out, display.Printable(strings.Join(sentences, " ")))
	} else if err := terminal.WriteJSON(s.out, line); err != nil {
		return err
	}
	return s.out.Flush()
}

func (c *orderCommand) emit(s *session, settings *config.Config, expressions []*compose.Node) error {
	comment := fmt.Sprintf("All orders of each document of %s, which is named after its line.\n"+
		"What follows ## in a sentence is its row of the entity grid.", filepath.Base(inputName(c.File)))
	source, err := compose.Source(comment, expressions...)
	if err != nil {
		return err
	}
	return emission{path: c.EmitWIDL, source: source, settings: s.anchored(settings)}.write()
}
