//go:build unix

package llama

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate gives zeroed memory that lasts as long as a model. It lies outside Go's heap, where the collector would let as much
// garbage again build up beside it.
func allocate(owner *Model, words int) ([]uint32, error) {
	memory, err := unix.Mmap(-1, 0, 4*words, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	useHugePages(memory)
	runtime.AddCleanup(owner, func(memory []byte) { _ = unix.Munmap(memory) }, memory)
	return unsafe.Slice((*uint32)(unsafe.Pointer(&memory[0])), words), nil
}
