package analysis

import (
	"context"
	"encoding/binary"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
)

// SampleOptions control [Expr.Samples].
type SampleOptions struct {
	Seed uint64
	// Uniform makes all derivations equally likely. Otherwise they come in proportion to their
	// probability in the first column.
	Uniform bool
}

// Samples gives the texts of derivations drawn independently, without end, or nothing if the expression
// is empty. The same options give the same texts. The only error is the context's, and it comes last.
func (e *Expr) Samples(ctx context.Context, options SampleOptions) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		s := newSampler(ctx, options)
		for !e.Empty() {
			units := s.draw(nil, e, anyUnits)
			if err := ctx.Err(); err != nil {
				yield("", err)
				return
			}
			if !yield(joinUnits(units), nil) {
				return
			}
		}
	}
}

// A sampler draws from the top down, weighing each decision by the sum of all that can follow it.
//
// How many shuffles there are depends on the arguments' lengths. So a shuffle draws the lengths first,
// and then asks each argument for a derivation of exactly that many units.
type sampler struct {
	*rand.Rand
	cancelled func() bool
	measure   measure
	tables    map[*Expr]*sampleTables
}

// anyUnits asks for a derivation of any length. No shuffle will split it, so its locks need not be fused.
const anyUnits = 0

func newSampler(ctx context.Context, options SampleOptions) *sampler {
	var seed [32]byte
	binary.LittleEndian.PutUint64(seed[:], options.Seed)
	s := &sampler{
		Rand:      rand.New(rand.NewChaCha8(seed)),
		cancelled: func() bool { return ctx.Err() != nil },
		measure:   firstColumn,
		tables:    map[*Expr]*sampleTables{},
	}
	if options.Uniform {
		s.measure = counting
	}
	return s
}

func joinUnits(units []string) string {
	return strings.Join(slices.DeleteFunc(units, func(unit string) bool { return unit == "" }), " ")
}

// draw appends a derivation of so many units. Once cancelled, it may append fewer.
func (s *sampler) draw(out []string, e *Expr, units int) []string {
	switch e = e.target(); {
	case e.isLeaf():
		return append(out, e.Text)
	case s.cancelled():
	case e.Kind == Lock && units == anyUnits:
		return s.draw(out, e.Args[0], anyUnits)
	case e.Kind == Lock:
		return append(out, joinUnits(s.draw(nil, e.Args[0], anyUnits)))
	case e.Kind == Choice:
		return s.draw(out, e.Args[s.choice(e, units)], units)
	case e.Kind == Sequence:
		for i, length := range s.lengths(e, units) {
			out = s.draw(out, e.Args[i], length)
		}
	case s.choosesShuffle(e, units):
		return s.drawShuffle(out, e, units)
	default:
		lengths := s.lengths(e, units)
		for _, i := range s.permutation(e) {
			out = s.draw(out, e.Args[i], lengths[i])
		}
	}
	return out
}

func (s *sampler) choice(e *Expr, units int) int {
	odds := func() lottery {
		weights := slices.Repeat([]float64{logZero}, len(e.Args))
		for i, arg := range e.Args {
			if e.offers(i) {
				weights[i] = s.measure.log(e.Weights[i]) + s.weight(arg, units)
			}
		}
		return newLottery(weights)
	}
	if units == anyUnits || e.hasFixedLength() {
		return s.tablesOf(e).choices.get(odds).draw(s.Rand)
	}
	return odds().draw(s.Rand)
}

func (s *sampler) choosesShuffle(e *Expr, units int) bool {
	if !e.shuffles() {
		return false
	}
	mix := e.mixing(s.measure)
	permutations, shuffles := 0.0, mix.meanShuffles
	if units != anyUnits {
		permutations, shuffles = mix.combinations.at(units), mix.shuffles.at(units)
	}
	weights := []float64{permutations + e.permutationWeight(s.measure), shuffles + e.shuffleWeight(s.measure)}
	return newLottery(weights).draw(s.Rand) == 1
}

func (s *sampler) drawShuffle(out []string, e *Expr, units int) []string {
	if units == anyUnits {
		shuffles := e.mixing(s.measure).shuffles
		units = shuffles.least + newLottery(slices.Clone(shuffles.terms)).draw(s.Rand)
	}
	lengths, sources := s.shuffle(e, units)
	parts := make([][]string, len(e.Args))
	for i, arg := range e.Args {
		parts[i] = s.draw(nil, arg, lengths[i])
	}
	if s.cancelled() {
		return out
	}
	for _, i := range sources {
		out, parts[i] = append(out, parts[i][0]), parts[i][1:]
	}
	return out
}

// shuffle gives each argument's length, and the argument that each unit comes from. It draws merges until
// one is no permutation. With more units than arguments, at least a third of them are not.
func (s *sampler) shuffle(e *Expr, units int) (lengths, sources []int) {
	for {
		lengths, sources = s.mergeTree(e).split(s.Rand, units, lengths[:0]), sources[:0]
		for i, length := range lengths {
			for range length {
				sources = append(sources, i)
			}
		}
		s.Shuffle(units, func(i, j int) { sources[i], sources[j] = sources[j], sources[i] })
		if len(slices.Compact(slices.Clone(sources))) > len(e.Args) {
			return lengths, sources
		}
	}
}
