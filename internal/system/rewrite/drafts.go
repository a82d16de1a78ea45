package rewrite

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// drafts holds the temporary files that are being written.
var drafts = struct {
	sync.Mutex
	open map[*os.File]bool
}{open: map[*os.File]bool{}}

func createDraft(folder string, mode fs.FileMode) (*os.File, error) {
	drafts.Lock()
	defer drafts.Unlock()
	draft, err := os.OpenFile(filepath.Join(folder, ".widl-"+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil {
		drafts.open[draft] = true
	}
	return draft, err
}

func forgetDraft(draft *os.File) {
	drafts.Lock()
	defer drafts.Unlock()
	delete(drafts.open, draft)
}

// Abandon removes the temporary files of all writes under way, and blocks those writes and any later ones for
// good. It is for a process that is about to end.
func Abandon() {
	drafts.Lock()
	for draft := range drafts.open {
		// Windows removes no open file.
		_ = draft.Close()
		_ = os.Remove(draft.Name())
	}
}
