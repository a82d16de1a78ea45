package lint

import (
	"hash/maphash"

	"github.com/widl-lang/widl/parser"
)

var _ = register(Rule{
	Name:    "duplicate-choice",
	Level:   Warning,
	Summary: "An `or` has the same choice twice.",
	Reason: "A text is ranked by its best derivation, so the two weights do not add up: the repeat only takes weight " +
		"from the others. Keep one, with the weight that you mean.",
	Bad:  "drink = or(tea, coffee, tea)",
	Good: "drink = or(tea -> 2/3, coffee -> 1/3)",

	operator: checkDuplicateChoices,
	bySyntax: true,
})

func checkDuplicateChoices(p *pass, o operator) {
	if o.Kind != parser.Or {
		return
	}
	first := map[uint64]int{}
	for i, argument := range o.Arguments {
		fingerprint := p.fingerprint(argument.Body)
		if earlier, seen := first[fingerprint]; seen {
			p.report(argument.Body.Range(), "this is the same as choice %d", earlier+1)
		} else {
			first[fingerprint] = i
		}
	}
}

var seed = maphash.MakeSeed()

func mix[T comparable](hash uint64, value T) uint64 {
	return maphash.Comparable(seed, struct {
		hash  uint64
		value T
	}{hash, value})
}

// fingerprint is equal for expressions that differ only in layout, notation and needless quotes.
func (p *pass) fingerprint(node parser.Node) uint64 {
	const ofAtom, ofReference, ofSequence, ofDistribution, ofTemplate, ofOperator = 1, 2, 3, 4, 5, 6
	switch node := node.(type) {
	case *parser.Atom:
		return mix(ofAtom, node.Text)
	case *parser.Reference:
		return mix(ofReference, node.String())
	case *parser.Variable, *parser.Use, *parser.Form:
		return mix(ofTemplate, p.Source(node.Range()))
	case *parser.Group:
		return p.fingerprint(node.Body)
	case *parser.Distribution:
		return mix(ofDistribution, parser.Normalize(p.Source(node.Span)))
	case *parser.Sequence:
		hash := uint64(ofSequence)
		for _, term := range node.Terms {
			hash = mix(hash, p.fingerprint(term))
		}
		return hash
	case *parser.Operator:
		// Without the memory, nested choices would take quadratic time.
		hash, known := p.fingerprints[node]
		if known {
			return hash
		}
		hash = mix(ofOperator+uint64(node.Kind), p.fingerprint(node.Subscript))
		for _, argument := range node.Arguments {
			hash = mix(hash, p.fingerprint(argument.Body))
			for _, weight := range argument.Weights {
				hash = mix(hash, weight.Value)
			}
		}
		if p.fingerprints == nil {
			p.fingerprints = map[*parser.Operator]uint64{}
		}
		p.fingerprints[node] = hash
		return hash
	}
	return 0
}
