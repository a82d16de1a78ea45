package llama

import (
	"encoding/binary"
	"math"
)

// The kernels multiply a tile of so many tokens by a panel of so many outputs.
const (
	tileRows   = 12
	panelWidth = 32
)

// A matrix is stored as panels. A panel has a line for each two inputs, which holds their pair of bfloat16 weights for each output.
// The kernels widen those in registers, so a model takes no more memory than its file.
type matrix struct {
	outputs, inputs int
	// split says that a pair is instead the two halves of one F16 or F32 weight, so each input must be given twice.
	split bool
	lines int
	pairs []uint32
}

func newMatrix(outputs, inputs int, split bool) *matrix {
	w := &matrix{outputs: outputs, inputs: inputs, split: split, lines: inputs / 2}
	if split {
		w.lines = inputs
	}
	return w
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func (w *matrix) panels() int { return roundUp(w.outputs, panelWidth) / panelWidth }
func (w *matrix) words() int  { return w.panels() * w.lines * panelWidth }

func (w *matrix) panel(index int) []uint32 {
	return w.pairs[index*w.lines*panelWidth:][:w.lines*panelWidth]
}

func lowHalf(pair uint32) float32  { return math.Float32frombits(pair << 16) }
func highHalf(pair uint32) float32 { return math.Float32frombits(pair &^ 0xffff) }

func (w *matrix) pack(source tensor) (err error) {
	var data []byte
	for index := range w.panels() {
		outputs, panel := min(panelWidth, w.outputs-index*panelWidth), w.panel(index)
		if w.split {
			data, err = splitWeights(source, index*panelWidth*w.inputs, outputs*w.inputs)
		} else {
			data, err = source.read(index*panelWidth*w.inputs, outputs*w.inputs, data)
		}
		if err != nil {
			return err
		}
		for line := range w.lines {
			for output := range outputs {
				panel[line*panelWidth+output] = binary.LittleEndian.Uint32(data[4*(output*w.lines+line):])
			}
		}
	}
	return nil
}

// splitWeights writes each weight as the sum of two bfloat16 numbers. That keeps 16 bits of it, which is all of an F16.
func splitWeights(source tensor, first, count int) ([]byte, error) {
	values, err := source.floats(first, count)
	data := make([]byte, 0, 4*len(values))
	for _, value := range values {
		high := highHalf(math.Float32bits(value))
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(high)|(math.Float32bits(value-high)+0x8000)>>16)
	}
	return data, err
}

// weightsOf writes the weights of one output.
func (w *matrix) weightsOf(output int, into []float32) {
	panel := w.panel(output / panelWidth)
	for line := range w.lines {
		pair := panel[line*panelWidth+output%panelWidth]
		if w.split {
			into[line] = lowHalf(pair) + highHalf(pair)
		} else {
			into[2*line], into[2*line+1] = lowHalf(pair), highHalf(pair)
		}
	}
}

// A block has a row of numbers for each token of a batch, and spare rows and columns that fill its last tile and panel.
type block struct {
	values              []float32
	rows, width, stride int
}

func (b *block) resize(rows, width int) {
	// The extra cache line keeps the rows of a tile from competing for one set of the processor's cache.
	b.rows, b.width, b.stride = rows, width, roundUp(width, panelWidth)+16
	if size := roundUp(rows, tileRows) * b.stride; size > len(b.values) {
		b.values = make([]float32, size)
	}
}

func (b *block) row(index int) []float32 { return b.values[index*b.stride:][:b.width] }

// addPanel adds the product of x and one panel to the columns of out that start at column.
func (w *matrix) addPanel(out *block, column int, x *block, index int) {
	panel := w.panel(index)
	for row := 0; row < x.rows; row += tileRows {
		addTile(out.values[row*out.stride+column:], out.stride, x.values[row*x.stride:], x.stride, panel)
	}
}

// setPanel is addPanel for columns that hold nothing yet.
func (w *matrix) setPanel(out *block, column int, x *block, index int) {
	for row := range roundUp(x.rows, tileRows) {
		*(*[panelWidth]float32)(out.values[row*out.stride+column:]) = [panelWidth]float32{}
	}
	w.addPanel(out, column, x, index)
}
