package coherence

import (
	"math"
	"math/rand/v2"
	"slices"
)

// An entityModel weighs how entities' roles change from one sentence to the next (thesis Equation 6.3;
// Barzilay and Lapata 2005). It has a weight for each kind of transition.
type entityModel struct {
	// Given is for grids that come with the sentences. It is empty if no training document had one.
	Given []float32 `json:"given"`
	// Found is for the grids of [vocabulary.mentionsIn].
	Found []float32 `json:"found"`
}

func trainEntities(corpus [][]sentence) entityModel {
	var given, found []grid
	for _, document := range corpus {
		found = append(found, newGrid(document, false))
		if hasRoles(document) {
			given = append(given, newGrid(document, true))
		}
	}
	model := entityModel{Found: fitTransitions(found)}
	if given != nil {
		model.Given = fitTransitions(given)
	}
	return model
}

// fitTransitions runs logistic regression, by stochastic gradient, to tell true orders from scrambled ones.
func fitTransitions(grids []grid) []float32 {
	const firstRate, decay, scramblings = 0.005, 0.001, 10_000
	passes := min(100, 1+scramblings/len(grids))
	random := rand.New(rand.NewPCG(1, 0))
	weights, lead := make([]float64, transitionKinds), make([]float64, transitionKinds)
	for pass := range passes {
		rate := firstRate * float64(passes-pass) / float64(passes)
		for _, g := range grids {
			scrambled := random.Perm(len(g.rows))
			clear(lead)
			g.tally(slices.Sorted(slices.Values(scrambled)), 1, lead)
			g.tally(scrambled, -1, lead)
			margin := 0.0
			for kind, count := range lead {
				margin += weights[kind] * count
			}
			doubt := 1 / (1 + math.Exp(margin))
			for kind, count := range lead {
				weights[kind] += rate * (doubt*count - decay*weights[kind])
			}
		}
	}
	return narrowed(weights)
}

// tally adds an amount for each transition of an order.
func (g grid) tally(order []int, amount float64, counts []float64) {
	from := edge
	for _, to := range append(slices.Clip(order), edge) {
		g.eachTransition(from, to, func(kind int) { counts[kind] += amount })
		from = to
	}
}

func narrowed(values []float64) []float32 {
	narrow := make([]float32, len(values))
	for i, value := range values {
		narrow[i] = float32(value)
	}
	return narrow
}

// link uses the given grid only if all the sentences have their rows, and its roles only if it has weights for them.
func (e *entityModel) link(sentences []sentence) link {
	given := hasRoles(sentences)
	g, weights := newGrid(sentences, given), e.Found
	if given && len(e.Given) > 0 {
		weights = e.Given
	} else {
		g.forgetRoles()
	}
	mostMentions := 0
	for _, row := range g.rows {
		mostMentions = max(mostMentions, len(row))
	}
	return link{
		score: func(from, to int) (score float64) {
			g.eachTransition(from, to, func(kind int) { score += float64(weights[kind]) })
			return score
		},
		reach: float64(2*mostMentions) * float64(max(slices.Max(weights), -slices.Min(weights))),
	}
}
