// Package promise holds, for tests, a list of the names that users' programs rely on. The list may only grow.
package promise

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Hold fails if a name that a file lists is gone, or a new one is not listed. With update, it adds the new ones.
func Hold(t *testing.T, path string, current []string, update bool) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, name := range listed {
		if !slices.Contains(current, name) {
			t.Errorf("%q was promised, and is gone", name)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(append(slices.Clone(listed), current...))))
	if update {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, name := range all {
		if !slices.Contains(listed, name) {
			t.Errorf("%q is new; run this test with -update to promise it for good", name)
		}
	}
}
