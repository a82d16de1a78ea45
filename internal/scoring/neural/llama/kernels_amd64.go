//go:build !purego

package llama

import "golang.org/x/sys/cpu"

const vectorName = "AVX2"

func vectorKernels() []kernels {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	if !cpu.X86.HasAVX512F {
		return []kernels{vector}
	}
	wide := vector
	wide.name, wide.addTile = "AVX-512", addTileAVX512
	return []kernels{vector, wide}
}

//go:noescape
func addTileAVX512(out []float32, outStride int, x []float32, xStride int, panel []uint32)
