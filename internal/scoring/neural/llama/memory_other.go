//go:build !unix

package llama

func allocate(_ *Model, words int) ([]uint32, error) { return make([]uint32, words), nil }
