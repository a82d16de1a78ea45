package search_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/dev/brute"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/internal/search"
	"github.com/widl-lang/widl/realize/ngram"
)

var seeds = flag.Uint64("seeds", 400, "how many random problems each property test tries")

var vocabulary = []string{"a", "b", "c", "d", "e", "f"}

type textScorer interface {
	realize.Model
	Score(text string) float64
}

// A problem is a random expression and scoring, with its answer by enumeration.
type problem struct {
	name    string
	rng     *rand.Rand
	expr    *analysis.Expr
	options realize.Options
	// scores has each text's best derivation, and masses the sum of its derivations in the first column.
	scores, masses map[string]float64
	ranking        []float64
}

// eachProblem gives as many forests as plain expressions.
func eachProblem(t *testing.T, check func(p *problem)) {
	arpaModels := randomARPAModels(t, 12)
	for seed := range 2 * *seeds {
		rng := rand.New(rand.NewPCG(seed, 1))
		tree := brute.Random(rng, brute.Options{Words: vocabulary, Columns: 1 + rng.IntN(3), MaxAtoms: 3 + rng.IntN(5), Sharing: seed >= *seeds})
		source := tree.Source()
		if seed >= *seeds {
			source = asForest(tree.Declarations())
		}
		p := &problem{name: fmt.Sprintf("seed %d, %s", seed, source), rng: rng, expr: mustCompileFirst(t, source)}
		p.options = realize.Options{K: 1 + rng.IntN(2)*rng.IntN(12), Scoring: randomScoring(rng, arpaModels)}
		p.enumerate(tree)
		if check(p); t.Failed() {
			return
		}
	}
}

func randomScoring(rng *rand.Rand, arpaModels []textScorer) realize.Scoring {
	signed := func() float64 { return []float64{1, 1, 0, 2 * rng.Float64(), -rng.Float64()}[rng.IntN(5)] }
	s := realize.Scoring{Columns: []float64{signed(), signed()}, Words: signed() - 1, Phrases: signed() - 1}
	for range rng.IntN(3) {
		switch rng.IntN(4) {
		case 0:
			// The best path through hidden states is well defined only under a positive weight.
			s.Models = append(s.Models, realize.WeightedModel{Model: randomAutomaton(rng, vocabulary, 3), Weight: 0.1 + rng.Float64()})
		case 1:
			s.Models = append(s.Models, realize.WeightedModel{Model: randomAutomaton(rng, vocabulary, 1), Weight: signed()})
		default:
			s.Models = append(s.Models, realize.WeightedModel{Model: arpaModels[rng.IntN(len(arpaModels))], Weight: signed()})
		}
	}
	return s
}

// randomARPAModels have orders 1 to 5, positive back-offs and pruned shorter forms, and lack one word.
func randomARPAModels(t *testing.T, count int) (models []textScorer) {
	rng, words := rand.New(rand.NewPCG(7, 7)), vocabulary[1:]
	for i := range count {
		order := 1 + i%5
		header, body := "\\data\\\n", ""
		for n := 1; n <= order; n++ {
			grams := map[string]bool{}
			for range 15 * n {
				gram := make([]string, n)
				for j := range gram {
					gram[j] = words[rng.IntN(len(words))]
				}
				if rng.IntN(5) == 0 {
					gram[0] = "<s>"
				}
				if rng.IntN(5) == 0 {
					gram[n-1] = "</s>"
				}
				grams[strings.Join(gram, " ")] = true
			}
			for _, word := range append([]string{"<s>", "</s>", "<unk>"}, words...) {
				if n == 1 {
					grams[word] = true
				}
			}
			header, body = header+fmt.Sprintf("ngram %d=%d\n", n, len(grams)), body+fmt.Sprintf("\n\\%d-grams:\n", n)
			for _, gram := range slices.Sorted(maps.Keys(grams)) {
				if body += fmt.Sprintf("%.3f\t%s", -3*rng.Float64(), gram); n < order {
					body += fmt.Sprintf("\t%.3f", 0.6-1.6*rng.Float64())
				}
				body += "\n"
			}
		}
		path := filepath.Join(t.TempDir(), "model.arpa")
		if err := os.WriteFile(path, []byte(header+body+"\n\\end\\\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		model, err := ngram.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		models = append(models, model)
	}
	return models
}

func (p *problem) enumerate(tree *brute.Expr) {
	p.scores, p.masses = map[string]float64{}, map[string]float64{}
	for _, d := range tree.Derivations() {
		score := p.options.Words*float64(d.Words) + p.options.Phrases*float64(d.Phrases)
		for column := range p.expr.Columns() {
			score += append(p.options.Columns, 1)[column] * math.Log10(d.Probability[column])
		}
		if known, seen := p.scores[d.Text]; !seen || score > known {
			p.scores[d.Text] = score
		}
		p.masses[d.Text] += d.Probability[0]
	}
	for text := range p.scores {
		for _, model := range p.options.Models {
			p.scores[text] += model.Weight * model.Model.(textScorer).Score(text)
		}
	}
	p.ranking = slices.Sorted(maps.Values(p.scores))
	slices.Reverse(p.ranking)
	p.ranking = p.ranking[:min(len(p.ranking), p.options.K)]
}

// checkHonest holds a result to all that it claims, proved or not.
func (p *problem) checkHonest(t *testing.T, how string, got realize.Result) {
	t.Helper()
	const within = 1e-4
	fail := func(format string, args ...any) {
		t.Helper()
		t.Errorf("%s, by %s: %s\ngot %+v\nwant %v", p.name, how, fmt.Sprintf(format, args...), got, p.ranking)
	}
	if len(got.Realizations) == 0 && len(p.ranking) > 0 || got.Optimal && len(got.Realizations) != len(p.ranking) {
		fail("wrong length")
		return
	}
	seen := map[string]bool{}
	for i, r := range got.Realizations {
		switch best, exists := p.scores[r.Text]; {
		case !exists || seen[r.Text] || r.Score > best+within:
			fail("%q is repeated, impossible or overrated", r.Text)
		case got.Optimal && !near(r.Score, p.ranking[i], within):
			fail("rank %d is not optimal", i+1)
		case i == 0 && (r.Score+got.Gap < p.ranking[0]-within || math.IsInf(got.Gap, 0) || math.IsNaN(got.Gap)):
			fail("the gap does not cover the best")
		}
		seen[r.Text] = true
	}
}

// searchWith lets a test reach into a search before it starts.
func (p *problem) searchWith(t *testing.T, options realize.Options, adjust func(*search.Search)) realize.Result {
	if p.expr.Empty() {
		options.Memory = 0
		return mustSearch(t, p.expr, options)
	}
	s := newSearch(t, p.expr, options)
	adjust(s)
	s.Run()
	return resultOf(s)
}

// exactResults gives the result of each search that must prove its list.
func (p *problem) exactResults(t *testing.T) map[string]realize.Result {
	results := map[string]realize.Result{"auto, relaxed": p.searchWith(t, p.options, search.RelaxEverything)}
	results["auto, with a narrow chart"] = p.searchWith(t, p.options, search.NarrowTheChart)
	for _, p.options.Algorithm = range []realize.Algorithm{realize.Auto, realize.AStar, realize.BreadthFirst} {
		results[string(p.options.Algorithm)] = mustSearch(t, p.expr, p.options)
	}
	return results
}

func TestExactSearchesAgreeWithEnumeration(t *testing.T) {
	eachProblem(t, func(p *problem) {
		for how, result := range p.exactResults(t) {
			if p.checkHonest(t, how, result); !result.Optimal {
				t.Errorf("%s, by %s: not proved", p.name, how)
			}
		}
	})
}

func TestStoppedAndApproximateSearchesClaimNothingFalse(t *testing.T) {
	unproved := 0
	eachProblem(t, func(p *problem) {
		for _, algorithm := range []realize.Algorithm{realize.Auto, realize.Auto, realize.Auto, realize.AStar, realize.KSteps, realize.Beam, realize.BreadthFirst} {
			options, steps := p.options, 1<<p.rng.IntN(11)+p.rng.IntN(20)-1
			options.Algorithm, options.Steps, options.BeamSize = algorithm, 1, 1+p.rng.IntN(3)
			if p.rng.IntN(4) == 0 {
				options.Memory = 1 << (8 + p.rng.IntN(10))
			}
			result := p.searchWith(t, options, func(s *search.Search) {
				search.RelaxEverything(s)
				s.Late = func() bool { s.NextCheck = 0; steps--; return steps < 0 }
			})
			if p.checkHonest(t, string(algorithm), result); !result.Optimal {
				unproved++
			}
		}
	})
	if unproved == 0 {
		t.Error("no search was stopped")
	}
}

func TestAnyMultipliersGiveATrueBound(t *testing.T) {
	eachProblem(t, func(p *problem) {
		if p.expr.Empty() {
			return
		}
		s := newSearch(t, p.expr, p.options)
		r := s.Relax()
		for _, point := range r.RelaxedPoints {
			r.Multipliers[point] = 3 * p.rng.NormFloat64()
			if s.Graph().StartsDroppable(point) {
				r.Multipliers[point] = min(0, r.Multipliers[point])
			}
		}
		r.Update()
		if r.LowerBound() > -p.ranking[0]+1e-4 {
			t.Errorf("%s: the bound %g cuts off the best, %g", p.name, -r.LowerBound(), p.ranking[0])
		}
		// The bound of every hypothesis on the way must let the best lists through, too.
		s.SweepUnder(r, -p.ranking[len(p.ranking)-1]+1e-4)
		got := resultOf(s)
		got.Optimal, got.Gap = true, 0
		p.checkHonest(t, "a sweep under the true upper bound", got)
	})
}

func TestScoreAgreesWithEnumeration(t *testing.T) {
	eachProblem(t, func(p *problem) {
		texts := slices.Sorted(maps.Keys(p.scores))
		for range min(4, len(texts)) {
			text := texts[p.rng.IntN(len(texts))]
			got := mustScore(t, p.expr, text, p.options)
			if !got.Accepted || !near(got.Score, p.scores[text], 1e-4) || !near(got.Log10Probability, math.Log10(p.masses[text]), 1e-6) {
				t.Errorf("%s: got %+v, want score %g and probability %g", p.name, got, p.scores[text], p.masses[text])
			}
			words := append(strings.Fields(text), "a")
			words[p.rng.IntN(len(words))] = vocabulary[p.rng.IntN(len(vocabulary))]
			words = words[:p.rng.IntN(len(words)+1)]
			if _, exists := p.scores[strings.Join(words, " ")]; !exists {
				got, want := mustScore(t, p.expr, strings.Join(words, " "), p.options), rejection(texts, words)
				if !reflect.DeepEqual(got, want) {
					t.Errorf("%s:\ngot  %+v\nwant %+v", p.name, got, want)
				}
			}
		}
	})
}

func rejection(texts, words []string) realize.Verdict {
	verdict := realize.Verdict{Realization: realize.Realization{Text: strings.Join(words, " ")}, Log10Probability: math.Inf(-1)}
	expected := map[string]bool{}
	for _, text := range texts {
		own, shared := strings.Fields(text), 0
		for shared < min(len(own), len(words)) && own[shared] == words[shared] {
			shared++
		}
		if shared > verdict.Matched {
			verdict.Matched, verdict.CouldEnd, expected = shared, false, map[string]bool{}
		}
		if shared == verdict.Matched && shared == len(own) {
			verdict.CouldEnd = true
		} else if shared == verdict.Matched {
			expected[own[shared]] = true
		}
	}
	verdict.Expected = slices.Sorted(maps.Keys(expected))
	return verdict
}

func TestTraceLeadsToEachAtomOnce(t *testing.T) {
	eachProblem(t, func(p *problem) {
		for _, r := range mustSearch(t, p.expr, p.options).Realizations {
			origins, err := realize.Trace(t.Context(), p.expr, r.Text, p.options)
			var atoms []string
			distinct := map[string]bool{}
			for _, origin := range origins {
				at := p.expr
				for _, index := range origin {
					at = at.Args[index]
				}
				atoms, distinct[fmt.Sprint(origin)] = append(atoms, at.Text), true
			}
			if err != nil || strings.Join(atoms, " ") != r.Text || len(distinct) != len(atoms) {
				t.Errorf("%s: %q has the origins %v (error: %v)", p.name, r.Text, origins, err)
			}
		}
	})
}

// Bags of this size are past enumeration but within breadth-first search, which uses no bound and no symmetry.
func TestAutoAgreesWithBreadthFirstOnBags(t *testing.T) {
	pool := append(strings.Fields("the the of of a new york city was in is said he zebra kiwi"), numbered("qz%d", 4)...)
	for seed := range *seeds / 10 {
		rng := rand.New(rand.NewPCG(seed, 2))
		args := make([]string, 7+rng.IntN(5))
		for i := range args {
			format := []string{"%s", "%s", "%s", "%s", "%s", "or(%s, eps)", "lock(%s of)", "%s is"}[rng.IntN(8)]
			args[i] = fmt.Sprintf(format, pool[rng.IntN(len(pool))])
		}
		source := list([]string{"interleave", "interleave{perms -> 1}", "interleave{perms -> exp_mov_pen 1}"}[rng.IntN(3)], args)
		options := realize.Options{K: 1 + rng.IntN(2)*rng.IntN(40), Scoring: under(ngram.English())}
		options.Words = 2
		p := problem{expr: mustCompile(t, source)}
		got := p.searchWith(t, options, search.RelaxEverything)
		options.Algorithm = realize.BreadthFirst
		var want []rankedText
		for _, r := range mustSearch(t, p.expr, options).Realizations {
			want = append(want, rankedText{Text: r.Text, Score: r.Score})
		}
		checkRanking(t, source, got, want)
	}
}
