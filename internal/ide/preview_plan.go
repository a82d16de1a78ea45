package ide

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/schedule"
	"github.com/widl-lang/widl/parser"
)

// The slots of previews. A declaration with no name is known by its text and, for when that changes, by
// its place after the last one that has a name.
type (
	nameSlot  string
	textSlot  string
	placeSlot struct {
		after string
		count int
	}
)

// A previewPlan holds demands, and for each the offset at which its answer is shown. Where several share
// an offset, the first that has an answer counts.
type previewPlan struct {
	demands []schedule.Demand
	ends    []int
	// swallowed holds the ends of sound expressions that an open bracket above has taken in for now.
	swallowed []int
}

func (s *Snapshot) planPreviews(file *analysis.File, settings *Settings, view viewport) previewPlan {
	var plan previewPlan
	add := func(slot any, job *schedule.Job, end int) {
		plan.demands = append(plan.demands, schedule.Demand{Slot: slot, Job: job, Visible: true})
		plan.ends = append(plan.ends, pastTrailingSpace(file.Syntax.Text, end))
	}
	syntax, listed := file.Syntax, s.Document(file.Path).listed(file)
	lastLine := syntax.LineAt(len(syntax.Text))
	visible := parser.Span{Start: syntax.Line(min(view.first, lastLine)).Start, End: syntax.Line(min(view.last, lastLine)).End}
	isNamed := func(d *analysis.Definition) bool { return d.Name != nil && file.Lookup(d.Name.Text) == d }
	// Places count from the last name above the view.
	above := file.Definitions[:sort.Search(len(file.Definitions), func(i int) bool { return file.Definitions[i].Range().End >= visible.Start })]
	for len(above) > 0 && !isNamed(above[len(above)-1]) {
		above = above[:len(above)-1]
	}
	var place placeSlot
	for _, d := range file.Definitions[max(len(above)-1, 0):] {
		if d.Offset > visible.End {
			break
		}
		named := isNamed(d)
		if place.count++; named {
			place = placeSlot{after: d.Name.Text}
		}
		if d.Range().End < visible.Start || !d.IsExpression() || listed[d] || d.Expr != nil && IsPlain(d.Expr) {
			continue
		}
		job, end := searchJob(d.Expr, settings, searchKey{k: 1, patience: previewPatience}), d.Range().End
		swallowed := s.swallowedBy(file, d)
		if swallowed != "" {
			end = d.Offset + len(strings.TrimRightFunc(strings.TrimSuffix(d.Text, swallowed), unicode.IsSpace))
		}
		if named {
			add(nameSlot(d.Name.Text), job, end)
		} else {
			add(textSlot(strings.Clone(d.Text)), job, end)
			add(place, job, end)
		}
		if swallowed != "" {
			place.count++
			plan.swallowed = append(plan.swallowed, pastTrailingSpace(syntax.Text, d.Range().End))
			add(textSlot(strings.Clone(swallowed)), nil, d.Range().End)
			add(place, nil, d.Range().End)
		}
	}
	return plan
}

// swallowedBy gives the end of a broken declaration if that was an expression with a preview of its own.
// The parser must read a line with no name as an argument while the line above ends in "(" or ",".
func (s *Snapshot) swallowedBy(file *analysis.File, d *analysis.Definition) string {
	const mostLines = 50
	for start, lines := len(d.Text), 0; d.Body == nil && lines < mostLines; lines++ {
		if start = strings.LastIndexAny(d.Text[:start], "\r\n"); start < 0 {
			break
		}
		if tail := strings.TrimSpace(d.Text[start:]); s.session.scheduler.Remembers(schedule.Subscriber{Path: file.Path, Feature: schedule.Previews}, textSlot(tail)) {
			return tail
		}
	}
	return ""
}

// pastTrailingSpace keeps a preview to the right of the cursor when a space has just been typed.
func pastTrailingSpace(text string, end int) int {
	if rest := strings.TrimLeft(text[end:], " \t"); rest == "" || rest[0] == '\n' || rest[0] == '\r' {
		return len(text) - len(rest)
	}
	return end
}

// listed gives the declarations whose top realizations are on show.
func (d *Document) listed(file *analysis.File) map[*analysis.Definition]bool {
	listed := map[*analysis.Definition]bool{}
	for _, p := range d.pins {
		if target, found := p.target(file); found && !target.Fragment {
			listed[target.Definition] = true
		}
	}
	return listed
}

// IsPlain reports whether an expression's only text can be read off its source.
func IsPlain(e *analysis.Expr) bool {
	switch e.Kind {
	case analysis.Choice, analysis.Interleave, analysis.Reference:
		return false
	default:
		return !e.Origin().Expanded && !slices.ContainsFunc(e.Args, func(arg *analysis.Expr) bool { return !IsPlain(arg) })
	}
}
