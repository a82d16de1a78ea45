package analysis

import (
	"slices"

	"github.com/widl-lang/widl/parser"
)

// sameLayout reports whether two versions of a file have the same names and imports at the same indices,
// as they do after most keystrokes. A reference then leads to the same index in both.
func sameLayout(f, earlier *File) bool {
	return slices.Equal(f.links, earlier.links) && earlier.graph != nil &&
		slices.EqualFunc(f.Syntax.Declarations, earlier.Syntax.Declarations, func(a, b parser.Declaration) bool {
			if a.Statement == b.Statement {
				return true
			}
			if a.Name == nil || b.Name == nil {
				_, isImport := a.Body.(*parser.Import)
				return a.Name == b.Name && (!isImport || a.Text == b.Text)
			}
			return a.Name.Text == b.Name.Text && (&Definition{Declaration: a}).IsExpression() == (&Definition{Declaration: b}).IsExpression()
		})
}

// recallUses copies a definition's targets from an earlier graph of the same layout. It declines if the definition
// or a declaration that it names has changed, or if a use failed, since that error must be reported again.
func (g *useGraph) recallUses(i int, earlier *useGraph) (recalled bool) {
	now, before := g.file.Syntax.Declarations, earlier.file.Syntax.Declarations
	targets, through := earlier.targetsOf(i), earlier.through[earlier.firstTarget[i]:earlier.firstTarget[i+1]]
	changed := func(j int) bool { return now[j].Statement != before[j].Statement }
	if changed(i) || slices.Contains(targets, nil) || slices.ContainsFunc(through, changed) {
		return false
	}
	for k, j := range through {
		target := targets[k]
		if g.file.Definitions[j].used = true; target == earlier.file.Definitions[j] {
			target = g.file.Definitions[j]
		}
		g.addUse(target, j)
	}
	return true
}
