package lint

import (
	"cmp"
	"slices"
	"sync"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
)

// A Linter remembers the last results for each path, so that an edit costs little more than the
// declarations that it touches. The zero value is ready, and safe for concurrent use.
type Linter struct {
	// slots maps paths to *slot.
	slots sync.Map
}

type slot struct {
	mutex sync.Mutex
	last  *run
}

// A run is the linting of one version of a file.
type run struct {
	file     *analysis.File
	settings *config.Lint
	models   []Vocabulary
	scoring  *realize.Scoring
	// findings has an element for each of the file's definitions.
	findings    [][]finding
	diagnostics []analysis.Diagnostic
}

// Lint gives a file's final diagnostics in source order. They are shared, and must not be modified. Words
// are not checked if there is no model, and nothing is searched if scoring is nil. Results are reused only for the same
// pointer to settings.
func (l *Linter) Lint(file *analysis.File, settings *config.Lint, models []Vocabulary, scoring *realize.Scoring) []analysis.Diagnostic {
	stored, _ := l.slots.LoadOrStore(file.Path, &slot{})
	s := stored.(*slot)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	earlier := s.last
	if earlier == nil || earlier.settings != settings || !slices.Equal(earlier.models, models) || !sameModels(earlier.scoring, scoring) {
		earlier = &run{file: &analysis.File{}}
	}
	if earlier.file != file {
		r := &run{file: file, settings: settings, models: models, scoring: scoring}
		r.checkDeclarations(earlier)
		r.conclude()
		s.last = r
	}
	return s.last.diagnostics
}

// sameModels need not compare the other weights, which come with the settings.
func sameModels(a, b *realize.Scoring) bool {
	return a == b || a != nil && b != nil && slices.Equal(a.Models, b.Models)
}

// Forget drops what is remembered of a path. It only frees memory.
func (l *Linter) Forget(path string) { l.slots.Delete(path) }

// A version is all that a declaration's findings depend on: an expression is made anew when anything
// that it uses changes.
type version struct {
	statement *parser.Statement
	expr      *analysis.Expr
}

func versionOf(d *analysis.Definition) version { return version{d.Statement, d.Expr} }

func (r *run) checkDeclarations(earlier *run) {
	before, now := earlier.file.Definitions, r.file.Definitions
	r.findings = make([][]finding, len(now))
	p := r.newPass()
	for i, d := range now {
		// What lies before an edit keeps its index, and what lies after it keeps its distance from the end.
		if i < len(before) && versionOf(before[i]) == versionOf(d) {
			r.findings[i] = earlier.findings[i]
		} else if j := i + len(before) - len(now); j >= 0 && versionOf(before[j]) == versionOf(d) {
			r.findings[i] = earlier.findings[j]
		} else {
			r.findings[i] = p.check(d)
		}
	}
}

// conclude gathers all findings, and applies levels and suppressions.
func (r *run) conclude() *suppressions {
	suppressions := readSuppressions(r.file)
	keep := func(d analysis.Diagnostic) {
		if level := catalogue[d.Rule].levelUnder(r.settings); level != Off && !suppressions.cover(d.Rule, d.Span.Start) {
			d.Severity = level.Severity()
			r.diagnostics = append(r.diagnostics, d)
		}
	}
	for _, d := range r.file.Diagnostics {
		if isFatal(d) {
			r.diagnostics = append(r.diagnostics, withoutFixInComment(r.file.Syntax, d))
		} else {
			keep(d)
		}
	}
	p, words := r.newPass(), wordLimit{run: r}
	p.rules = slices.DeleteFunc(p.rules, func(rule *Rule) bool { return rule.unused == nil })
	for i, d := range r.file.Definitions {
		for _, found := range r.findings[i] {
			if found.spell == nil {
				keep(r.locate(d, found))
			} else if !suppressions.cover(found.Rule, d.Offset+found.Span.Start) && words.admit() {
				keep(r.locate(d, found.spell()))
			}
		}
		// A declaration with a syntax error may hold any reference.
		if !d.Used() && len(r.file.Syntax.Errors) == 0 {
			for _, found := range p.checkUnused(d) {
				keep(r.locate(d, found))
			}
		}
	}
	words.tellOfRest()
	for _, d := range hashWords(r.file) {
		keep(d)
	}
	r.withholdFixes()
	for _, d := range suppressions.faults(r) {
		keep(d)
	}
	slices.SortStableFunc(r.diagnostics, func(a, b analysis.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	return suppressions
}

// withholdFixes leaves a misread declaration with only the fixes of its misreading.
func (r *run) withholdFixes() {
	syntax, misread := r.file.Syntax, map[int]bool{}
	for _, d := range r.diagnostics {
		if catalogue[d.Rule].overrules {
			// A comment lies just past its declaration.
			index, _ := syntax.DeclarationAt(syntax.Line(syntax.LineAt(d.Span.Start)).Start)
			misread[index] = true
		}
	}
	for i := 0; i < len(r.diagnostics) && len(misread) > 0; i++ {
		if index, _ := syntax.DeclarationAt(r.diagnostics[i].Span.Start); misread[index] && !catalogue[r.diagnostics[i].Rule].overrules {
			r.diagnostics[i].Fix = nil
		}
	}
}

// locate places a finding of a definition in the file.
func (r *run) locate(d *analysis.Definition, found finding) analysis.Diagnostic {
	located := found.Diagnostic
	located.Span = d.Locate(found.Span)
	if found.distribution == nil {
		located.Fix = d.LocateFix(found.Fix)
		return located
	}
	home, target := r.file.Resolve(found.distribution)
	located.Related = []analysis.Related{{Path: home.Path, Span: target.Locate(target.Name.Span), Message: display.Quote(target.Name.Text) + " is declared here"}}
	if located.Fix = nil; home == r.file {
		located.Fix = target.LocateFix(found.Fix)
	}
	return located
}
