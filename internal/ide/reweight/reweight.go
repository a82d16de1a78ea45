// Package reweight changes the weights written in an expression, so that a given sentence becomes its best.
//
// It is a cutting-plane method. A search under the current weights gives the sentences that still win. Each
// becomes a constraint on how far the odds of the wanted sentence's choices and orders must rise (solve.go).
// The least rise that meets all constraints is written out (distribution.go), and the search runs again on
// that text. So a result is always checked on the very text that is offered.
package reweight

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/ide/locate"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/lint/expect"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
)

const (
	mostRounds = 60
	// rivalsPerRound is the length of each search's list.
	rivalsPerRound = 10
	patience       = 30 * time.Second
)

// A Request asks for a text to become the best of a sound target.
type Request struct {
	// Files is where drafts are checked. It should be a scratch view.
	Files   *workspace.Snapshot
	File    *analysis.File
	Target  locate.Target
	Text    string
	Options realize.Options
}

// A Change makes the text the best. It has no files if the text already is.
type Change struct {
	Files []EditedFile
	// Summary names each weight that rises, with its old and its new value.
	Summary string
	// Proved says that the last search was.
	Proved bool
}

// An EditedFile is a file with its new text.
type EditedFile struct {
	*analysis.File
	Text string
}

// MakeBest raises only the weights of what the text chooses, each no further than it must. The others of
// their operators fall in proportion, and none becomes 0. The error says why no weights will do.
func MakeBest(ctx context.Context, r Request) (*Change, error) {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	change, err := r.makeBest(limited)
	if limited.Err() != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("no weights were found within %v", patience)
	}
	return change, err
}

func (r Request) makeBest(ctx context.Context) (*Change, error) {
	text, err := r.spelling(ctx)
	if err != nil {
		return nil, err
	}
	p := newProblem(r)
	if p.own, err = p.trace(ctx, r.Target.Expr, text, true); err != nil {
		return nil, err
	}
	r.Options.K = rivalsPerRound
	var rises odds
	for range mostRounds {
		edits := rises.edits()
		expr, err := r.draft(edits)
		if err != nil {
			return nil, err
		}
		own, err := realize.Score(ctx, expr, text, r.Options)
		if err != nil {
			return nil, err
		}
		found, err := realize.Search(ctx, expr, r.Options)
		if err != nil {
			return nil, err
		}
		known := len(p.constraints)
		for _, rival := range found.Realizations {
			if rival.Text != text && !expect.Beats(own.Score, rival.Score) {
				uses, err := p.trace(ctx, expr, rival.Text, false)
				if err != nil {
					return nil, err
				}
				p.constrain(rival.Text, uses, own.Score-rival.Score, rises)
			}
		}
		if len(p.constraints) == known {
			return &Change{editedFiles(edits), rises.summary(), found.Settled()}, nil
		}
		if rises, err = p.solve(ctx); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("no weights were found in %d searches: each change let another sentence win", mostRounds)
}

// spelling gives the text as the expression spells it.
func (r Request) spelling(ctx context.Context) (string, error) {
	verdict, err := realize.Score(ctx, r.Target.Expr, r.Text, r.Options)
	if err != nil || verdict.Accepted {
		return verdict.Text, err
	}
	rejection := expect.Diagnose(ctx, r.Target.Expr, verdict, r.Options)
	if !rejection.Whole {
		return "", errors.New("no weights can, since the expression cannot produce it: " + rejection.Reason)
	}
	r.Text = rejection.Respelled
	return r.spelling(ctx)
}

// draft gives the target's expression after some edits.
func (r Request) draft(edits map[*analysis.File][]parser.Edit) (*analysis.Expr, error) {
	texts := map[string]string{}
	for file, own := range edits {
		texts[r.Files.Buffer(file.Path)] = lint.Apply(file.Syntax.Text, own)
	}
	if own := edits[r.File]; own != nil {
		texts[r.File.Path] = lint.Apply(r.File.Syntax.Text, own)
	}
	files := r.Files.With(texts)
	for before := range edits {
		after, err := files.Check(before.Path)
		if err != nil {
			return nil, err
		}
		for i, d := range after.Definitions {
			if d.Expr == nil && before.Definitions[i].Expr != nil {
				return nil, fmt.Errorf("it would change a distribution that others use too, and then %w", locate.WhyBroken(after, d))
			}
		}
	}
	file, err := files.Check(r.File.Path)
	if err != nil {
		return nil, err
	}
	span := r.Target.Span
	for _, edit := range edits[r.File] {
		growth := len(edit.Text) - (edit.Span.End - edit.Span.Start)
		if edit.Span.Start < r.Target.Span.Start {
			span.Start += growth
		}
		if edit.Span.Start < r.Target.Span.End {
			span.End += growth
		}
	}
	target, found := locate.Selected(file, span)
	if !found || target.Expr == nil {
		return nil, errors.New("the weights that it needs cannot be written")
	}
	target, err = target.With(r.Target.Values)
	return target.Expr, err
}

// editedFiles keeps a formatted file so, since longer weights can call for another layout.
func editedFiles(edits map[*analysis.File][]parser.Edit) (files []EditedFile) {
	for _, file := range slices.SortedFunc(maps.Keys(edits), func(a, b *analysis.File) int { return cmp.Compare(a.Path, b.Path) }) {
		text := lint.Apply(file.Syntax.Text, edits[file])
		if before, err := parser.Format(file.Syntax, parser.FormatOptions{}); err == nil && before == file.Syntax.Text {
			if after, err := parser.Format(parser.Parse(text), parser.FormatOptions{}); err == nil {
				text = after
			}
		}
		files = append(files, EditedFile{file, text})
	}
	return files
}
