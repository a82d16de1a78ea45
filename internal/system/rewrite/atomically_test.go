package rewrite_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/widl-lang/widl/internal/system/rewrite"
)

func TestAtomicallyWritesAllOrNothing(t *testing.T) {
	folder := t.TempDir()
	path, failure := filepath.Join(folder, "model"), errors.New("no more")
	for _, step := range []struct {
		text, want string
		err        error
	}{{"lost", "", failure}, {"new", "new", nil}, {"lost", "new", failure}, {"newer", "newer", nil}} {
		err := rewrite.Atomically(path, func(w io.Writer) error {
			_, _ = io.WriteString(w, step.text)
			return step.err
		})
		got, _ := os.ReadFile(path)
		files, _ := os.ReadDir(folder)
		if !errors.Is(err, step.err) || string(got) != step.want || len(files) != min(len(step.want), 1) {
			t.Errorf("writing %q gives %v, and leaves %q among %d files", step.text, err, got, len(files))
		}
	}
	for _, bad := range []string{folder, filepath.Join(folder, "absent", "model")} {
		err := rewrite.Atomically(bad, func(io.Writer) error { return nil })
		if cause, ok := errors.AsType[*fs.PathError](err); !ok || cause.Path != bad {
			t.Errorf("writing %s gives the error %v", bad, err)
		}
	}
}
