package library

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/system/parallel"
	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/parser"
)

type fmtCommand struct {
	pathsFlags
	Check    bool    `help:"Change nothing. Name the files that would change, and fail if there are any."`
	Diff     bool    `help:"Change nothing. Show what would change, and fail if anything would."`
	Notation *string `enum:"ascii,thesis" placeholder:"ascii|thesis" help:"Convert the operators to this notation. The default keeps each as it is written."`
	command.ConfigFlag
	command.JobsFlag
}

// A formatted source has its trouble, or else whatever is to be printed for it.
type formatted struct {
	trouble         error
	output          string
	changed, onDisk bool
}

func (c *fmtCommand) Run(ctx context.Context, s *command.Session) error {
	sources, err := c.sources(s)
	if err != nil {
		return err
	}
	files, changed := 0, 0
	format := func(_ context.Context, from workspace.Source) (formatted, error) { return c.format(s, from), nil }
	err = parallel.Map(ctx, c.JobsFor(len(sources)), slices.Values(sources), format, func(result formatted) error {
		switch {
		case result.trouble != nil:
			s.Fail(result.trouble)
		case result.onDisk && result.changed:
			files, changed = files+1, changed+1
		case result.onDisk:
			files++
		}
		if result.changed && c.changesNothing() {
			s.FoundFault()
		}
		_, err := s.Out.WriteString(result.output)
		return err
	})
	if err == nil {
		err = s.Out.Flush()
	}
	if err == nil && files > 0 {
		c.summarize(s, files, changed)
	}
	return err
}

func (c *fmtCommand) changesNothing() bool { return c.Check || c.Diff }

func (c *fmtCommand) summarize(s *command.Session, files, changed int) {
	switch count := display.Plural(files, "file"); {
	case changed == 0:
		fmt.Fprintf(s.Stderr, "%s already formatted.\n", count)
	case c.changesNothing():
		fmt.Fprintf(s.Stderr, "%d of %s would change; run `widl fmt` to mend that.\n", changed, count)
	default:
		fmt.Fprintf(s.Stderr, "Formatted %d of %s.\n", changed, count)
	}
}

func (c *fmtCommand) format(s *command.Session, from workspace.Source) formatted {
	// A widl.toml that cannot be read may mean to exclude the file.
	if _, err := s.Workspace.Snapshot().Config(from.Path); err != nil {
		return formatted{trouble: err}
	}
	info, err := os.Stat(from.Path)
	result := formatted{onDisk: err == nil && info.Mode().IsRegular()}
	file, err := parseToFormat(s, from, result.onDisk)
	if err != nil {
		return formatted{trouble: err}
	}
	text, err := parser.Format(file, c.layout())
	if err != nil {
		place := from.Name
		if len(file.Errors) > 0 {
			line, column := file.Position(file.Errors[0].Span.Start)
			place = fmt.Sprintf("%s:%d:%d", place, line, column)
		}
		return formatted{trouble: fmt.Errorf("%s: not formatted: %w", place, err)}
	}
	switch result.changed = text != file.Text; {
	case !result.onDisk && !c.changesNothing():
		result.output = text
	case !result.changed:
	case c.Diff:
		result.output = rewrite.Diff(from.Name, file.Text, text)
	case c.Check:
		result.output = terminal.FileName(from.Name) + "\n"
	default:
		result.trouble = rewrite.File(from.Path, file.Text, text)
	}
	return result
}

// parseToFormat spares a file on disk the analysis, which the layout does not depend on.
func parseToFormat(s *command.Session, from workspace.Source, onDisk bool) (*parser.File, error) {
	if onDisk {
		text, err := workspace.ReadFile(workspace.Host, from.Path)
		return parser.Parse(text), err
	}
	file, err := s.Workspace.Snapshot().Check(from.Path)
	if err != nil {
		return nil, err
	}
	return file.Syntax, nil
}

func (c *fmtCommand) layout() parser.FormatOptions {
	if c.Notation == nil {
		return parser.FormatOptions{}
	}
	return parser.FormatOptions{Notation: map[string]parser.Notation{"ascii": parser.ASCII, "thesis": parser.Thesis}[*c.Notation]}
}
