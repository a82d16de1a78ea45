package workspace

import (
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// discovered marks a loop with "@".
func discovered(t *testing.T, root string) []string {
	var found []string
	for path, err := range New(Host, nil).Discover(root, func(string) bool { return false }) {
		if errors.Is(err, ErrLinkLoop) {
			path, err = "@"+path, nil
		}
		must(t, err)
		found = append(found, filepath.ToSlash(path))
	}
	return found
}

func TestDiscover(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"b.widl", "a/c.WIDL", "a/notes.txt", ".git/d.widl", ".#e.widl", "f.widl/g.widl"} {
		write(t, folder, name, "")
	}
	for link, target := range map[string]string{"a/loop": folder, "self": "self", "folder.widl": "a", "link.widl": "b.widl"} {
		// Wine reports success for a link that it has not made.
		err := os.Symlink(target, filepath.Join(folder, link))
		if _, absent := os.Lstat(filepath.Join(folder, link)); err != nil || absent != nil {
			t.Skip(err)
		}
	}
	t.Chdir(folder)
	for root, want := range map[string]string{
		".":    "a/c.WIDL @a/loop b.widl f.widl/g.widl link.widl @self",
		".git": ".git/d.widl", "a/notes.txt": "a/notes.txt", "absent": "absent", "a/loop/f.widl": "a/loop/f.widl/g.widl",
	} {
		if got := strings.Join(discovered(t, root), " "); got != want {
			t.Errorf("%s: got %s", root, got)
		}
	}
}

func TestIgnoreFilesAreReadAsGitReadsThem(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	top := t.TempDir()
	t.Chdir(top)
	git := func(args ...string) string {
		command := exec.Command("git", args...)
		// A hook that runs the tests would pass on its own repository.
		command.Env = []string{"GIT_CONFIG_NOSYSTEM=1"}
		output, err := command.Output()
		must(t, err)
		return string(output)
	}
	git("init", "--quiet")
	folders := []string{".", "a", "a/b", "a/b/a", "b", "b/[c]"}
	for _, folder := range folders {
		for _, name := range []string{"x.widl", "y1.widl", "#z.widl", "!w.widl", "s p.widl", "{x,y}.widl", "é.widl"} {
			write(t, top, folder+"/"+name, "")
		}
	}
	patterns := []string{
		"*", "*.widl", "*/", "x.widl", "/x.widl", "x.widl/", "x.widl  ", " x.widl", "X.widl", "a", "a/", "/a", "b/", "a/b", "a/*",
		"a/**", "a/**/", "**/a", "**/b/x.widl", "a/**/x.widl", "*/x.widl", "**", "y?.widl", "?.widl", "[x-y]*", "[!x]*.widl",
		"y[[:digit:]].widl", "#z.widl", `\#z.widl`, `\!w.widl`, `s\ p.widl`, "{x,y}.widl", `\[c]`, "[", "é.widl", "x**", "",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		files := map[string]string{}
		for _, folder := range folders {
			text, end := []string{"", "", "\uFEFF"}[random.IntN(3)], []string{"\n", "\r\n"}[random.IntN(2)]
			for range random.IntN(4) {
				text += []string{"", "!"}[random.IntN(2)] + patterns[random.IntN(len(patterns))] + end
			}
			files[folder] = text
			write(t, top, folder+"/.gitignore", text)
		}
		kept := strings.Split(git("ls-files", "-z", "--others", "--exclude-standard", "*.widl"), "\x00")
		for _, root := range []string{".", "a/b"} {
			want := slices.DeleteFunc(slices.Clone(kept), func(path string) bool {
				return path == "" || root != "." && !strings.HasPrefix(path, root+"/")
			})
			// A folder that is named is searched even if git ignores it.
			if root != "." && len(want) == 0 {
				continue
			}
			if got := slices.Sorted(slices.Values(discovered(t, root))); !slices.Equal(got, want) {
				t.Fatalf("in %s with %q:\ngot  %q\nwant %q", root, files, got, want)
			}
		}
	}
}
