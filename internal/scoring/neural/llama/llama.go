// Package llama runs a language model of the Llama family on the processor, to score tokens and never to sample them.
//
//  1. [Load] reads config.json (config.go) and the safetensors files (safetensors.go), and packs each matrix (matrix.go).
//  2. [Model.Predict] looks each prefix up in a tree of cached keys and values (cache.go).
//  3. The tokens that are missing from it go through the layers as one batch, whatever their prefixes (forward.go).
//
// Arithmetic is in float32. A token's result does not depend on the batch, the cache or the number of threads. kernels.go has the
// portable inner loops, which the assembly files replace on amd64 and arm64.
package llama

import (
	"fmt"
	"io/fs"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// A Model is safe for concurrent use. Callers take turns, and each uses all the cores.
type Model struct {
	Config
	// Parameters counts the weights, and Bytes is the most memory that they and the cache take.
	Parameters, Bytes int

	embedding, output *matrix
	layers            []layer
	finalNorm         []float32

	// turn is a lock that a cancelled caller need not wait for. It guards the fields below.
	turn    chan struct{}
	cache   *cache
	buffers buffers
	*pool
}

type layer struct {
	attentionNorm, feedForwardNorm []float32
	query, key, value, merge       *matrix
	gate, up, down                 *matrix
}

// Load reads the model in a folder. It runs nothing that it finds there.
func Load(files fs.FS, folder string) (*Model, error) {
	config, err := readConfig(files, folder)
	if err != nil {
		return nil, err
	}
	stored, err := openWeights(files, folder)
	if err != nil {
		return nil, err
	}
	defer stored.close()
	m := &Model{Config: config, turn: make(chan struct{}, 1), pool: newPool()}
	l := loader{stored: stored, model: m}
	if l.plan(); l.err != nil {
		return nil, l.err
	}
	if err := CheckSize(int64(4 * l.words)); err != nil {
		return nil, err
	}
	m.Bytes = 4 * (l.words + cachedTokens*m.stateSize())
	memory, err := allocate(m, m.Bytes/4)
	if err != nil {
		return nil, fmt.Errorf("the model needs %d MB of memory: %w", m.Bytes>>20, err)
	}
	m.cache = newCache(memory[l.words:], m.stateSize())
	return m, l.fill(memory)
}

// CheckSize refuses weights of more bytes than a processor can search with.
func CheckSize(bytes int64) error {
	const mostBytes = 8 << 30
	if bytes > mostBytes {
		return fmt.Errorf("its weights take %.1f GB, and the limit is %d GB", float64(bytes)/(1<<30), mostBytes>>30)
	}
	return nil
}

// A loader checks every tensor's shape before it takes any memory for them.
type loader struct {
	stored   *weights
	model    *Model
	matrices []*matrix
	sources  []tensor
	words    int
	err      error
}

func (l *loader) plan() {
	m := l.model
	m.embedding = l.matrix("model.embed_tokens", m.Vocabulary, m.Width)
	if m.output = m.embedding; !m.TiesEmbeddings {
		m.output = l.matrix("lm_head", m.Vocabulary, m.Width)
	}
	m.finalNorm = l.vector("model.norm")
	for i := 0; i < m.Layers && l.err == nil; i++ {
		in := fmt.Sprintf("model.layers.%d.", i)
		m.layers = append(m.layers, layer{
			attentionNorm:   l.vector(in + "input_layernorm"),
			query:           l.matrix(in+"self_attn.q_proj", m.queryWidth(), m.Width),
			key:             l.matrix(in+"self_attn.k_proj", m.keyWidth(), m.Width),
			value:           l.matrix(in+"self_attn.v_proj", m.keyWidth(), m.Width),
			merge:           l.matrix(in+"self_attn.o_proj", m.Width, m.queryWidth()),
			feedForwardNorm: l.vector(in + "post_attention_layernorm"),
			gate:            l.matrix(in+"mlp.gate_proj", m.FeedForward, m.Width),
			up:              l.matrix(in+"mlp.up_proj", m.FeedForward, m.Width),
			down:            l.matrix(in+"mlp.down_proj", m.Width, m.FeedForward),
		})
	}
	if l.err == nil && slices.ContainsFunc(l.sources, func(t tensor) bool { return t.Type != l.sources[0].Type }) {
		l.err = fmt.Errorf("its matrices mix %s with other types", l.sources[0].Type)
	}
}

func (l *loader) find(name string, shape ...int) (t tensor, ok bool) {
	if l.err == nil {
		t, l.err = l.stored.find(name+".weight", shape)
		l.model.Parameters += t.size()
	}
	return t, l.err == nil
}

func (l *loader) vector(name string) (values []float32) {
	if t, ok := l.find(name, l.model.Width); ok {
		values, l.err = t.floats(0, l.model.Width)
	}
	return values
}

func (l *loader) matrix(name string, outputs, inputs int) *matrix {
	t, ok := l.find(name, outputs, inputs)
	if !ok {
		return nil
	}
	w := newMatrix(outputs, inputs, t.Type != bfloat16)
	l.matrices, l.sources, l.words = append(l.matrices, w), append(l.sources, t), l.words+w.words()
	return w
}

func (l *loader) fill(memory []uint32) error {
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for i, w := range l.matrices {
		w.pairs, memory = memory[:w.words()], memory[w.words():]
		reading.Go(func() error { return w.pack(l.sources[i]) })
	}
	return reading.Wait()
}
