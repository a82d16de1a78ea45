package lint

import (
	"io/fs"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

// A bench lints one version of main.widl after another, as an editor does.
type bench struct {
	checker  analysis.Checker
	linter   Linter
	syntax   *parser.File
	settings config.Lint
	models   []Vocabulary
	scoring  *realize.Scoring
}

var (
	english = []Vocabulary{ngram.English()}
	trigram = &realize.Scoring{Models: []realize.WeightedModel{{Model: ngram.English(), Weight: 1}}}
	library = parser.Parse("x = b\norder = {perms -> 0.5, shuffles -> 0.5}")
)

func (b *bench) lint(text string) (*analysis.File, []analysis.Diagnostic, error) {
	b.syntax = parser.Reparse(b.syntax, text)
	file, err := b.checker.Check("main.widl", func(path string) (*parser.File, error) {
		if syntax := map[string]*parser.File{"main.widl": b.syntax, "lib.widl": library}[path]; syntax != nil {
			return syntax, nil
		}
		return nil, fs.ErrNotExist
	})
	if err != nil {
		return nil, nil, err
	}
	return file, b.linter.Lint(file, &b.settings, b.models, b.scoring), nil
}

func (b *bench) mustLint(tb testing.TB, text string) (*analysis.File, []analysis.Diagnostic) {
	file, diagnostics, err := b.lint(text)
	if err != nil {
		tb.Fatal(err)
	}
	return file, diagnostics
}

func mustFix(tb testing.TB, text string, unsafe bool) string {
	fixed, _, err := Fix(text, unsafe, new(bench).lint)
	if err != nil {
		tb.Fatal(err)
	}
	return fixed
}
