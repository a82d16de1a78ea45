// Package magic holds the bytes with which widl's model files start.
package magic

import (
	"io"
	"io/fs"
)

// Stored files rely on these, so they never change.
const (
	NGram     = "\x89widl-lm"
	Coherence = "\x89widl-coherence\n"
	Syntax    = "\x89widl-syntax\n"
	Tree      = "\x89widl-tree\n"
)

// Starts reports whether a regular file starts with some bytes. A pipe is left unread.
func Starts(files fs.FS, path, magic string) bool {
	if info, err := fs.Stat(files, path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := files.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return Read(file, magic)
}

// Read reads as many bytes as a magic has, and reports whether they are it.
func Read(r io.Reader, magic string) bool {
	start := make([]byte, len(magic))
	_, err := io.ReadFull(r, start)
	return err == nil && string(start) == magic
}
