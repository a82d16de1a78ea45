package realize

import "github.com/widl-lang/widl/internal/scoring"

// These scorers combine the models of a search into one.

// silence scores every text 0.
type silence struct{}

func (silence) Start() scoring.State        { return 0 }
func (silence) End(scoring.State) float64   { return 0 }
func (silence) Outlook(int) scoring.Outlook { return scoring.Outlook{} }
func (silence) EndOutlook() scoring.Outlook { return scoring.Outlook{} }

func (silence) Bytes() int { return 0 }

func (silence) Next(_ scoring.State, _ int, into []scoring.Transition) []scoring.Transition {
	return append(into, scoring.Transition{})
}

type scaled struct {
	inner  scoring.Scorer
	weight float64
}

func (s scaled) Start() scoring.State             { return s.inner.Start() }
func (s scaled) Bytes() int                       { return s.inner.Bytes() }
func (s scaled) End(state scoring.State) float64  { return s.weight * s.inner.End(state) }
func (s scaled) Outlook(atom int) scoring.Outlook { return s.scale(s.inner.Outlook(atom)) }
func (s scaled) EndOutlook() scoring.Outlook      { return s.scale(s.inner.EndOutlook()) }

func (s scaled) Next(from scoring.State, atom int, into []scoring.Transition) []scoring.Transition {
	start := len(into)
	into = s.inner.Next(from, atom, into)
	for i := start; i < len(into); i++ {
		into[i].Log10 *= s.weight
	}
	return into
}

func (s scaled) scale(o scoring.Outlook) scoring.Outlook {
	if s.weight < 0 {
		o.Least, o.Most = o.Most, o.Least
	}
	return scoring.Outlook{Least: s.weight * o.Least, Typical: s.weight * o.Typical, Most: s.weight * o.Most}
}

// A pair is the sum of two scorers.
type pair struct {
	first, second scoring.Scorer
	ids           map[[2]scoring.State]int32
	states        [][2]scoring.State
	left, right   []scoring.Transition
}

func (p *pair) state(first, second scoring.State) scoring.State {
	id, _ := intern(p.ids, &p.states, [2]scoring.State{first, second})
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

func (p *pair) Outlook(atom int) scoring.Outlook {
	return addOutlooks(p.first.Outlook(atom), p.second.Outlook(atom))
}

func (p *pair) EndOutlook() scoring.Outlook {
	return addOutlooks(p.first.EndOutlook(), p.second.EndOutlook())
}

func (p *pair) Bytes() int { return p.first.Bytes() + p.second.Bytes() + 32*len(p.states) }

func addOutlooks(a, b scoring.Outlook) scoring.Outlook {
	return scoring.Outlook{Least: a.Least + b.Least, Typical: a.Typical + b.Typical, Most: a.Most + b.Most}
}
