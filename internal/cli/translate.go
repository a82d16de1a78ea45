package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/frontend/translate"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
)

func init() { register[translateCommand]("translate", "Translate sentences with a phrase table.") }

type translateCommand struct {
	translationFlags
	formatFlag
	prettyFlag
	emitFlag
	jobsFlag
	searchFlags
}

type translationJSON struct {
	rankingJSON
	Source  string   `json:"source"`
	Text    string   `json:"text"`
	Unknown []string `json:"unknown"`
	Error   string   `json:"error,omitempty"`
}

const translationComment = `Each name that starts with "line-" holds the translations of that line of the source. The others
hold those of the words in the comment above them. A phrase's weights are its scores in the table,
and then a 1: the last column holds only the cost of changing places.`

func (c *translateCommand) Run(ctx context.Context, s *session) error {
	if c.K != nil && *c.K > 1 && !c.json() {
		return errors.New("-k needs --format json, since plain output has one translation a line")
	}
	if err := c.checkEmit(); err != nil {
		return err
	}
	name, sentences, err := s.readSentences(c.Source)
	if err != nil {
		return err
	}
	job, err := c.prepare(ctx, s, name, sentences, c.searchFlags)
	if err != nil {
		return err
	}
	if !c.json() {
		job.options.K, job.settings.Options.K = 1, 1
	}
	var expressions []*compose.Node
	unproved := 0
	err = job.translateAll(ctx, s, c.jobsFlag, func(t translation) error {
		if c.EmitWIDL != "" && t.node != nil {
			expressions = append(expressions, t.node)
		}
		if !t.Optimal && t.refusal == nil {
			unproved++
		}
		return c.print(s, job.table, t)
	})
	if unproved > 0 && !c.json() {
		s.note("the search did not prove %s the best; --format json says which", display.Plural(unproved, "translation"))
	}
	if err != nil || c.EmitWIDL == "" {
		return err
	}
	source, err := compose.Source(translationComment, expressions...)
	if err != nil {
		return fmt.Errorf("%s was not written: %w", c.EmitWIDL, err)
	}
	return emission{path: c.EmitWIDL, source: source, settings: job.settings}.write()
}

func (c *translateCommand) print(s *session, table *translate.Table, t translation) error {
	if !c.json() {
		fmt.Fprintln(s.out, s.outStyle.Paint(terminal.Plain, c.prose(t.text())))
		return s.out.Flush()
	}
	line := translationJSON{rankingJSON: newRankingJSON(t.ranking, prettyFlag{}), Source: strings.Join(t.words, " "), Text: t.text(), Unknown: []string{}}
	for i := 0; c.Pretty && i < len(line.Realizations); i++ {
		line.Realizations[i].Pretty = new(c.prose(line.Realizations[i].Text))
	}
	if t.refusal != nil {
		line.Error = t.refusal.Error()
	} else {
		line.Unknown = append(line.Unknown, table.Unknown(t.words)...)
	}
	if err := terminal.WriteJSON(s.out, line); err != nil {
		return err
	}
	return s.out.Flush()
}

// prose applies --pretty, which here also undoes the escapes of Moses's tokenizer.
func (c *translateCommand) prose(text string) string {
	if !c.Pretty {
		return text
	}
	return c.shown(translate.Restore(text))
}
