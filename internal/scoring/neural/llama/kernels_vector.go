//go:build (amd64 || arm64) && !purego

package llama

// The vector kernels find exp(x) as 2ⁿ·exp(r), where n is x/ln 2 rounded, by a Taylor series in the remainder r. Adding the
// third constant rounds a number, and leaves n in its low bits with the bias of an exponent. The assembly knows this order.
var expConstants = [12]float32{ //nolint:unused // The assembly reads it.
	-87, 88, 0x1.8p23 + 127, 1.44269504089, 0.693359375, -2.12194440e-4,
	1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1,
}

// vector is for AVX2 or NEON.
var vector = kernels{
	name: vectorName, addTile: addQuarters, dot: dotVector, addScaled: addScaledVector,
	maximum: maximumVector, exponentiate: exponentiateVector, swiGLU: swiGLUVector,
}

// addQuarters is for registers that cannot hold a whole tile.
func addQuarters(out []float32, outStride int, x []float32, xStride int, panel []uint32) {
	for row := 0; row < tileRows; row += tileRows / 2 {
		for column := 0; column < panelWidth; column += panelWidth / 2 {
			addQuarter(&out[row*outStride+column], outStride, &x[row*xStride], xStride, &panel[column], len(panel)/panelWidth)
		}
	}
}

//go:noescape
func addQuarter(out *float32, outStride int, x *float32, xStride int, panel *uint32, lines int)

//go:noescape
func dotVector(a, b []float32) float32

//go:noescape
func addScaledVector(to, from []float32, scale float32)

//go:noescape
func maximumVector(x []float32) float32

//go:noescape
func exponentiateVector(x []float32, shift float32) float32

//go:noescape
func swiGLUVector(gate, up []float32)
