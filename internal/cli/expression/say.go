package expression

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/system/memshare"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/template/say"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/internal/text/terminal"
)

type sayCommand struct {
	sourceFlags
	Data string  `placeholder:"FILE" help:"Say each record of this JSON Lines, JSON or CSV file, or of - for standard input."`
	Vary bool    `help:"Draw a fluent wording at random, and not the best."`
	Seed *uint64 `placeholder:"S" help:"With --vary: the same seed gives the same wording. Each later record takes the next one."`
	temperatureFlag
	command.FormatFlag
	command.ConfigFlag
	command.JobsFlag
	command.ScoringFlags
	command.WordLimitFlag
	command.LimitFlags
}

type sayingJSON struct {
	Prose string          `json:"prose"`
	Text  string          `json:"text"`
	Score terminal.Number `json:"score"`
	say.Proof
	Spans []prose.Span `json:"spans"`
	Seed  *uint64      `json:"seed,omitempty"`
}

// A saying is the outcome of one record.
type saying struct {
	sayingJSON

	err error
}

func (c *sayCommand) Run(ctx context.Context, s *command.Session) error {
	if c.Data == "-" && c.File != nil && *c.File == "-" {
		return errors.New("standard input can give the file or the records, but not both")
	}
	if _, err := c.temperature(); err != nil {
		return err
	} else if !c.Vary && (c.Seed != nil || c.Temperature != nil) {
		return errors.New("--seed and --temperature need --vary")
	} else if c.Vary && c.Seed == nil {
		c.Seed = new(uint64(rand.Uint32()))
	}
	unset := c.sourceFlags
	unset.Set = nil
	picked, err := unset.openOne(s)
	if err != nil || len(picked.expressions) == 0 {
		return err
	}
	e, shared := picked.expressions[0], map[string]any{}
	set, err := readSettings(c.Set, []*analysis.Definition{e.definition})
	if err == nil {
		err = set.fill(shared, e.definition)
	}
	if err != nil {
		return err
	}
	options, err := s.Options(ctx, picked.Path, c.ScoringFlags, c.WordLimitFlag, c.LimitFlags)
	if err != nil {
		return err
	}
	message := say.NewMessage(e.definition, options, e.language)
	if c.Data != "" {
		return c.sayAll(ctx, s, message, shared)
	}
	one := c.sayRecord(ctx, message, say.Record{Values: func() (map[string]any, error) { return shared, nil }})
	if template.RuleOf(one.err) == template.RuleMissingInput {
		one.err = fmt.Errorf("%w; `widl say` uses no example, so give it with --set", one.err)
	}
	if one.err != nil && !c.JSON() {
		return one.err
	}
	return c.print(s, one)
}

func (c *sayCommand) sayRecord(ctx context.Context, message *say.Message, record say.Record) saying {
	values, err := record.Values()
	if err != nil {
		return saying{err: err}
	}
	if c.Vary {
		seed := *c.Seed + uint64(record.Index)
		temperature, _ := c.temperature()
		drawn, err := message.Vary(ctx, values, seed, temperature)
		return saying{sayingJSON{drawn.Prose, drawn.Text, terminal.Number(drawn.Score), say.Proof{}, inCharacters(drawn.Prose, drawn.Spans), &seed}, err}
	}
	sentences, optimal, err := message.Say(ctx, values, 1)
	if err != nil {
		return saying{err: err}
	}
	best := sentences[0]
	return saying{sayingJSON{best.Prose, best.Text, terminal.Number(best.Score), optimal, inCharacters(best.Prose, best.Spans), nil}, nil}
}

// inCharacters counts code points, as most languages that read JSON index their strings.
func inCharacters(text string, spans []prose.Span) []prose.Span {
	counted := make([]prose.Span, len(spans))
	bytes, characters := 0, 0
	for i, span := range spans {
		bytes, characters = span.Start, characters+utf8.RuneCountInString(text[bytes:span.Start])
		counted[i] = prose.Span{Name: span.Name, Start: characters, End: characters + utf8.RuneCountInString(text[span.Start:span.End])}
	}
	return counted
}

func (c *sayCommand) sayAll(ctx context.Context, s *command.Session, message *say.Message, shared map[string]any) error {
	info, err := os.Stat(c.Data)
	isFile, meter := c.Data != "-" && err == nil && info.Mode().IsRegular(), io.Discard
	// Sentences on the terminal show the progress by themselves.
	if isFile && info.Size() > 0 && !terminal.IsTerminal(s.Stdout) {
		bar := s.StartByteProgress("Saying", info.Size())
		defer bar.Close()
		meter = bar
	}
	file, closer, err := s.Texts().Stream(c.Data, meter)
	if err != nil {
		return err
	}
	defer closer.Close()
	var last error
	// Handing over a record costs nearly as much as saying it, so those of a long file go in batches.
	const batchFrom, batchSize = 256, 32
	batches := func(yield func([]say.Record) bool) {
		var batch []say.Record
		count := 0
		for record, err := range message.Records(file, shared) {
			if last = err; err != nil {
				break
			}
			record.Index = count
			if batch, count = append(batch, record), count+1; !isFile || count < batchFrom || len(batch) == batchSize {
				if !yield(batch) {
					return
				}
				batch = nil
			}
		}
		yield(batch)
	}
	ctx, jobs := memshare.ForJobs(ctx, message.Options.Memory, c.JobsFor(math.MaxInt))
	err = parallel.Map(ctx, jobs, batches, func(ctx context.Context, batch []say.Record) (said []saying, _ error) {
		for i := 0; i < len(batch) && ctx.Err() == nil; i++ {
			if said = append(said, c.sayRecord(ctx, message, batch[i])); said[i].err != nil {
				said[i].err = &records.Error{Name: file.Name, Line: batch[i].Line, Message: said[i].err.Error()}
			}
		}
		return said, ctx.Err()
	}, func(said []saying) error {
		for _, one := range said {
			if err := c.print(s, one); err != nil {
				return err
			}
		}
		// The writer of a pipe may be waiting for this answer.
		return s.Out.Flush()
	})
	return cmp.Or(err, last)
}

func (c *sayCommand) print(s *command.Session, one saying) (err error) {
	if one.err != nil {
		s.Reject(one.err)
	} else if !one.Settled() && !c.Vary {
		s.Warn("some sentences are not proved to be the best; try a longer --timeout or more --memory")
	}
	switch {
	case c.JSON() && one.err != nil:
		return terminal.WriteJSON(s.Out, map[string]string{"error": one.err.Error()})
	case c.JSON():
		return terminal.WriteJSON(s.Out, one.sayingJSON)
	case c.Data != "":
		one.Prose = display.Printable(one.Prose)
	case terminal.IsTerminal(s.Stdout):
		one.Prose = strings.ReplaceAll(display.Printable(one.Prose), `\u000a`, "\n")
	}
	_, err = fmt.Fprintln(s.Out, one.Prose)
	return err
}
