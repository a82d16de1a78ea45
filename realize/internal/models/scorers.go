package models

import (
	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize/internal/graph"
)

// A scaled is a scorer times a weight.
type scaled struct {
	inner  scoring.Scorer
	weight float64
}

func (s scaled) Start() scoring.State            { return s.inner.Start() }
func (s scaled) Bytes() int                      { return s.inner.Bytes() }
func (s scaled) End(state scoring.State) float64 { return s.weight * s.inner.End(state) }
func (s scaled) Range(atom int) scoring.Range    { return s.scale(s.inner.Range(atom)) }
func (s scaled) EndRange() scoring.Range         { return s.scale(s.inner.EndRange()) }

func (s scaled) Next(from scoring.State, atom int, into []scoring.Transition) []scoring.Transition {
	start := len(into)
	into = s.inner.Next(from, atom, into)
	for i := start; i < len(into); i++ {
		into[i].Log10 *= s.weight
	}
	return into
}

func (s scaled) scale(o scoring.Range) scoring.Range {
	if s.weight < 0 {
		o.Least, o.Most = o.Most, o.Least
	}
	return scoring.Range{Least: s.weight * o.Least, Typical: s.weight * o.Typical, Most: s.weight * o.Most}
}

// A pair is the product automaton of two scorers, with their scores summed.
type pair struct {
	first, second scoring.Scorer
	ids           map[[2]scoring.State]int32
	states        [][2]scoring.State
	left, right   []scoring.Transition
}

func (p *pair) state(first, second scoring.State) scoring.State {
	id, _ := graph.Intern(p.ids, &p.states, [2]scoring.State{first, second})
	return scoring.State(id)
}

func (p *pair) Start() scoring.State { return p.state(p.first.Start(), p.second.Start()) }

func (p *pair) Next(from scoring.State, atom int, into []scoring.Transition) []scoring.Transition {
	p.left = p.first.Next(p.states[from][0], atom, p.left[:0])
	p.right = p.second.Next(p.states[from][1], atom, p.right[:0])
	for _, left := range p.left {
		for _, right := range p.right {
			into = append(into, scoring.Transition{To: p.state(left.To, right.To), Log10: left.Log10 + right.Log10})
		}
	}
	return into
}

func (p *pair) End(state scoring.State) float64 {
	return p.first.End(p.states[state][0]) + p.second.End(p.states[state][1])
}

func (p *pair) Range(atom int) scoring.Range { return p.first.Range(atom).Plus(p.second.Range(atom)) }

func (p *pair) EndRange() scoring.Range { return p.first.EndRange().Plus(p.second.EndRange()) }

func (p *pair) Bytes() int { return p.first.Bytes() + p.second.Bytes() + 32*len(p.states) }

// backOff is [scoring.BackingOff] for any scorer.
func backOff(scorer scoring.Scorer, from scoring.State, except []int32) (scoring.State, float64, []int32) {
	if backing, ok := scorer.(scoring.BackingOff); ok {
		return backing.BackOff(from, except)
	}
	return from, 0, except
}

func (s scaled) BackOff(from scoring.State, except []int32) (scoring.State, float64, []int32) {
	to, log10, except := backOff(s.inner, from, except)
	return to, s.weight * log10, except
}

// BackOff backs off in both scorers at once.
func (p *pair) BackOff(from scoring.State, except []int32) (scoring.State, float64, []int32) {
	first, left, except := backOff(p.first, p.states[from][0], except)
	second, right, except := backOff(p.second, p.states[from][1], except)
	return p.state(first, second), left + right, except
}
