package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize/ngram"
)

// useCacheIn moves the user's cache folder, and gives the folder of models in it.
func useCacheIn(t *testing.T, home string) string {
	t.Helper()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	folder, err := os.UserCacheDir()
	must(t, err)
	return filepath.Join(folder, "widl", "models")
}

// largeARPA lists "a" twice, which earns a warning, and gives it a probability in the middle of the file.
func largeARPA(log10 string) string {
	padding := strings.Repeat(strings.Repeat(" ", 1023)+"\n", leastCachedBytes/2/1024)
	return padding + strings.NewReplacer("1=4", "1=5", "-1 a", "-9 a\n"+log10+" a").Replace(unigrams) + padding
}

// checkLoads reads a model as a new process would.
func checkLoads(t *testing.T, path string, log10 float64) {
	t.Helper()
	options, warnings, err := New(Host, nil).Options(t.Context(), &config.Config{Models: []config.Model{{Path: path}}})
	if err != nil {
		t.Error(err)
		return
	}
	if got := options.Models[0].Model.(*ngram.Model).Score("a") + 1; got != log10 {
		t.Errorf("the word scores %v, want %v", got, log10)
	}
	if len(warnings) != 1 || !strings.HasPrefix(warnings[0], path+": 1 of the 1-grams repeat") {
		t.Errorf("got the warnings %q", warnings)
	}
}

func filesIn(t *testing.T, folder string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(folder, "*"))
	must(t, err)
	return files
}

func writeAt(t *testing.T, path, text string, modified time.Time) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o644))
	must(t, os.Chtimes(path, modified, modified))
}

func TestALargeModelIsCompiledOnceForEachVersion(t *testing.T) {
	cache, path, then := useCacheIn(t, t.TempDir()), filepath.Join(t.TempDir(), "m.arpa"), time.Unix(1e9, 0)
	writeAt(t, path, largeARPA("-1"), then)
	checkLoads(t, path, -1)
	// A file that looks the same is not parsed again.
	writeAt(t, path, largeARPA("xx"), then)
	checkLoads(t, path, -1)

	writeAt(t, path, largeARPA("-2"), then.Add(time.Second))
	checkLoads(t, path, -2)
	writeAt(t, path, largeARPA("-2.5"), then.Add(time.Second))
	checkLoads(t, path, -2.5)
	writeAt(t, path, "#"+largeARPA("-3.5")[1:], then.Add(time.Second))
	checkLoads(t, path, -3.5)
	if files := filesIn(t, cache); len(files) != 2 {
		t.Errorf("the cache holds %q, want one record and one model", files)
	}
}

func TestADamagedCacheEntryIsRebuilt(t *testing.T) {
	cache, path := useCacheIn(t, t.TempDir()), write(t, t.TempDir(), "m.arpa", largeARPA("-1"))
	checkLoads(t, path, -1)
	files := filesIn(t, cache)
	if len(files) != 2 {
		t.Fatalf("the cache holds %q", files)
	}
	for _, file := range files {
		whole, err := ReadFile(Host, file)
		must(t, err)
		for _, damaged := range []string{"", whole[:len(whole)/2], strings.NewReplacer("1 of", "7 of", "<unk>", "<onk>").Replace(whole)} {
			must(t, os.WriteFile(file, []byte(damaged), 0o644))
			checkLoads(t, path, -1)
			if now, _ := ReadFile(Host, file); now != whole {
				t.Errorf("%s was not rebuilt", file)
			}
		}
	}
}

func TestAModelLoadsWithoutACache(t *testing.T) {
	folder := t.TempDir()
	path := write(t, folder, "m.arpa", largeARPA("-1"))
	useCacheIn(t, write(t, folder, "not a folder", ""))
	checkLoads(t, path, -1)
	t.Chdir(folder)
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, "")
	}
	checkLoads(t, path, -1)
	if files := filesIn(t, folder); len(files) != 2 {
		t.Errorf("the working folder holds %q", files)
	}
}

func TestSmallAndBinaryModelsAreNotCached(t *testing.T) {
	cache, folder := useCacheIn(t, t.TempDir()), t.TempDir()
	var binary strings.Builder
	if size, err := ngram.English().WriteTo(&binary); err != nil || size < leastCachedBytes {
		t.Fatalf("the embedded model gives %d bytes, and %v", size, err)
	}
	for _, text := range []string{unigrams, binary.String()} {
		_, _, err := openNGrams(Host, write(t, folder, "m", text))
		must(t, err)
	}
	if files := filesIn(t, cache); len(files) > 0 {
		t.Errorf("the cache holds %q", files)
	}
}

func TestManyCanCompileAtOnce(t *testing.T) {
	cache, folder := useCacheIn(t, t.TempDir()), t.TempDir()
	paths := []string{write(t, folder, "1.arpa", largeARPA("-1")), write(t, folder, "2.arpa", largeARPA("-2"))}
	var loading sync.WaitGroup
	for i := range 8 {
		loading.Go(func() { checkLoads(t, paths[i%2], float64(-1-i%2)) })
	}
	loading.Wait()
	if files := filesIn(t, cache); len(files) != 4 {
		t.Errorf("the cache holds %q", files)
	}
}

func TestStaleCacheEntriesAreRemoved(t *testing.T) {
	cache, folder := modelCache(useCacheIn(t, t.TempDir())), t.TempDir()
	paths, longAgo := map[string]string{}, time.Now().Add(-longestUnused-time.Hour)
	for _, name := range []string{"deleted", "changed", "unused", "used"} {
		paths[name] = write(t, folder, name, largeARPA("-1"))
		checkLoads(t, paths[name], -1)
	}
	must(t, os.Remove(paths["deleted"]))
	write(t, folder, "changed", largeARPA("-1.5"))
	must(t, os.Chtimes(cache.recordPath(paths["unused"]), longAgo, longAgo))
	must(t, os.Chtimes(cache.recordPath(paths["used"]), longAgo, longAgo))
	checkLoads(t, paths["used"], -1)
	writeAt(t, filepath.Join(string(cache), "abandoned.tmp"), "", longAgo)
	draft := write(t, string(cache), "growing.tmp", "")

	newest := write(t, folder, "newest", largeARPA("-1"))
	checkLoads(t, newest, -1)
	files := filesIn(t, string(cache))
	if len(files) != 5 || !slices.Contains(files, draft) ||
		!slices.Contains(files, cache.recordPath(paths["used"])) || !slices.Contains(files, cache.recordPath(newest)) {
		t.Errorf("the cache holds %q", files)
	}
}
