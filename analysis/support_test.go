package analysis_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

// A folder holds parsed files by their paths.
type folder map[string]*parser.File

func newFolder(pathsAndTexts ...string) folder {
	f := folder{}
	for i := 0; i < len(pathsAndTexts); i += 2 {
		f.write(pathsAndTexts[i], pathsAndTexts[i+1])
	}
	return f
}

func (f folder) write(path, text string) { f[path] = parser.Reparse(f[path], text) }

func (f folder) open(path string) (*parser.File, error) {
	if file := f[filepath.ToSlash(path)]; file != nil {
		return file, nil
	}
	return nil, fs.ErrNotExist
}

func (f folder) check(tb testing.TB, checker *analysis.Checker, path string) *analysis.File {
	tb.Helper()
	file, err := checker.Check(filepath.FromSlash(path), f.open)
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func check(tb testing.TB, text string) *analysis.File {
	tb.Helper()
	return newFolder("main.widl", text).check(tb, new(analysis.Checker), "main.widl")
}

func compile(tb testing.TB, source string) *analysis.Expr {
	tb.Helper()
	e, err := analysis.Compile(source)
	if err != nil {
		tb.Fatalf("%.200s: %v", source, err)
	}
	return e
}

// findings gives each diagnostic as its severity, its rule and the text that it marks.
func findings(file *analysis.File) string {
	var lines []string
	for _, d := range file.Diagnostics {
		lines = append(lines, fmt.Sprintf("%s %s «%s»", d.Severity, d.Rule, file.Syntax.Text[d.Span.Start:d.Span.End]))
	}
	return strings.Join(lines, "; ")
}

// soundNames lists the named declarations that have an expression.
func soundNames(file *analysis.File) string {
	var names []string
	for _, d := range file.Definitions {
		if d.Expr != nil && d.Name != nil {
			names = append(names, d.Name.Text)
		}
	}
	return strings.Join(names, " ")
}

// repeat joins count copies of a pattern, in which each # stands for the copy's number, from 1.
func repeat(pattern, separator string, count int) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = strings.ReplaceAll(pattern, "#", fmt.Sprint(i+1))
	}
	return strings.Join(parts, separator)
}
