package llama

import (
	"context"
	"math"
)

// buffers hold one batch on its way through the layers.
type buffers struct {
	stream, normed, queries, keys, values, attended, gated, doubled block
	// rotations has the cosine and the sine for each frequency, and logSums a part of logSum for each group of logits.
	rotations, logSums block
	// prefixes lists the nodes to which each token attends.
	prefixes [batchTokens][]*node
}

// forward sets the states of some nodes, whose ancestors are cached or are among them.
func (m *Model) forward(ctx context.Context, batch []*node) error {
	if len(batch) == 0 {
		return ctx.Err()
	}
	m.embed(batch)
	for index := range m.layers {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.attend(batch, index)
		m.feedForward(&m.layers[index])
	}
	m.sumLogits(batch)
	return nil
}

func (m *Model) embed(batch []*node) {
	b := &m.buffers
	for target, width := range map[*block]int{
		&b.stream: m.Width, &b.normed: m.Width, &b.queries: m.queryWidth(), &b.keys: m.keyWidth(), &b.values: m.keyWidth(),
		&b.attended: m.queryWidth(), &b.gated: m.FeedForward, &b.rotations: m.HeadWidth,
	} {
		target.resize(len(batch), width)
		clear(target.values[len(batch)*target.stride : roundUp(len(batch), tileRows)*target.stride])
	}
	for row, n := range batch {
		m.embedding.weightsOf(int(n.token), b.stream.row(row))
		rotation := b.rotations.row(row)
		for i, frequency := range m.frequencies {
			sin, cos := math.Sincos(float64(n.position) * frequency)
			rotation[2*i], rotation[2*i+1] = float32(cos), float32(sin)
		}
		b.prefixes[row] = b.prefixes[row][:0]
		for ; n != nil; n = n.parent {
			b.prefixes[row] = append(b.prefixes[row], n)
		}
	}
}

// normalize applies RMSNorm to the stream.
func (m *Model) normalize(weights []float32) *block {
	b := &m.buffers
	m.inParallel(b.stream.rows, func(row int, _ *worker) {
		in, out := b.stream.row(row)[:len(weights)], b.normed.row(row)[:len(weights)]
		scale := float32(1 / math.Sqrt(float64(dot(in, in)/float32(len(in))+m.Epsilon)))
		for i, weight := range weights {
			out[i] = in[i] * scale * weight
		}
	})
	return m.asInput(&b.normed)
}

// asInput gives a block in the form that the model's matrices take.
func (m *Model) asInput(x *block) *block {
	if !m.output.split {
		return x
	}
	doubled := &m.buffers.doubled
	doubled.resize(x.rows, 2*x.width)
	m.inParallel(x.rows, func(row int, _ *worker) {
		out := doubled.row(row)
		for i, value := range x.row(row) {
			out[2*i], out[2*i+1] = value, value
		}
	})
	return doubled
}

func (m *Model) addToStream(w *matrix, x *block) {
	x = m.asInput(x)
	m.inParallel(w.panels(), func(panel int, _ *worker) { w.addPanel(&m.buffers.stream, panel*panelWidth, x, panel) })
}

func (m *Model) attend(batch []*node, index int) {
	b, l := &m.buffers, &m.layers[index]
	x := m.normalize(l.attentionNorm)
	m.inParallel(l.query.panels()+2*l.key.panels(), func(panel int, _ *worker) {
		w, out := l.query, &b.queries
		if panel >= w.panels() {
			panel, w, out = panel-w.panels(), l.key, &b.keys
		}
		if panel >= w.panels() {
			panel, w, out = panel-w.panels(), l.value, &b.values
		}
		w.setPanel(out, panel*panelWidth, x, panel)
	})
	keysAt := 2 * m.keyWidth() * index
	m.inParallel(len(batch), func(row int, _ *worker) {
		rotate(b.queries.row(row), b.rotations.row(row))
		rotate(b.keys.row(row), b.rotations.row(row))
		copy(batch[row].state[keysAt:], b.keys.row(row))
		copy(batch[row].state[keysAt+m.keyWidth():], b.values.row(row))
	})
	m.inParallel(len(batch), func(row int, w *worker) {
		m.attendFrom(b.queries.row(row), b.prefixes[row], keysAt, b.attended.row(row), w)
	})
	m.addToStream(l.merge, &b.attended)
}

// rotate turns each number in the first half of a head together with its partner in the second.
func rotate(heads, rotation []float32) {
	half := len(rotation) / 2
	for ; len(heads) > 0; heads = heads[2*half:] {
		first, second := heads[:half], heads[half:][:half]
		for i, x := range first {
			cos, sin, y := rotation[2*i], rotation[2*i+1], second[i]
			first[i], second[i] = x*cos-y*sin, y*cos+x*sin
		}
	}
}

func (m *Model) attendFrom(queries []float32, prefix []*node, keysAt int, out []float32, w *worker) {
	clear(out)
	width, scores := m.HeadWidth, w.floats(len(prefix))
	scale := float32(1 / math.Sqrt(float64(width)))
	for head := range m.Heads {
		key := keysAt + head/(m.Heads/m.KeyHeads)*width
		query, sum, value := queries[head*width:][:width], out[head*width:][:width], key+m.keyWidth()
		for i, n := range prefix {
			scores[i] = scale * dot(query, n.state[key:])
		}
		_, total := softmax(scores)
		for i, n := range prefix {
			addScaled(sum, n.state[value:], scores[i]/total)
		}
	}
}

func (m *Model) feedForward(l *layer) {
	gated, x := &m.buffers.gated, m.normalize(l.feedForwardNorm)
	m.inParallel(l.gate.panels(), func(panel int, w *worker) {
		w.block.resize(x.rows, panelWidth)
		l.gate.setPanel(gated, panel*panelWidth, x, panel)
		l.up.setPanel(&w.block, 0, x, panel)
		for row := range x.rows {
			fastest.swiGLU(gated.values[row*gated.stride+panel*panelWidth:][:panelWidth], w.block.row(row))
		}
	})
	m.addToStream(l.down, gated)
}

// sumLogits takes the logits a group at a time, so that they never leave the processor's cache.
func (m *Model) sumLogits(batch []*node) {
	const groupSize = 8 * panelWidth
	b, x := &m.buffers, m.normalize(m.finalNorm)
	b.logSums.resize(len(batch), roundUp(m.Vocabulary, groupSize)/groupSize)
	m.inParallel(b.logSums.width, func(group int, w *worker) {
		w.block.resize(len(batch), min(groupSize, m.Vocabulary-group*groupSize))
		for column := 0; column < w.block.width; column += panelWidth {
			m.output.setPanel(&w.block, column, x, (group*groupSize+column)/panelWidth)
		}
		for row := range batch {
			b.logSums.row(row)[group] = float32(logSumExp(w.block.row(row)))
		}
	})
	for row, n := range batch {
		n.logSum = logSumExp(b.logSums.row(row))
		copy(n.state[len(n.state)-m.Width:], b.normed.row(row))
	}
}

// logSumExp overwrites x.
func logSumExp(x []float32) float64 {
	shift, sum := softmax(x)
	return float64(shift) + math.Log(float64(sum))
}
