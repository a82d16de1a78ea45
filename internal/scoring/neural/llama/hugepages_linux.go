package llama

import "golang.org/x/sys/unix"

// useHugePages spares a page fault for every 4 KB. It is only advice, which the kernel may refuse.
func useHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
