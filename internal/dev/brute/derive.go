package brute

import (
	"slices"
	"strings"
)

// A Derivation is one way to realize an expression. Several may have the same text.
type Derivation struct {
	Text string
	// Probability has an element for each column, and none is 0.
	Probability []float64
	// Phrases counts the outermost locks, and the atoms outside any lock, eps aside.
	Words, Phrases int
}

// Derivations lists all derivations, in a fixed order.
func (e *Expr) Derivations() []Derivation {
	var all []Derivation
	for _, d := range e.derive(e.columns()) {
		words := strings.Fields(strings.Join(d.units, " "))
		all = append(all, Derivation{strings.Join(words, " "), d.probability, len(words), d.phrases})
	}
	return all
}

type derivation struct {
	units       []string
	probability []float64
	phrases     int
}

// times gives a derivation with each column multiplied by its weight.
func (d derivation) times(w weights) derivation {
	d.probability = slices.Clone(d.probability)
	for i := range d.probability {
		d.probability[i] *= w.column(i)
	}
	return d
}

func (e *Expr) derive(columns int) []derivation {
	certain := slices.Repeat([]float64{1}, columns)
	var all []derivation
	switch e.kind {
	case atom:
		all = []derivation{{[]string{e.text}, certain, 1}}
	case epsilon:
		all = []derivation{{[]string{""}, certain, 0}}
	case sequence:
		for _, parts := range e.combinations(columns) {
			all = append(all, concatenate(parts))
		}
	case lock:
		for _, d := range e.args[0].derive(columns) {
			all = append(all, derivation{[]string{strings.Join(d.units, " ")}, d.probability, 1})
		}
	case choice:
		for i, arg := range e.args {
			weight := weights{1 / float64(len(e.args))}
			if e.choices != nil {
				weight = e.choices[i]
			}
			for _, d := range arg.derive(columns) {
				all = append(all, d.times(weight))
			}
		}
	case interleave:
		all = e.interleavings(columns)
	}
	return slices.DeleteFunc(all, func(d derivation) bool { return slices.Contains(d.probability, 0) })
}

// combinations lists the ways to take one derivation of each argument.
func (e *Expr) combinations(columns int) [][]derivation {
	all := [][]derivation{nil}
	for _, arg := range e.args {
		var longer [][]derivation
		for _, d := range arg.derive(columns) {
			for _, parts := range all {
				longer = append(longer, append(slices.Clone(parts), d))
			}
		}
		all = longer
	}
	return all
}

func concatenate(parts []derivation) derivation {
	whole := parts[0]
	for _, part := range parts[1:] {
		whole = whole.times(part.probability)
		whole.units, whole.phrases = slices.Concat(whole.units, part.units), whole.phrases+part.phrases
	}
	return whole
}
