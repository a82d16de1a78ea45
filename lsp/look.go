package lsp

import (
	"github.com/widl-lang/widl/internal/ide"
	"github.com/widl-lang/widl/internal/text/prose"
)

// A look says how a file's realizations are shown.
type look struct {
	pretty   bool
	abridger ide.Abridger
}

func (r *request) lookOf(s *source) look {
	return look{r.preferences().pretty, r.snapshot.Abridger(s.File)}
}

// whole gives a realization's text as the user likes to read it.
func (l look) whole(text string, fragment bool) string {
	if l.pretty {
		return prose.Pretty(text, fragment)
	}
	return text
}

// brief is for where there is little room.
func (l look) brief(text string, fragment bool) string {
	return l.whole(l.abridger.Abridge(text), fragment)
}
