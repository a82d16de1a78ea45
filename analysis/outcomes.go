package analysis

import (
	"slices"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/spelling"
)

// A meaning is what a name stands for. It is zero if the name is unknown, broken or of the wrong sort.
type meaning struct {
	expr         *Expr
	distribution *distribution
	// plan is set beside expr if the expression comes from expansion.
	plan *plan
}

// equals leaves out the plan, which always comes with an expression of its own. That is faster than ==.
func (m meaning) equals(other meaning) bool {
	return m.expr == other.expr && m.distribution == other.distribution
}

// An outcome is the result of building a declaration. It depends only on the declaration's text and on
// the meanings of its uses, and is immutable, so later versions of the file share it while those hold.
type outcome struct {
	uses []use
	// built is false while only the uses are known.
	built  bool
	inputs []meaning
	// tag is the file's language, if the result depends on it.
	tag    *language.Tag
	result meaning
	// tested is what an `expect` line tests.
	tested   *Expr
	findings []finding
}

func (f *File) recallOutcomes(earlier *File) {
	// Most edits leave the declarations at both ends of a file unchanged, and those need no look-up.
	before, now := earlier.Definitions, f.Definitions
	for len(before) > 0 && len(now) > 0 && before[0].Statement == now[0].Statement {
		now[0].outcome, before, now = before[0].outcome, before[1:], now[1:]
	}
	for i, j := len(before)-1, len(now)-1; i >= 0 && j >= 0 && before[i].Statement == now[j].Statement; i, j = i-1, j-1 {
		now[j].outcome, before, now = before[i].outcome, before[:i], now[:j]
	}
	// Match by text, since an edit to a nearby comment gives a new statement with the same text.
	byText := make(map[string]*Definition, len(before))
	for _, d := range before {
		if d.Body != nil && !d.duplicate {
			byText[d.Text] = d
		}
	}
	for _, d := range now {
		// A plan knows its parts by their nodes, so it serves only the statement that it was made from.
		if same := byText[d.Text]; same != nil && d.Body != nil && (same.plan == nil || same.Statement == d.Statement) {
			d.outcome = same.outcome
		} else {
			d.outcome = &outcome{uses: usesIn(d.Statement)}
		}
	}
}

// A useGraph says what the uses of a file's definitions stand for. Its lists run over the whole file,
// which spares a keystroke thousands of small allocations.
type useGraph struct {
	file *File
	// targets has an element for each use, nil where it failed. Those of definition i start at firstTarget[i].
	targets     []*Definition
	firstTarget []int
	// through has, for each target, the index of what the use names in this file: the target, or its import.
	through []int
	// edges holds the indices of the targets within this file. Those of definition i start at firstEdge[i].
	edges     []int
	firstEdge []int
}

// resolveUses finds the target of every reference. It can reuse an earlier graph of the same layout, if given one.
func (f *File) resolveUses(twin *File) *useGraph {
	n := len(f.Definitions)
	g := &useGraph{file: f, firstTarget: make([]int, n+1), firstEdge: make([]int, n+1)}
	uses := 0
	for _, d := range f.Definitions {
		uses += len(d.outcome.uses)
	}
	g.targets, g.through, g.edges = make([]*Definition, 0, uses), make([]int, 0, uses), make([]int, 0, uses)
	var speller spelling.Speller
	for i, d := range f.Definitions {
		if twin == nil || !g.recallUses(i, twin.graph) {
			g.resolveUsesOf(d, &speller)
		}
		g.firstTarget[i+1], g.firstEdge[i+1] = len(g.targets), len(g.edges)
	}
	return g
}

func (g *useGraph) resolveUsesOf(d *Definition, speller *spelling.Speller) {
	for _, u := range d.outcome.uses {
		switch target := g.file.resolve(d, u, speller); {
		case target == nil:
			g.addUse(nil, d.index)
		case u.Namespace == nil:
			g.addUse(target, target.index)
		default:
			g.addUse(target, g.file.namespaces[u.Namespace.Text].declaration)
		}
	}
}

func (g *useGraph) addUse(target *Definition, through int) {
	g.targets, g.through = append(g.targets, target), append(g.through, through)
	if target == g.file.Definitions[through] {
		g.edges = append(g.edges, through)
	}
}

func (g *useGraph) successors(i int) []int { return g.edges[g.firstEdge[i]:g.firstEdge[i+1]] }

func (g *useGraph) targetsOf(i int) []*Definition {
	return g.targets[g.firstTarget[i]:g.firstTarget[i+1]]
}

// buildAll builds each definition after those that it uses. In a cycle, every member uses one that is not built
// yet, so all of them are left without a meaning.
func (g *useGraph) buildAll(language func() language.Tag) {
	var inputs []meaning
	eachComponent(len(g.file.Definitions), g.successors, func(component []int) {
		if len(component) > 1 || slices.Contains(g.successors(component[0]), component[0]) {
			g.reportCycle(component)
		}
		for _, i := range component {
			inputs = inputs[:0]
			for _, target := range g.targetsOf(i) {
				var input meaning
				if target != nil {
					input = target.meaning()
				}
				inputs = append(inputs, input)
			}
			g.file.define(g.file.Definitions[i], inputs, language)
		}
	})
}

func (f *File) define(d *Definition, inputs []meaning, language func() language.Tag) {
	if !d.outcome.built || !slices.EqualFunc(d.outcome.inputs, inputs, meaning.equals) || d.outcome.tag != nil && *d.outcome.tag != language() {
		d.outcome = build(d.Statement, d.outcome.uses, slices.Clone(inputs), language)
	}
	if d.outcome.tag != nil {
		f.tag = d.outcome.tag
	}
	for _, found := range d.outcome.findings {
		f.report(d, found)
	}
	if !d.duplicate {
		d.Expr, d.distribution, d.plan = d.outcome.result.expr, d.outcome.result.distribution, d.outcome.result.plan
	}
}

// reportCycle marks, in each member, the first reference that stays within the cycle.
func (g *useGraph) reportCycle(component []int) {
	members := make(map[*Definition]bool, len(component))
	for _, i := range component {
		members[g.file.Definitions[i]] = true
	}
	for _, i := range component {
		d, targets := g.file.Definitions[i], g.targetsOf(i)
		at := slices.IndexFunc(targets, func(target *Definition) bool { return members[target] })
		u := d.outcome.uses[at]
		if targets[at] == d {
			g.file.report(d, errorAt(u.Span, ruleCycle, "%s refers to itself, so it would never end", display.Quote(d.Name.Text)))
			continue
		}
		found := errorAt(u.Span, ruleCycle, "%s leads back to %s, so it would never end", display.Quote(u.Name.Text), display.Quote(d.Name.Text))
		g.file.report(d, found.concerning(u.Reference))
	}
}
