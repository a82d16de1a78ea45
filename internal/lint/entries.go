package lint

import (
	"slices"

	"github.com/widl-lang/widl/parser"
)

// entries gives an interleave's distribution, wherever it is declared, or nil.
func (p *pass) entries(o operator) []*parser.Entry {
	node := o.Subscript
	if reference, named := node.(*parser.Reference); named {
		_, target := p.file.Resolve(reference)
		node = target.Body
	}
	if distribution, ok := node.(*parser.Distribution); ok && o.Kind == parser.Interleave {
		return distribution.Entries
	}
	return nil
}

// weighted gives the entry of a kind if it gives weight, or nil.
func (p *pass) weighted(o operator, kind parser.EntryKind) *parser.Entry {
	for _, entry := range p.entries(o) {
		if entry.Kind == kind && !slices.ContainsFunc(entry.Weights, isZero) {
			return entry
		}
	}
	return nil
}

func isZero(number parser.Number) bool { return number.Value == 0 }

// reportEntry points at an entry, or at the name of its distribution, which may suit its other uses.
func (p *pass) reportEntry(o operator, entry *parser.Entry, message string) *finding {
	found := p.report(entry.Span, "%s", message)
	if reference, named := o.Subscript.(*parser.Reference); named {
		found.Span, found.distribution = reference.Span, reference
	}
	return found
}

// canShuffle reports whether some merge of an interleave's arguments breaks into one of them.
func canShuffle(o operator) bool {
	for _, arg := range o.expr.Args {
		if _, most := arg.Units(); most > 1 {
			return len(o.expr.Args) > 1
		}
	}
	return false
}
