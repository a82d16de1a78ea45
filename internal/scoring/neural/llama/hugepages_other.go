//go:build unix && !linux

package llama

func useHugePages([]byte) {}
