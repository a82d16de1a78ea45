package rewrite

import (
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Diff gives a unified diff of two versions of the named file, or "" if they are the same.
func Diff(name, before, after string) string {
	name = filepath.ToSlash(name)
	unified := diff.Diff(name, []byte(before), name, []byte(after))
	return strings.TrimPrefix(string(unified), "diff "+name+" "+name+"\n")
}
