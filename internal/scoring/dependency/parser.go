package dependency

import (
	"runtime"
	"sync"
)

// A parser holds a chart, and remembers what it has worked out about words and categories, since the texts of one expression
// share most of theirs. It is not safe for concurrent use.
type parser struct {
	*Model
	chart
	categoryMemory
	wordMemory
}

type categoryMemory struct {
	// heads has one for each category, once that is met.
	heads []*headCategory
	arcs  []arc
	// categoryBytes estimates the size of the heads.
	categoryBytes int
}

type wordMemory struct {
	readingsOf map[spelling][]*reading
	root       *reading
	// stateIDs numbers from 1 the states that were met, which are few of those that there could be.
	stateIDs   [states]uint16
	stateCount uint16
	// steps holds rows of probabilities, one for each relation. Its first place is not used.
	steps []float32
	// wordBytes estimates the size of the readings.
	wordBytes int
}

// makeRoom forgets the words when they take too much memory, and the categories, which recur far more, when those do.
func (p *parser) makeRoom() {
	const mostCategoryBytes, mostWordBytes = 24 << 20, 6 << 20
	if p.heads == nil || p.categoryBytes+16*len(p.arcs) > mostCategoryBytes {
		p.categoryMemory, p.root = categoryMemory{heads: make([]*headCategory, len(p.Categories))}, nil
	}
	if p.root == nil || p.wordBytes+4*len(p.steps) > mostWordBytes {
		p.wordMemory = wordMemory{readingsOf: map[spelling][]*reading{}, steps: append(p.steps[:0], 0)}
		p.root = p.newReading(candidate{category: rootCategory, lexeme: unknownLexeme})
	}
}

// idleParsers outlast a garbage collection, as those of a sync.Pool would not: a preview is slower with a new one.
type idleParsers struct {
	mutex sync.Mutex
	all   []*parser
}

func (m *Model) borrowParser() *parser {
	m.idle.mutex.Lock()
	defer m.idle.mutex.Unlock()
	if last := len(m.idle.all) - 1; last >= 0 {
		p := m.idle.all[last]
		m.idle.all = m.idle.all[:last]
		return p
	}
	return &parser{Model: m}
}

func (p *parser) release() {
	p.idle.mutex.Lock()
	defer p.idle.mutex.Unlock()
	if len(p.idle.all) < runtime.GOMAXPROCS(0) {
		p.idle.all = append(p.idle.all, p)
	}
}
