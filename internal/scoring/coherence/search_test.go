package coherence

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/frontend/compose"
	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize"
)

func randomAtoms(rng *rand.Rand, count int, withRoles bool) (atoms []string) {
	words := strings.Fields("the quake struck village rescue teams arrived Tuesday 12 people said damage Oslo")
	for len(atoms) < count {
		row, text := map[string]byte{}, ""
		for range 1 + rng.IntN(6) {
			word := words[rng.IntN(len(words))]
			text, row[word] = text+word+" ", RoleLetters[rng.IntN(len(RoleLetters))]
		}
		if text += "."; withRoles {
			text = Atom(text, row)
		}
		if !slices.Contains(atoms, text) {
			atoms = append(atoms, text)
		}
	}
	return atoms
}

func randomModel(t *testing.T, rng *rand.Rand) *Model {
	var documents [][]string
	for range 3 + rng.IntN(5) {
		documents = append(documents, randomAtoms(rng, 2+rng.IntN(5), rng.IntN(2) == 0))
	}
	model, err := Train(documents)
	if err != nil {
		t.Fatal(err)
	}
	var weights Weights
	for part := range weights {
		weights[part] = max(0, 3*rng.Float64()-0.5)
	}
	return model.With(weights)
}

// bruteScore tries every sequence of topics for some sentences in order.
func bruteScore(m *Model, sentences []sentence, order []int, fragment bool) float64 {
	links := m.link(sentences)
	var rest func(from, topic int, order []int) float64
	rest = func(from, topic int, order []int) float64 {
		step := func(to, next int) float64 {
			if fragment && (from == edge || to == edge) {
				return 0
			}
			return links.score(from, to) + m.Weights[Content]*float64(m.Content.Shifts[topic][next])
		}
		if len(order) == 0 {
			return step(edge, m.Content.edge())
		}
		best := math.Inf(-1)
		for _, r := range m.Content.readings(&sentences[order[0]], &m.Vocabulary) {
			best = max(best, step(order[0], r.topic)+m.Weights[Content]*r.log10+rest(order[0], r.topic, order[1:]))
		}
		return best
	}
	return rest(edge, m.Content.edge(), order)
}

// A wording is one way to fill a place in a document.
type wording struct {
	sentences []int
	weight    float64
}

// randomPlaces makes single sentences, locked pairs and choices, as in the thesis's E1, E2 and E3.
func randomPlaces(rng *rand.Rand, atoms []string) (places [][]wording, args []*compose.Node) {
	for i := 0; i < len(atoms); i++ {
		switch kind := rng.IntN(4); {
		case kind == 0 && i+1 < len(atoms):
			places = append(places, []wording{{[]int{i, i + 1}, 1}})
			args, i = append(args, compose.Phrase(atoms[i], atoms[i+1])), i+1
		case kind == 1 && i+1 < len(atoms):
			places = append(places, []wording{{[]int{i}, 0.25}, {[]int{i + 1}, 0.75}})
			args = append(args, compose.Or(
				compose.Choice{Node: compose.Atom(atoms[i]), Weights: []float64{0.25}},
				compose.Choice{Node: compose.Atom(atoms[i+1]), Weights: []float64{0.75}}))
			i++
		default:
			places, args = append(places, []wording{{[]int{i}, 1}}), append(args, compose.Atom(atoms[i]))
		}
	}
	return places, args
}

func eachOrder(places [][]wording, order []int, weight float64, visit func([]int, float64)) {
	if len(places) == 0 {
		visit(order, weight)
	}
	for i, place := range places {
		for _, w := range place {
			eachOrder(slices.Concat(places[:i], places[i+1:]), slices.Concat(order, w.sentences), weight*w.weight/float64(len(places)), visit)
		}
	}
}

func TestSearchAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 9))
		model, atoms, fragment := randomModel(t, rng), randomAtoms(rng, 1+rng.IntN(5), rng.IntN(2) == 0), rng.IntN(4) == 0
		places, args := randomPlaces(rng, atoms)
		expr, err := compose.Interleave(compose.Uniform, args...).Expr()
		if err != nil {
			t.Fatal(err)
		}
		scores, sentences := map[string]float64{}, model.Vocabulary.read(atoms)
		eachOrder(places, nil, 1, func(order []int, weight float64) {
			var text []string
			for _, i := range order {
				text = append(text, atoms[i])
			}
			scores[strings.Join(text, " ")] = math.Log10(weight) + bruteScore(model, sentences, order, fragment)
		})
		want := slices.SortedFunc(maps.Values(scores), func(a, b float64) int { return cmp.Compare(b, a) })
		for _, algorithm := range []realize.Algorithm{realize.Auto, realize.AStar, realize.Beam, realize.BreadthFirst} {
			options := realize.Options{K: 1 + rng.IntN(8), Algorithm: algorithm, BeamSize: 10_000}
			options.Models, options.Fragment = []realize.WeightedModel{{Model: model, Weight: 1}}, fragment
			result, err := realize.Search(t.Context(), expr, options)
			name := fmt.Sprint("seed ", seed, " ", algorithm)
			if err != nil || !result.Optimal || len(result.Realizations) != min(options.K, len(want)) {
				t.Fatalf("%s: got %+v, %v", name, result, err)
			}
			for rank, r := range result.Realizations {
				if math.Abs(r.Score-want[rank]) > 1e-5 || math.Abs(r.Score-scores[r.Text]) > 1e-5 {
					t.Errorf("%s: rank %d scores %g, but should %g, and its text %g", name, rank, r.Score, want[rank], scores[r.Text])
				}
			}
		}
	}
}

func TestRangesAreTrueBounds(t *testing.T) {
	for seed := range uint64(8) {
		rng := rand.New(rand.NewPCG(seed, 10))
		count := []int{4, mostCompared + 1}[seed%2]
		s := randomModel(t, rng).Bind(scoring.Request{Atoms: randomAtoms(rng, count, seed%4 < 2)}).(*scorer)
		check := func(o scoring.Range, score float64) {
			if score < o.Least || score > o.Most || math.IsNaN(score) {
				t.Fatalf("seed %d: %g is outside %+v", seed, score, o)
			}
		}
		for atom := range min(count, 10) {
			scores, end := s.Range(atom), s.EndRange()
			for from := range scoring.State(len(s.states)) {
				check(end, s.End(from))
				for _, way := range s.Next(from, atom, nil) {
					check(scores, way.Log10)
				}
			}
		}
	}
}

// scoreOf gives the score of some atoms in order, from a scorer that was bound to them in another.
func scoreOf(model *Model, bound, order []string) float64 {
	s := model.Bind(scoring.Request{Atoms: bound})
	here := map[scoring.State]float64{s.Start(): 0}
	for _, atom := range order {
		next := map[scoring.State]float64{}
		for from, score := range here {
			for _, way := range s.Next(from, slices.Index(bound, atom), nil) {
				if known, seen := next[way.To]; !seen || score+way.Log10 > known {
					next[way.To] = score + way.Log10
				}
			}
		}
		here = next
	}
	best := math.Inf(-1)
	for from, score := range here {
		best = max(best, score+s.End(from))
	}
	return best
}

func TestNoPartSeesASentencesPlaceInTheInput(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 11))
	for range 20 {
		model, order := randomModel(t, rng), randomAtoms(rng, 6, rng.IntN(2) == 0)
		shuffled := slices.Clone(order)
		rng.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		if a, b := scoreOf(model, order, order), scoreOf(model, shuffled, order); math.Abs(a-b) > 1e-9 {
			t.Errorf("%q scores %g, and %g when given as %q", order, a, b, shuffled)
		}
	}
}
