package say

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/realize"
)

// A viterbi finds the best derivation of a small expression with no interleave, straight from its tree. Most messages
// are such, and for them compiling a graph and binding a model take several times as long as this does. It gives up wherever
// the general search might choose otherwise, so the two always agree.
type viterbi struct {
	options *realize.Options
	// model is nil if there is none.
	model  scoring.Stepwise
	weight float64
	// known holds the ways through a shared part, and through an atom within one, from each history.
	known map[entry][]hypothesis
	// trails holds the derivations of hypotheses, which refer to them by index. The first is empty.
	trails         []trail
	steps, columns int
}

const (
	mostSteps      = 50_000
	mostHypotheses = 64
	// tie is well above the tolerance of the general search's proof.
	tie = 1e-5
)

type entry struct {
	expr   *analysis.Expr
	from   scoring.History
	locked bool
}

type hypothesis struct {
	history scoring.History
	score   float64
	trail   int32
	// tied says that another derivation came as far with about the same score.
	tied bool
}

// A trail is an earlier one followed by an atom, or by the trail through a shared part.
type trail struct {
	before, through int32
	atom            *analysis.Expr
}

var viterbis = sync.Pool{New: func() any { return &viterbi{known: map[entry][]hypothesis{}} }}

// stepwiseModel gives the one model of some options, or nil for none. It is false if a viterbi cannot serve them.
func stepwiseModel(options realize.Options) (model scoring.Stepwise, serves bool) {
	serves = options.Algorithm == realize.Auto && options.MaxWords == 0 && !options.Fragment
	if len(options.Models) != 1 {
		return nil, serves && len(options.Models) == 0
	}
	model, isStepwise := options.Models[0].Model.Bind(scoring.Request{}).(scoring.Stepwise)
	if !isStepwise {
		return nil, false
	}
	_, fits := model.Begin()
	return model, serves && fits
}

// bestDirectly is false if it gave up.
func bestDirectly(expr *analysis.Expr, model scoring.Stepwise, options *realize.Options) (atoms []*analysis.Expr, score float64, found bool) {
	if expr.Width() > 1 {
		return nil, 0, false
	}
	v := viterbis.Get().(*viterbi)
	defer func() {
		clear(v.known)
		clear(v.trails)
		viterbis.Put(v)
	}()
	v.options, v.model, v.trails, v.steps = options, model, append(v.trails[:0], trail{}), 0
	v.columns = expr.Columns()
	var start hypothesis
	if model != nil {
		v.weight = options.Models[0].Weight
		start.history, _ = model.Begin()
	}
	var best []hypothesis
	for _, h := range v.advance(expr, []hypothesis{start}, false, false) {
		if model != nil {
			h.score, h.history = h.score+v.weight*model.Finish(h.history), scoring.History{}
		}
		best = v.recombine(best, h)
	}
	if _, units := expr.Units(); v.steps > mostSteps || units > mostSteps || len(best) == 0 || best[0].tied {
		return nil, 0, false
	}
	return v.atomsOf(make([]*analysis.Expr, 0, 64), best[0].trail), best[0].score, true
}

func (v *viterbi) atomsOf(atoms []*analysis.Expr, index int32) []*analysis.Expr {
	if index == 0 {
		return atoms
	}
	t := v.trails[index]
	if atoms = v.atomsOf(atoms, t.before); t.atom != nil {
		return append(atoms, t.atom)
	}
	return v.atomsOf(atoms, t.through)
}

// recombine keeps the best hypothesis for each history.
func (v *viterbi) recombine(kept []hypothesis, h hypothesis) []hypothesis {
	for i := range kept {
		if rival := &kept[i]; rival.history == h.history {
			if lead := h.score - rival.score; lead > tie {
				*rival = h
			} else if lead >= -tie {
				rival.score, rival.tied = max(rival.score, h.score), true
			}
			return kept
		}
	}
	if len(kept) == mostHypotheses {
		v.steps = mostSteps + 1
	}
	return append(kept, h)
}

// advance takes hypotheses through an expression, and may reuse their slice.
func (v *viterbi) advance(e *analysis.Expr, from []hypothesis, locked, shared bool) []hypothesis {
	if v.steps += len(from); v.steps > mostSteps || e.Kind == analysis.Interleave {
		v.steps = mostSteps + 1
		return nil
	}
	switch {
	case e.Kind == analysis.Reference, e.Kind == analysis.Atom && shared:
		return v.through(e, from, locked)
	case e.Kind == analysis.Atom:
		to := from[:0]
		for _, h := range from {
			to = v.recombine(to, v.read(e, h, locked))
		}
		return to
	case e.Kind == analysis.Choice:
		return v.choose(e, from, locked, shared)
	case e.Kind == analysis.Lock && !locked:
		for i := range from {
			from[i].score += v.options.Phrases
		}
		locked = true
	}
	for _, arg := range e.Args {
		from = v.advance(arg, from, locked, shared)
	}
	return from
}

func (v *viterbi) read(atom *analysis.Expr, h hypothesis, locked bool) hypothesis {
	if v.model != nil {
		var log10 float64
		h.history, log10 = v.model.Read(h.history, atom.Text)
		h.score += v.weight * log10
	}
	if h.score += v.options.Words * float64(strings.Count(atom.Text, " ")+1); !locked {
		h.score += v.options.Phrases
	}
	v.trails = append(v.trails, trail{before: h.trail, atom: atom})
	h.trail = int32(len(v.trails) - 1)
	return h
}

func (v *viterbi) choose(e *analysis.Expr, from []hypothesis, locked, shared bool) (to []hypothesis) {
	room := make([]hypothesis, len(from), len(from)+2)
	for i, arg := range e.Args {
		if slices.Contains(e.Weights[i], 0) {
			continue
		}
		copy(room, from)
		for _, h := range v.advance(arg, room, locked, shared) {
			h.score += v.log10(e.Weights[i])
			to = v.recombine(to, h)
		}
	}
	return to
}

func (v *viterbi) log10(weights analysis.Weights) (sum float64) {
	for column := range v.columns {
		weight := 1.0
		if column < len(v.options.Columns) {
			weight = v.options.Columns[column]
		}
		sum += weight * math.Log10(weights.Column(column))
	}
	return sum
}

// through looks up the ways through a reference or an atom.
func (v *viterbi) through(e *analysis.Expr, from []hypothesis, locked bool) (to []hypothesis) {
	if e.Kind == analysis.Reference {
		e = e.Args[0]
	}
	for _, h := range from {
		key := entry{e, h.history, locked}
		ways, known := v.known[key]
		if !known {
			ways = v.advance(e, []hypothesis{{history: h.history}}, locked, e.Kind != analysis.Atom)
			v.known[key] = ways
		}
		for _, way := range ways {
			v.trails = append(v.trails, trail{before: h.trail, through: way.trail})
			to = v.recombine(to, hypothesis{way.history, h.score + way.score, int32(len(v.trails) - 1), h.tied || way.tied})
		}
		v.steps += len(ways)
	}
	return to
}
