package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize/internal/bound"
	"github.com/widl-lang/widl/realize/internal/budget"
	"github.com/widl-lang/widl/realize/internal/graph"
	"github.com/widl-lang/widl/realize/internal/models"
)

// A tokenBeam follows only the edges of the unfolding, so all its texts are the expression's. It compares hypotheses with the same
// number of words, by their cost so far and the typical cost of the words that they have left.
type tokenBeam struct {
	*tokenSearch
	atoms, guide *atomGuide
	pairs        *pairGuide
	// runTokens has the tokens of each run of atoms, as they are in mid-sentence.
	runTokens [][]int32
	// levels holds hypotheses by their numbers of words.
	levels   map[int][]*tokenHypothesis
	finished []*tokenHypothesis
	pace     pace
}

type tokenHypothesis struct {
	bound.Hypothesis
	parent *tokenHypothesis
	edge   int32
	words  int
	text   string
	prefix *prefix
	// walker is set once the hypothesis competes for the beam.
	walker *graph.Walker
	rank   float64
}

// mostMoves limits the edges from one hypothesis that the model is asked about.
const mostMoves = 256

func newTokenBeam(t *tokenSearch, plan *graph.Plan) *tokenBeam {
	// The first graph may by now place in one order only the words that an n-gram model cannot tell apart. Edges keep their numbers.
	g := graph.Compile(plan, t.options.Weights, graph.ForSearch)
	product := models.NewProduct(t.Budget, g, t.options.Models, scoring.Request{Atoms: g.Atoms, Fragment: t.options.Fragment, Itemized: true}, t.options.MaxWords)
	b := &tokenBeam{tokenSearch: t, atoms: newAtomGuide(g, product), runTokens: make([][]int32, len(g.Runs))}
	for run := 1; run < len(g.Runs) && t.Spend(sentenceWork); run++ {
		// A run that is too long is reported if a text comes to hold it.
		b.runTokens[run], _ = t.tree.model.Tokenize(b.textOf("", int32(run)), true, false)
	}
	return b
}

func (b *tokenBeam) textOf(start string, run int32) string {
	for _, atom := range b.graph.Runs[run] {
		start += " " + b.graph.Atoms[atom]
	}
	return strings.TrimPrefix(start, " ")
}

func (b *tokenBeam) typicalCost(e *graph.Edge) (cost float64) {
	previous := int32(anyToken)
	for _, token := range b.runTokens[e.Run] {
		cost, previous = cost+b.tree.typicalCost(previous, token), token
	}
	return cost
}

func (b *tokenBeam) pass(ctx context.Context, width int, isPaced bool) error {
	b.guide, b.finished = b.atoms.expecting(b.typicalCost), nil
	b.pairs = newPairGuide(b)
	b.Spend(budget.ModelWork * len(b.graph.Edges))
	b.levels = map[int][]*tokenHypothesis{0: {{Hypothesis: b.guide.Start(), prefix: b.tree.root, walker: b.guide.Walk()}}}
	for words := 0; len(b.levels) > 0 && !b.Exhausted; words++ {
		if b.levels[words] == nil {
			continue
		} else if isPaced {
			width = b.affordable(words)
		}
		before := b.Used()
		survivors := b.survivors(b.levels[words], width)
		delete(b.levels, words)
		prefixes, err := b.expand(survivors)
		if err == nil {
			err = b.read(ctx, prefixes)
		}
		if err != nil {
			return err
		}
		b.pace.add(b.Used()-before, len(survivors))
		b.Hold(b.tree.bytes()+256*len(b.levels[words+1]), budget.States)
		b.Hold(b.guide.product.Bytes(), budget.Contexts)
	}
	return b.scoreFinished(ctx)
}

// expand gives the prefixes that must be read to rank the successors.
func (b *tokenBeam) expand(survivors []*tokenHypothesis) (prefixes []*prefix, err error) {
	for _, h := range survivors {
		for _, next := range b.successors(h) {
			isFinished := b.graph.Edges[next.edge].Kind == graph.FinishEdge
			next.text = b.textOf(h.text, b.graph.Edges[next.edge].Run)
			if next.prefix, err = b.tree.add(next.text, isFinished); err != nil {
				return nil, err
			}
			if isFinished {
				b.finished, prefixes = append(b.finished, next), append(prefixes, next.prefix)
			} else {
				b.levels[next.words] = append(b.levels[next.words], next)
			}
			if !b.Spend(sentenceWork/4 + 8*len(next.text)) {
				return nil, nil
			}
		}
		prefixes = append(prefixes, h.prefix)
	}
	return prefixes, nil
}

func byRank(a, b *tokenHypothesis) int { return cmp.Compare(a.rank, b.rank) }

// survivors cannot recombine hypotheses, since the model tells all prefixes apart. But those that stand in the same place after the
// same token would mostly go on alike, so each is ranked lower for every better one.
func (b *tokenBeam) survivors(level []*tokenHypothesis, width int) []*tokenHypothesis {
	const rankedPerSurvivor = 16
	for _, h := range level {
		h.rank = h.Estimate + b.tree.estimate(h.prefix)
	}
	slices.SortStableFunc(level, byRank)
	level = level[:min(len(level), rankedPerSurvivor*width)]
	for _, h := range level {
		h.walk()
		h.rank -= b.pairs.gain(h)
	}
	slices.SortStableFunc(level, byRank)
	type state struct {
		place   uint64
		token   int32
		context int32
		prefix  *prefix
	}
	alike, same := map[state]int{}, map[state]bool{}
	level = slices.DeleteFunc(level, func(h *tokenHypothesis) bool {
		place := h.walker.Hash()
		similar, exact := state{place: place, token: h.prefix.token}, state{place: place, context: h.Context, prefix: h.prefix}
		if same[exact] {
			return true
		}
		h.rank += b.tree.weight * float64(alike[similar])
		alike[similar], same[exact] = alike[similar]+1, true
		return false
	})
	slices.SortStableFunc(level, byRank)
	return level[:min(len(level), width)]
}

func (h *tokenHypothesis) walk() {
	if h.walker == nil {
		h.walker = h.parent.walker.Clone()
		h.walker.Take(h.edge)
	}
}

// successors gives the likeliest ways to add words or to finish, through any edges that add none.
func (b *tokenBeam) successors(from *tokenHypothesis) (found []*tokenHypothesis) {
	type state struct {
		place   uint64
		context int32
	}
	reached := map[state]float64{}
	var ways []bound.Successor
	for stack := []*tokenHypothesis{from}; len(stack) > 0 && len(found) < 16*mostMoves && b.Spend(budget.MoveWork); {
		h := stack[len(stack)-1]
		stack, ways = stack[:len(stack)-1], ways[:0]
		b.guide.EachMove(h.walker.Cut(), h.walker.Thread(), func(id int32, charge float64) bool {
			ways = b.guide.follow(&h.Hypothesis, h.walker.Cut(), id, charge, math.Inf(1), ways)
			return true
		})
		b.Spend(budget.ModelWork * len(ways))
		for _, way := range ways {
			e := &b.graph.Edges[way.Edge]
			next := &tokenHypothesis{Hypothesis: way.Hypothesis, parent: h, edge: way.Edge, words: h.words + len(b.graph.RunWords[e.Run])}
			if next.words > h.words || e.Kind == graph.FinishEdge {
				next.rank = next.Estimate + b.typicalCost(e)
				found = append(found, next)
				continue
			}
			next.walk()
			at := state{next.walker.Hash(), next.Context}
			if cost, isReached := reached[at]; !isReached || next.Cost < cost {
				reached[at], stack = next.Cost, append(stack, next)
			}
		}
	}
	slices.SortStableFunc(found, byRank)
	return found[:min(len(found), mostMoves)]
}

func (h *tokenHypothesis) path() graph.Path {
	path := graph.Path{Cost: h.Cost}
	for ; h.parent != nil; h = h.parent {
		path.Edges = append(path.Edges, h.edge)
	}
	slices.Reverse(path.Edges)
	return path
}

// scoreFinished merges the best texts of a pass into the top.
func (b *tokenBeam) scoreFinished(ctx context.Context) error {
	b.finished = slices.DeleteFunc(b.finished, func(h *tokenHypothesis) bool { return !h.prefix.known })
	for _, h := range b.finished {
		h.rank = h.Cost + h.prefix.cost
	}
	slices.SortStableFunc(b.finished, byRank)
	// Other sentence models may choose from more than k.
	const spare = 16
	var batch []candidate
	for _, h := range b.finished {
		if h.rank-b.others.log10 >= b.upperBound() || len(batch) == b.k+spare {
			break
		}
		if known, found := b.cheapest[h.text]; !found || h.Cost < known.Cost-graph.Tolerance(known.Cost) {
			b.cheapest[h.text] = h.path()
		} else if b.scored[h.text] {
			continue
		}
		if !slices.ContainsFunc(batch, func(c candidate) bool { return c.text == h.text }) {
			batch = append(batch, candidate{b.cheapest[h.text], h.text})
		}
	}
	return b.score(ctx, batch)
}
