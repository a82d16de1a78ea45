package ide

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/lint/expect"
)

// Fallout names the workspace's `best` lines that hold now, and would fail if some files had other texts. It
// gives those that it has found when the context ends.
func (s *Snapshot) Fallout(ctx context.Context, texts map[string]string) (places []string) {
	before, after := s.Scratch().Frozen(), s.Scratch().With(texts).Frozen()
	files, _ := s.indexedFiles(ctx, slices.Min(slices.Collect(maps.Keys(texts))))
	for _, indexed := range files {
		if ctx.Err() != nil || !strings.Contains(indexed.text, "best") {
			continue
		}
		old, oldErr := before.Check(indexed.path)
		changed, err := after.Check(indexed.path)
		if oldErr != nil || err != nil || len(expect.In(old)) != len(expect.In(changed)) {
			continue
		}
		later := expect.In(changed)
		for i, e := range expect.In(old) {
			was, is := Tested(e), Tested(later[i])
			if e.Verb != "best" || was.Expr == nil || is.Expr == nil || digestOf(was.Expr) == digestOf(is.Expr) {
				continue
			}
			inquiry, err := s.Inquire(ctx, indexed.path, was)
			if err != nil {
				break
			}
			// An error leaves an outcome undecided.
			held, _ := e.Decide(ctx, inquiry.Options)
			holds, _ := later[i].Decide(ctx, inquiry.Options)
			if held.Outcome == expect.Pass && holds.Outcome == expect.Fail {
				places = append(places, fmt.Sprintf("%s:%d", filepath.Base(indexed.path), changed.Syntax.LineAt(later[i].Declaration.Offset)))
			}
		}
	}
	return places
}
