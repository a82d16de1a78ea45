package ide

import (
	"math/big"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/schedule"
)

// Varied gives a file's declarations that have more than one derivation, mostly without counting them.
// A broken one that still has a preview is among them, so that what stands above it does not come and go.
func (s *Snapshot) Varied(file *analysis.File) []*analysis.Definition {
	var varied []*analysis.Definition
	known := variety{}
	for _, d := range file.Definitions {
		if d.Expr != nil && known.varies(d.Expr) || d.Expr == nil && s.keepsPreview(file, d) {
			varied = append(varied, d)
		}
	}
	return varied
}

func (s *Snapshot) keepsPreview(file *analysis.File, d *analysis.Definition) bool {
	return d.Name != nil && d.IsExpression() && s.session.scheduler.Remembers(schedule.Subscriber{Path: file.Path, Feature: schedule.Previews}, nameSlot(d.Name.Text))
}

// A variety remembers its answers for named expressions.
type variety map[*analysis.Expr]bool

func (v variety) varies(e *analysis.Expr) bool {
	if e.Empty() {
		return false
	}
	switch e.Kind {
	case analysis.Reference:
		named := e.Args[0]
		if _, known := v[named]; !known {
			v[named] = v.varies(named)
		}
		return v[named]
	case analysis.Choice:
		offered := 0
		for i, arg := range e.Args {
			if arg.Empty() || slices.Contains(e.Weights[i], 0) {
				continue
			}
			if offered++; offered > 1 || v.varies(arg) {
				return true
			}
		}
		return false
	default:
		return slices.ContainsFunc(e.Args, v.varies) || e.Kind == analysis.Interleave && e.Metrics().Size.Cmp(big.NewInt(1)) > 0
	}
}
