//go:build !purego

package llama

const vectorName = "NEON"

func vectorKernels() []kernels { return []kernels{vector} }
