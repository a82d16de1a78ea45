package refactor

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/syntax/lexical"
	"github.com/widl-lang/widl/internal/template"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/parser"
)

// This file writes what a search found into the source, as comments or as an expectation.

const listMark = "# ⇒ "

// listComment matches only what [WriteList] writes: a fragment's heading, a realization or a caveat.
var listComment = regexp.MustCompile(`^\s*` + listMark + `(of .*:|\d+\. .* \(<?[\d.]+%\)|\((not proved|no realization)\))\s*$`)

// WriteList puts lines as comments under a target's declaration, in place of an earlier list. A blank
// line keeps them out of the next declaration's documentation.
func WriteList(file *analysis.File, target locate.Target, lines []string) parser.Edit {
	syntax, newline := file.Syntax, lexical.LineEnding(file.Syntax)
	var text strings.Builder
	if target.Fragment {
		const longestHeading = 60
		source := strings.Join(strings.Fields(syntax.Text[target.Span.Start:target.Span.End]), " ")
		text.WriteString(newline + listMark + "of " + display.OneLine(source, longestHeading) + ":")
	}
	for _, line := range lines {
		text.WriteString(newline + listMark + line)
	}
	own, last := linesUnder(syntax, target.Definition)
	if strings.TrimSpace(lineText(syntax, last+1)) != "" {
		text.WriteString(newline)
	}
	return parser.Edit{Span: parser.Span{Start: syntax.Line(own).End, End: syntax.Line(last).End}, Text: text.String()}
}

// linesUnder gives a declaration's last line, and the last line of the list under it if there is one.
func linesUnder(syntax *parser.File, d *analysis.Definition) (own, last int) {
	own = syntax.LineAt(d.Range().End)
	for last = own; listComment.MatchString(lineText(syntax, last+1)); {
		last++
	}
	return own, last
}

func lineText(syntax *parser.File, line int) string {
	span := syntax.Line(line)
	return syntax.Text[span.Start:span.End]
}

// Pinnable gives the sound, named expression that is declared at a selection, or that a `best` or `says` line
// there tests. In the second case it may belong to another file.
func Pinnable(file *analysis.File, selection parser.Span) (locate.Target, bool) {
	if e, found := locate.ExpectationAt(file, selection); found {
		return locate.Tested(e), e.Ranks() && locate.Tested(e).Expr != nil
	}
	target, found := locate.Selected(file, selection)
	d := target.Definition
	return target, found && !target.Fragment && d.Expr != nil && d.Name != nil && file.Lookup(d.Name.Text) == d
}

// BestLines gives a file's `best` and `says` lines that test a whole declaration with the same values.
func BestLines(file *analysis.File, target locate.Target) []expect.Expectation {
	var lines []expect.Expectation
	for _, e := range expect.In(file) {
		if _, d := file.Resolve(e.Target); e.Ranks() && d == target.Definition {
			if tested := locate.Tested(e).Expr; tested != nil && (tested == target.Expr || ide.DigestOf(tested) == ide.DigestOf(target.Expr)) {
				lines = append(lines, e)
			}
		}
	}
	return lines
}

// PinBest makes a file expect a realization as a target's best: by its prose, if it comes from a template. It gives no
// edit if the file already does.
func PinBest(file *analysis.File, target locate.Target, text, prose string) ([]parser.Edit, error) {
	d, wanted, verb := target.Definition, map[string]string{"best": text, "says": prose}, "best"
	if target.Expr.Origin().Expanded {
		verb = "says"
	}
	quoted := template.Quote(wanted[verb])
	// A template of another file is named as the line that tests it does.
	name, earlier, isOwn := "$"+d.Source(d.Name.Span), lastExpectationOf(file, d), file.Lookup(d.Name.Text) == d
	if !isOwn {
		name = earlier.Declaration.Source(earlier.Target.Span)
	}
	added := "expect " + name + template.SpellArguments(target.Values, target.Definition.Inputs) + " " + verb + " " + quoted
	if faults := parser.Parse(added).Errors; len(faults) > 0 {
		return nil, errors.New("the best realization, " + display.OneLine(quoted, 60) + ", cannot be expected: " + faults[0].Message)
	}
	var edits []parser.Edit
	existing := BestLines(file, target)
	for _, e := range existing {
		if e.Sentence.Text != norm.NFC.String(wanted[e.Verb]) || e.Verb == "says" && e.Sentence.Raw != prose {
			edits = append(edits, parser.Edit{Span: e.Declaration.Locate(e.Sentence.Span), Text: template.Quote(wanted[e.Verb])})
		}
	}
	if existing != nil {
		return edits, nil
	}
	newline := lexical.LineEnding(file.Syntax)
	if formatted, err := parser.Format(parser.Parse(added), parser.FormatOptions{}); err == nil {
		added = strings.ReplaceAll(strings.TrimSuffix(formatted, "\n"), "\n", newline)
	}
	var own, last int
	if earlier != nil && (target.Values != nil || !isOwn) {
		last = file.Syntax.LineAt(earlier.Declaration.Range().End)
	} else if own, last = linesUnder(file.Syntax, d); last > own {
		added = newline + added
	}
	end := file.Syntax.Line(last).End
	return []parser.Edit{{Span: parser.Span{Start: end, End: end}, Text: newline + added}}, nil
}

func lastExpectationOf(file *analysis.File, d *analysis.Definition) *expect.Expectation {
	for _, e := range slices.Backward(expect.In(file)) {
		if _, tested := file.Resolve(e.Target); tested == d {
			return &e
		}
	}
	return nil
}
