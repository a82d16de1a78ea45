package expression

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/lint/report"
	"github.com/widl-lang/widl/internal/template/say"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
)

// A selection is what a command was asked to work on, less what is broken.
type selection struct {
	workspace.Source
	expressions []expression
	// broken counts the expressions that were left out.
	broken int
}

// An expression is a sound declaration, as commands show it.
type expression struct {
	*analysis.Expr
	definition *analysis.Definition
	// name is empty for an unnamed expression.
	name     string
	line     int
	language language.Tag
}

// prose gives a function that writes the expression's texts as prose.
func (e expression) prose(ctx context.Context, s *command.Session, options realize.Options) func(text string) string {
	return func(text string) string {
		written, _, err := say.Prose(ctx, e.Expr, text, e.language, options)
		if err != nil {
			s.Warn("line %d: values may not be as they were given, since the text could not be traced: %v", e.line, err)
			return prose.Style{Language: e.language}.Pretty(text)
		}
		return written
	}
}

// forgivenRules find fault with weights that can still be used as written.
var forgivenRules = []string{"weight-sum", "weight-range"}

// selectExpressions takes the named expressions of a file, or all if there are no names, in file order. It
// shows the errors and warnings that bear on them, and sets the status.
func selectExpressions(s *command.Session, from workspace.Source, file *analysis.File, names, settings []string) (*selection, error) {
	chosen := file.Definitions
	// A file that cannot be read as text has no names to look for, and says why by itself.
	unreadable := len(chosen) == 0 && len(file.Diagnostics) > 0
	if !unreadable {
		var err error
		if chosen, err = choose(from, file, names); err != nil {
			return nil, err
		}
	}
	set, err := readSettings(settings, chosen)
	if err != nil {
		return nil, err
	}
	picked, tag := &selection{Source: from}, s.Workspace.Snapshot().Language(from.Path)
	for _, definition := range chosen {
		line := file.Syntax.LineAt(definition.Offset)
		switch expr, err := set.applyTo(definition); {
		case err != nil:
			s.Fail(fmt.Errorf("%s:%d: in %s, %w", from.Name, line, display.Quote(nameOf(definition)), err))
			picked.broken++
		case expr != nil:
			picked.expressions = append(picked.expressions, expression{expr, definition, nameOf(definition), line, tag})
		case definition.IsExpression():
			picked.broken++
		}
	}
	return picked, showFaults(s, picked, file, chosen)
}

func showFaults(s *command.Session, picked *selection, file *analysis.File, chosen []*analysis.Definition) error {
	var reports []report.File
	forgiven := false
	for _, faults := range lint.FaultsBehind(s.Workspace.Snapshot(), file, chosen) {
		name := picked.Name
		if faults.File != file {
			name = s.Relative(faults.File.Path)
		}
		reports = append(reports, report.NewFile(name, faults.File, faults.Diagnostics, s.Relative))
		for _, d := range faults.Diagnostics {
			if slices.Contains(forgivenRules, d.Rule) {
				forgiven = true
			} else if d.Severity == analysis.Error {
				s.FoundFault()
			}
		}
	}
	err := report.Text{Style: s.ErrStyle}.Report(s.Stderr, report.Run{Files: reports})
	if forgiven && len(picked.expressions) > 0 {
		s.Note("the weights are used as written")
	}
	if picked.broken > 0 {
		s.FoundFault()
		s.Note("left out %s with errors", display.Plural(picked.broken, "expression"))
	}
	return err
}

func choose(from workspace.Source, file *analysis.File, names []string) ([]*analysis.Definition, error) {
	if !slices.ContainsFunc(file.Definitions, (*analysis.Definition).IsExpression) {
		return nil, fmt.Errorf("%s holds no expression", from.Name)
	}
	if len(names) == 0 {
		return file.Definitions, nil
	}
	wanted := map[string]bool{}
	for _, name := range names {
		name = parser.Normalize(strings.TrimPrefix(name, "$"))
		switch definition := file.Lookup(name); {
		case definition == nil:
			return nil, fmt.Errorf("%s has no expression called %q; %s", from.Name, name, namesIn(file))
		case !definition.IsExpression():
			return nil, fmt.Errorf("%q is a distribution, not an expression; %s", name, namesIn(file))
		}
		wanted[name] = true
	}
	return slices.DeleteFunc(slices.Clone(file.Definitions), func(d *analysis.Definition) bool { return !wanted[nameOf(d)] }), nil
}

func nameOf(definition *analysis.Definition) string {
	if definition.Name == nil {
		return ""
	}
	return definition.Name.Text
}

func namesIn(file *analysis.File) string {
	var names []string
	for _, definition := range file.Definitions {
		if definition.Name != nil && definition.IsExpression() {
			names = append(names, definition.Name.Text)
		}
	}
	if len(names) == 0 {
		return "no expression there has a name"
	}
	return "the names are " + shortList(names)
}

// shortList joins the first few items, and counts the rest.
func shortList(items []string) string {
	const most = 10
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

// sourceFlags name the one text that a command works on, and some expressions in it.
type sourceFlags struct {
	File *string `arg:"" optional:"" help:"A .widl file, or - for standard input."`
	command.ExpressionFlag
	Names []string `name:"name" placeholder:"NAME" help:"Take only the expression of this name. May be repeated."`
	Set   []string `sep:"none" placeholder:"NAME=VALUE" help:"Give a template's input this value. May be repeated."`
}

// open checks the text that the flags name, shows its faults, and gives the sound expressions among those
// asked for.
func (f *sourceFlags) open(s *command.Session) (*selection, error) {
	from, err := f.source(s)
	if err != nil {
		return nil, err
	}
	file, err := s.Workspace.Snapshot().Check(from.Path)
	if err != nil {
		return nil, err
	}
	return selectExpressions(s, from, file, f.Names, f.Set)
}

// openOne is open for a command that takes a single expression.
func (f *sourceFlags) openOne(s *command.Session) (*selection, error) {
	picked, err := f.open(s)
	if err == nil && len(picked.expressions)+picked.broken > 1 {
		return nil, fmt.Errorf("%s holds several expressions; choose one with --name", picked.Name)
	}
	return picked, err
}

func (f *sourceFlags) source(s *command.Session) (workspace.Source, error) {
	switch {
	case f.Expr != nil && f.File != nil:
		return workspace.Source{}, fmt.Errorf("give a file or -e, not both; if %q belongs to the expression, put quotes around it all", *f.File)
	case f.Expr != nil:
		return s.TextSource(command.ExpressionName, *f.Expr)
	case f.File == nil || *f.File == "":
		return workspace.Source{}, errors.New("give a .widl file, - for standard input, or -e and an expression")
	}
	return s.ArgumentSource(*f.File)
}
