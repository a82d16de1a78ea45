package search

import (
	"context"
	"math"
	"slices"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize/internal/models"
)

// A tokenTree holds the prefixes that a search has met. To read one gives the costs of all its children at once.
type tokenTree struct {
	model    scoring.TokenModel
	weight   float64
	fragment bool
	root     *prefix
	children map[prefixStep]*prefix
	// seen has the probabilities that each token has had so far: after one other token, and after anyToken.
	seen map[[2]int32]mean
}

type prefixStep struct {
	parent *prefix
	token  int32
}

type prefix struct {
	prefixStep
	// cost is the weighted cost of all its tokens, if it is known.
	cost           float64
	known, wasRead bool
	// unknown lists the children whose costs are yet to be asked for.
	unknown []*prefix
}

type mean struct{ sum, count float64 }

const anyToken = math.MinInt32

func newTokenTree(weighted models.Weighted, fragment bool) *tokenTree {
	return &tokenTree{
		model: weighted.Model.(scoring.TokenModel), weight: weighted.Weight, fragment: fragment,
		root: &prefix{known: true, prefixStep: prefixStep{token: anyToken}}, children: map[prefixStep]*prefix{}, seen: map[[2]int32]mean{},
	}
}

func (t *tokenTree) bytes() int { return 128*len(t.children) + 48*len(t.seen) }

// add gives the prefix that is all of a text.
func (t *tokenTree) add(text string, finished bool) (*prefix, error) {
	tokens, err := t.model.Tokenize(text, t.fragment, finished)
	at := t.root
	for _, token := range tokens {
		next := t.children[prefixStep{at, token}]
		if next == nil {
			next = &prefix{prefixStep: prefixStep{at, token}}
			t.children[next.prefixStep], at.unknown = next, append(at.unknown, next)
		}
		at = next
	}
	return at, err
}

// path lists a prefix and all the shorter ones, from the empty one on.
func (p *prefix) path() (prefixes []*prefix) {
	for ; p != nil; p = p.parent {
		prefixes = append(prefixes, p)
	}
	slices.Reverse(prefixes)
	return prefixes
}

// read makes some prefixes and their children known, and gives the work that it took.
func (t *tokenTree) read(ctx context.Context, prefixes []*prefix) (work int, err error) {
	var asked []*prefix
	var queries []scoring.Query
	isAsked, tokensRead := map[*prefix]bool{}, 0
	for _, last := range prefixes {
		var tokens []int32
		for _, p := range last.path() {
			if p != t.root {
				tokens = append(tokens, p.token)
			}
			if len(p.unknown) == 0 || isAsked[p] {
				continue
			}
			q := scoring.Query{Prefix: tokens}
			for _, child := range p.unknown {
				q.Next = append(q.Next, child.token)
			}
			asked, queries, isAsked[p] = append(asked, p), append(queries, q), true
			if !p.wasRead {
				tokensRead++
			}
		}
	}
	answers, err := t.model.Predict(ctx, queries)
	if err != nil {
		return 0, err
	}
	for i, p := range asked {
		for j, child := range p.unknown {
			child.cost, child.known = p.cost-t.weight*answers[i][j], true
			t.observe(p.token, child.token, answers[i][j])
		}
		p.unknown, p.wasRead = nil, true
	}
	// A smaller batch takes no less time, which goes to fetching the weights from memory.
	const leastBatch = 12
	if tokensRead > 0 {
		work = max(tokensRead, leastBatch) * t.model.TokenWork()
	}
	return work, nil
}

func (t *tokenTree) observe(previous, token int32, log10 float64) {
	const least = -20 // Below this, a ratio of probabilities could overflow.
	for _, key := range [][2]int32{{previous, token}, {anyToken, token}} {
		m := t.seen[key]
		t.seen[key] = mean{m.sum + max(log10, least), m.count + 1}
	}
}

// typicalCost estimates a token's cost from its mean so far. That is a small n-gram model for this one expression, in the neural
// model's own tokens and language.
func (t *tokenTree) typicalCost(previous, token int32) float64 {
	const unseen = 3
	m, found := t.seen[[2]int32{previous, token}]
	if !found {
		m, found = t.seen[[2]int32{anyToken, token}]
	}
	if !found {
		return t.weight * unseen
	}
	return -t.weight * m.sum / m.count
}

// gain is by how much a token's log10 probability after another has been above its mean. Few cases count for less.
func (t *tokenTree) gain(previous, token int32) float64 {
	pair, all := t.seen[[2]int32{previous, token}], t.seen[[2]int32{anyToken, token}]
	if pair.count == 0 {
		return 0
	}
	return (pair.sum - pair.count*all.sum/all.count) / (pair.count + 1)
}

// estimate is a prefix's cost, with typical costs for those of its tokens that are not known.
func (t *tokenTree) estimate(p *prefix) (cost float64) {
	for ; !p.known; p = p.parent {
		cost += t.typicalCost(p.parent.token, p.token)
	}
	return cost + p.cost
}
