package llama

import "math"

// kernels are the inner loops. All but addTile take lengths that are multiples of lanes, and above 0.
type kernels struct {
	name string
	// addTile adds the product of tileRows rows of x and a panel to as many rows of out.
	addTile   func(out []float32, outStride int, x []float32, xStride int, panel []uint32)
	dot       func(a, b []float32) float32
	addScaled func(to, from []float32, scale float32)
	maximum   func(x []float32) float32
	// exponentiate replaces each x with exp(x−shift), and gives their sum.
	exponentiate func(x []float32, shift float32) float32
	// swiGLU replaces each gate with up·gate/(1+exp(−gate)).
	swiGLU func(gate, up []float32)
}

const lanes = 8

// fastest is the last that the processor can run.
var fastest = supported()[len(supported())-1]

func supported() []kernels { return append([]kernels{portable}, vectorKernels()...) }

// portable takes any length, so it also finishes what the others leave over.
var portable = kernels{
	name: "portable",
	addTile: func(out []float32, outStride int, x []float32, xStride int, panel []uint32) {
		lines := len(panel) / panelWidth
		for row := 0; row < tileRows; row += 4 {
			a, b, c, d := x[row*xStride:][:2*lines], x[(row+1)*xStride:][:2*lines], x[(row+2)*xStride:][:2*lines], x[(row+3)*xStride:][:2*lines]
			for column := range panelWidth {
				var sums [4]float32
				sums[0], sums[1], sums[2], sums[3] = dotFour(panel[column:], a, b, c, d)
				for i, sum := range sums {
					out[(row+i)*outStride+column] += sum
				}
			}
		}
	},
	dot: func(a, b []float32) (sum float32) {
		for i := range a {
			sum += a[i] * b[i]
		}
		return sum
	},
	addScaled: func(to, from []float32, scale float32) {
		for i := range to {
			to[i] += scale * from[i]
		}
	},
	maximum: func(x []float32) float32 {
		most := float32(math.Inf(-1))
		for _, value := range x {
			most = max(most, value)
		}
		return most
	},
	exponentiate: func(x []float32, shift float32) (sum float32) {
		for i := range x {
			x[i] = float32(math.Exp(float64(x[i] - shift)))
			sum += x[i]
		}
		return sum
	},
	swiGLU: func(gate, up []float32) {
		for i, g := range gate {
			gate[i] = up[i] * g / (1 + float32(math.Exp(float64(-g))))
		}
	},
}

func dotFour(column []uint32, a, b, c, d []float32) (sumA, sumB, sumC, sumD float32) {
	for i := 0; i+1 < len(a); i += 2 {
		pair := column[i/2*panelWidth]
		low, high := lowHalf(pair), highHalf(pair)
		sumA += a[i]*low + a[i+1]*high
		sumB += b[i]*low + b[i+1]*high
		sumC += c[i]*low + c[i+1]*high
		sumD += d[i]*low + d[i+1]*high
	}
	return sumA, sumB, sumC, sumD
}

func addTile(out []float32, outStride int, x []float32, xStride int, panel []uint32) {
	// The assembly checks no bounds.
	_, _ = out[(tileRows-1)*outStride+panelWidth-1], x[(tileRows-1)*xStride+2*len(panel)/panelWidth-1]
	fastest.addTile(out, outStride, x, xStride, panel)
}

func dot(a, b []float32) (sum float32) {
	whole := len(a) &^ (lanes - 1)
	if whole > 0 {
		sum = fastest.dot(a[:whole], b[:whole])
	}
	if whole < len(a) {
		sum += portable.dot(a[whole:], b[whole:])
	}
	return sum
}

func addScaled(to, from []float32, scale float32) {
	whole := len(to) &^ (lanes - 1)
	if whole > 0 {
		fastest.addScaled(to[:whole], from[:whole], scale)
	}
	if whole < len(to) {
		portable.addScaled(to[whole:], from[whole:], scale)
	}
}

// softmax leaves x to be divided by sum. The log of the sum of the original exponentials is shift + log(sum).
func softmax(x []float32) (shift, sum float32) {
	whole := len(x) &^ (lanes - 1)
	shift = portable.maximum(x[whole:])
	if whole > 0 {
		shift = max(shift, fastest.maximum(x[:whole]))
		sum = fastest.exponentiate(x[:whole], shift)
	}
	return shift, sum + portable.exponentiate(x[whole:], shift)
}
