package rewrite

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func oldFile(t *testing.T, mode fs.FileMode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.widl")
	must(t, os.WriteFile(path, []byte("old\r\n"), mode))
	must(t, os.Chmod(path, mode))
	return path
}

func wantAloneWith(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if string(got) != want || len(entries) != 1 {
		t.Errorf("the folder holds %v, and the file %q; want only the file, with %q", entries, got, want)
	}
}

func TestFileKeepsPermissionsAndSymlinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symlinks and Unix permissions")
	}
	path, link := oldFile(t, 0o764), filepath.Join(t.TempDir(), "link.widl")
	must(t, os.Symlink(path, link))
	must(t, File(link, "old\r\n", "new\r\n"))
	wantAloneWith(t, path, "new\r\n")
	info, err := os.Stat(path)
	must(t, err)
	if target, err := os.Readlink(link); err != nil || target != path || info.Mode() != 0o764 {
		t.Errorf("the link leads to %q (%v), and the mode is %v", target, err, info.Mode())
	}
}

func TestFileRefuses(t *testing.T) {
	for _, c := range []struct {
		mode           fs.FileMode
		suffix, before string
		want           error
	}{
		{0o644, "", "older\r\n", errChanged},
		{0o444, "", "old\r\n", errReadOnly},
		{0o644, ".gone", "old\r\n", fs.ErrNotExist},
	} {
		path := oldFile(t, c.mode)
		err := File(path+c.suffix, c.before, "new")
		if fault, ok := errors.AsType[*fs.PathError](err); !ok || fault.Path != path+c.suffix || !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
		wantAloneWith(t, path, "old\r\n")
	}
}

func TestDiff(t *testing.T) {
	const want = "--- a.widl\n+++ a.widl\n@@ -1,2 +1,2 @@\n a\n-b\n\\ No newline at end of file\n+c\n"
	if got := Diff("a.widl", "a\nb", "a\nc\n"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Diff("a.widl", "a\n", "a\n"); got != "" {
		t.Errorf("equal texts gave %q", got)
	}
}
