package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, filepath.FromSlash(name))
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// longest tells versions of a file apart, by the length of its expression x.
func longest(t *testing.T, s *Snapshot, path string) int {
	t.Helper()
	file, err := s.Check(path)
	if err != nil || file.Lookup("x").Expr == nil {
		t.Errorf("%s does not check: %v", path, err)
		return -1
	}
	return file.Lookup("x").Expr.Metrics().Longest
}

func TestOverlaysHideTheDiskAndSnapshotsKeepThem(t *testing.T) {
	folder, w := t.TempDir(), New(Host, nil)
	main := write(t, folder, "main.widl", "import \"lib/part.widl\"\nx = $part.y")
	part := write(t, folder, "lib/part.widl", "y = a")
	before := w.Snapshot()
	w.SetOverlay(part, "y = a b")
	during := w.Snapshot()
	w.RemoveOverlay(part)
	got := []int{longest(t, during, main), longest(t, before, main), longest(t, during, main), longest(t, w.Snapshot(), main)}
	if !slices.Equal(got, []int{2, 1, 2, 1}) {
		t.Errorf("got %v", got)
	}
}

func TestAChangeOnDiskIsSeenEvenWithTheSameSizeAndTime(t *testing.T) {
	folder, w, now := t.TempDir(), New(Host, nil), time.Now()
	for want, text := range []string{"x = eps", "x = abc", "x = a b"} {
		path := write(t, folder, "a.widl", text)
		must(t, os.Chtimes(path, now, now))
		if got := longest(t, w.Snapshot(), path); got != want {
			t.Errorf("%s: got %d words", text, got)
		}
	}
}

func TestAnUnchangedFileIsNotCheckedAgain(t *testing.T) {
	path, w := write(t, t.TempDir(), "a.widl", "x = a"), New(Host, nil)
	var files [2]*analysis.File
	for i := range files {
		files[i], _ = w.Snapshot().Check(path)
	}
	if files[0] == nil || files[0] != files[1] {
		t.Errorf("got %p and %p", files[0], files[1])
	}
}

func TestWhatCannotBeRead(t *testing.T) {
	folder := t.TempDir()
	large := write(t, folder, "large.widl", "")
	must(t, os.Truncate(large, parser.MaxFileSize+1))
	for path, want := range map[string]error{filepath.Join(folder, "absent.widl"): fs.ErrNotExist, folder: errFolder, large: errTooLarge} {
		if _, err := New(Host, nil).Snapshot().Check(path); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", path, err, want)
		}
	}
	if _, err := ReadFile(Host, large); !errors.Is(err, errTooLarge) {
		t.Errorf("reading gives %v", err)
	}
}

func TestAnUnsavedBufferHasDefaultsAndNoImports(t *testing.T) {
	const name = "untitled:Untitled-1"
	w := New(Host, nil)
	w.SetOverlay(name, "import \"a.widl\"\nx = a")
	file, err := w.Snapshot().Check(name)
	must(t, err)
	if len(file.Diagnostics) != 1 || !strings.Contains(file.Diagnostics[0].Message, errNoFolder.Error()) {
		t.Errorf("got %v", file.Diagnostics)
	}
	if settings, err := w.Snapshot().Config(name); err != nil || settings.Path != "" {
		t.Errorf("got %v, %v", settings, err)
	}
}

func TestTheNearestSettingsHoldAlone(t *testing.T) {
	folder, w := t.TempDir(), New(Host, nil)
	write(t, folder, "widl.toml", "search.k = 2\nweights.words = 1")
	write(t, folder, "near/widl.toml", "search.k = 3")
	write(t, folder, "bad/widl.toml", "k = 3")
	at := func(name string) (*config.Config, error) { return w.Snapshot().Config(filepath.Join(folder, name)) }
	far, err := at("a/b/c.widl")
	must(t, err)
	near, err := at("near/b/c.widl")
	must(t, err)
	if far.Options.K != 2 || near.Options.K != 3 || near.Options.Words != 0 {
		t.Errorf("got %+v and %+v", far, near)
	}
	if again, _ := at("d.widl"); again != far {
		t.Error("the same text gave other settings")
	}
	if _, err := at("bad/c.widl"); !errors.As(err, new(*config.Error)) {
		t.Errorf("bad settings give %v", err)
	}
}

const unigrams = "\\data\\\nngram 1=4\n\n\\1-grams:\n-99 <s>\n-1 </s>\n-2 <unk>\n-1 a\n\n\\end\\\n"

func TestAModelIsLoadedOnceForEachVersion(t *testing.T) {
	folder, w := t.TempDir(), New(Host, nil)
	settings := &config.Config{Models: []config.Model{{Path: filepath.Join(folder, "m.arpa"), Weight: 2}}}
	if _, _, err := w.Options(t.Context(), settings); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an absent model gives %v", err)
	}
	write(t, folder, "m.arpa", unigrams[:30])
	if _, _, err := w.Options(t.Context(), settings); err == nil {
		t.Error("half a model loads")
	}
	write(t, folder, "m.arpa", unigrams)
	first, _, err := w.Options(t.Context(), settings)
	must(t, err)
	again, _, err := w.Options(t.Context(), settings)
	must(t, err)
	write(t, folder, "m.arpa", unigrams+"\n")
	changed, _, err := w.Options(t.Context(), settings)
	must(t, err)
	if first.Models[0].Weight != 2 || again.Models[0] != first.Models[0] || changed.Models[0] == first.Models[0] {
		t.Errorf("got %v, then %v, and after a change %v", first.Models, again.Models, changed.Models)
	}
}

func TestConcurrentUse(t *testing.T) {
	folder, w := t.TempDir(), New(Host, nil)
	write(t, folder, "shared.widl", "y = a")
	write(t, folder, "widl.toml", "[[models]]\npath = 'm.arpa'")
	model := write(t, folder, "m.arpa", unigrams)
	var editors sync.WaitGroup
	for editor := range 4 {
		path := filepath.Join(folder, fmt.Sprint(editor, ".widl"))
		editors.Go(func() {
			for words := 1; words < 40; words++ {
				w.SetOverlay(path, "import \"shared.widl\"\nx ="+strings.Repeat(" $shared.y", words))
				s := w.Snapshot()
				w.RemoveOverlay(path)
				w.Invalidate([]string{model, filepath.Join(folder, "shared.widl")}[words%2])
				if got := longest(t, s, path); got != words {
					t.Errorf("got %d words, want %d", got, words)
				}
				settings, err := s.Config(path)
				if err == nil {
					_, _, err = w.Options(t.Context(), settings)
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	editors.Wait()
}
