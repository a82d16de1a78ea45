//go:build !(amd64 || arm64) || purego

package llama

func vectorKernels() []kernels { return nil }
