//go:build unix

package rewrite

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner spares a user from finding root's name on files that a container rewrote. Others may not give
// a file away, and then it becomes theirs, as it does in an editor.
func keepOwner(draft *os.File, like fs.FileInfo) {
	if owner, ok := like.Sys().(*syscall.Stat_t); ok {
		_ = draft.Chown(int(owner.Uid), int(owner.Gid))
	}
}
