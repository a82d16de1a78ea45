package graph

import (
	"math"
	"slices"

	"github.com/widl-lang/widl/analysis"
)

// A Plan says how an expression is to be compiled: with its references expanded, or as a forest. A forest compiles
// each shared subexpression once, as a part that edges call.
type Plan struct {
	Expr *analysis.Expr
	// Bytes estimates the peak memory of compiling, garbage included, and of one derivation. Under a megabyte it is 0.
	Bytes float64
	// Forest says that the graph may have calls, and Wide that some point has very many edges.
	Forest, Wide bool
	// Unshareable is a very large reference that a forest must still expand, since a shuffle can split it, or nil.
	Unshareable *analysis.Expr

	named map[*analysis.Expr]*namedExpr
	whole extent
	// mostChoices counts the arguments of the largest `or`.
	mostChoices int
	// parts holds those that partBytes has counted.
	parts map[*analysis.Expr]bool
	// sourceBytes is the estimate if each name counted once.
	sourceBytes, partBytes, unshareableBytes float64
}

// A namedExpr is what a plan knows of the target of some references.
type namedExpr struct {
	extent
	uses int
	// inlinedBytes is its size in a forest where it is not called: whole, and under a shuffle.
	inlinedBytes [2]float64
}

// An extent measures a subexpression with its references expanded.
type extent struct {
	bytes float64
	// leaves counts those of the longest derivation, and fanOut the edges that leave its first point.
	leaves, fanOut float64
}

const (
	bytesPerLeaf, bytesPerInterleave, bytesPerThread = 300, 1000, 700
	// bytesPerStep is for each leaf of a derivation: its edges in a list of paths, and their texts.
	bytesPerStep = 100
	// WideFanOut is the number of edges from which it pays to group states by their back-off.
	WideFanOut = 32
)

// Expanded plans to expand every reference.
func Expanded(expr *analysis.Expr) *Plan {
	p := &Plan{Expr: expr, named: map[*analysis.Expr]*namedExpr{}}
	p.whole = p.survey(expr)
	p.setBytes(p.whole.bytes)
	return p
}

// Choose plans a forest unless expansion costs little more. A part is searched once for each context, and long lists of
// words make many contexts, so with those expansion may grow further. Expansion also gives every interleave the
// relaxation, which a part lacks, so it is chosen for a wide interleave that is shared. Either must fit in so many bytes.
func Choose(expr *analysis.Expr, mostBytes float64) *Plan {
	const mostGrowth, widestPart = 4, 8
	p := Expanded(expr)
	if p.Bytes <= mostGrowth*p.sourceBytes || p.Bytes <= min(mostBytes/2, math.Pow(float64(p.mostChoices), 3)*p.sourceBytes) {
		return p
	}
	for target, named := range p.named {
		if named.uses > 1 && target.Width() > widestPart && p.Bytes <= mostBytes {
			return p
		}
	}
	p.Forest = true
	p.parts = map[*analysis.Expr]bool{}
	own := p.forestBytes(expr, false)
	p.setBytes(own + p.partBytes + bytesPerStep*p.whole.leaves)
	if p.unshareableBytes < mostBytes/2 {
		p.Unshareable = nil
	}
	return p
}

func (p *Plan) setBytes(bytes float64) {
	if p.Bytes = bytes; bytes < 1<<20 {
		p.Bytes = 0
	}
}

func ownBytes(e *analysis.Expr) float64 {
	switch e.Kind {
	case analysis.Atom, analysis.Epsilon:
		return bytesPerLeaf
	case analysis.Interleave:
		return bytesPerInterleave + bytesPerThread*float64(len(e.Args))
	}
	return 0
}

// survey visits each name once, and counts its uses.
func (p *Plan) survey(e *analysis.Expr) extent {
	if e.Kind == analysis.Reference {
		named := p.named[e.Args[0]]
		if named == nil {
			named = &namedExpr{extent: p.survey(e.Args[0])}
			p.named[e.Args[0]] = named
		}
		named.uses++
		return named.extent
	}
	x := extent{bytes: ownBytes(e)}
	p.sourceBytes += x.bytes
	if len(e.Args) == 0 {
		x.leaves, x.fanOut = 1, 1
	}
	for i, arg := range e.Args {
		inner := p.survey(arg)
		x.bytes += inner.bytes
		if e.Kind == analysis.Choice {
			x.leaves, x.fanOut = max(x.leaves, inner.leaves), x.fanOut+inner.fanOut
			continue
		}
		x.leaves += inner.leaves
		if i == 0 {
			x.fanOut = inner.fanOut
		}
	}
	if e.Kind == analysis.Choice {
		p.mostChoices = max(p.mostChoices, len(e.Args))
	}
	p.Wide = p.Wide || x.fanOut >= WideFanOut
	return x
}

// partFor gives the expression that a forest compiles once in place of e, or nil if e is to be inlined. A call is one
// edge, so under a shuffle only a single unit can be called. There everything that can be is, since what lies
// around it may be copied many times.
func (p *Plan) partFor(e *analysis.Expr, shuffled bool) *analysis.Expr {
	const mostInlinedNodes = 4
	if !p.Forest || e.Kind != analysis.Reference && (e.Kind != analysis.Lock || !shuffled) {
		return nil
	}
	if _, units := e.Units(); shuffled && units > 1 {
		return nil
	}
	if e.Kind == analysis.Reference {
		e = e.Args[0]
		if uses := p.named[e].uses; !shuffled && (uses == 1 || isWordList(e, uses)) {
			return nil
		}
	}
	if nodesLeft(e, mostInlinedNodes) >= 0 {
		return nil
	}
	return e
}

// isWordList finds a wide choice of words whose copies stay small. As a part it would be read from each context in
// turn, where inlined it is read from all at once.
func isWordList(e *analysis.Expr, uses int) bool {
	const mostCopiedWords, mostNodes = 50_000, 8
	return e.Kind == analysis.Choice && len(e.Args) >= WideFanOut && uses*len(e.Args) <= mostCopiedWords &&
		!slices.ContainsFunc(e.Args, func(arg *analysis.Expr) bool { return nodesLeft(arg, mostNodes) < 0 })
}

// nodesLeft takes an expression's nodes from an allowance, and stops once that is negative.
func nodesLeft(e *analysis.Expr, allowance int) int {
	allowance--
	for i := 0; i < len(e.Args) && allowance >= 0; i++ {
		allowance = nodesLeft(e.Args[i], allowance)
	}
	return allowance
}

// forestBytes follows the compiler. It gives the size of what is inlined, and adds each part to partBytes once.
func (p *Plan) forestBytes(e *analysis.Expr, shuffled bool) float64 {
	if part := p.partFor(e, shuffled); part != nil {
		if !p.parts[part] {
			p.parts[part] = true
			bytes := p.forestBytes(part, false)
			p.partBytes += bytesPerThread + bytes
		}
		return bytesPerLeaf
	}
	if e.Kind == analysis.Reference {
		known := &p.named[e.Args[0]].inlinedBytes[0]
		if shuffled {
			known = &p.named[e.Args[0]].inlinedBytes[1]
		}
		if *known == 0 {
			*known = p.forestBytes(e.Args[0], shuffled)
		}
		if shuffled && *known >= p.unshareableBytes {
			p.Unshareable, p.unshareableBytes = e, *known
		}
		return *known
	}
	bytes := ownBytes(e)
	shuffled = shuffled && e.Kind != analysis.Lock || e.Merges().Shuffle != nil
	for _, arg := range e.Args {
		bytes += p.forestBytes(arg, shuffled)
	}
	return bytes
}
