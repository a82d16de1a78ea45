package reweight

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/lint/expect"
)

// Fallout names the workspace's `best` and `says` lines that hold now, and would fail if some files had other texts. It
// gives those that it has found when the context ends.
func Fallout(ctx context.Context, s *ide.Snapshot, texts map[string]string) (places []string) {
	before, after := s.Scratch().Frozen(), s.Scratch().With(texts).Frozen()
	paths, _ := s.Files(ctx, slices.Min(slices.Collect(maps.Keys(texts))))
	for _, path := range paths {
		if text, _ := s.Text(path); ctx.Err() != nil || !strings.Contains(text, "best") && !strings.Contains(text, "says") {
			continue
		}
		old, oldErr := before.Check(path)
		changed, err := after.Check(path)
		if oldErr != nil || err != nil || len(expect.In(old)) != len(expect.In(changed)) {
			continue
		}
		later := expect.In(changed)
		for i, e := range expect.In(old) {
			was, is := locate.Tested(e), locate.Tested(later[i])
			if !e.Ranks() || was.Expr == nil || is.Expr == nil || ide.DigestOf(was.Expr) == ide.DigestOf(is.Expr) {
				continue
			}
			inquiry, err := s.Inquire(ctx, path, was)
			if err != nil {
				break
			}
			// An error leaves an outcome undecided.
			held, _ := e.Decide(ctx, inquiry.Options, s.Language(path))
			holds, _ := later[i].Decide(ctx, inquiry.Options, s.Language(path))
			if held.Outcome == expect.Pass && holds.Outcome == expect.Fail {
				places = append(places, fmt.Sprintf("%s:%d", filepath.Base(path), changed.Syntax.LineAt(later[i].Declaration.Offset)))
			}
		}
	}
	return places
}
