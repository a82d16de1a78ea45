package parser_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/widl-lang/widl/parser"
)

// addSeeds gives the paragraphs of the golden inputs, since short seeds mutate faster.
func addSeeds(f *testing.F) {
	f.Helper()
	paths, _ := filepath.Glob("testdata/format/*.widl")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for paragraph := range strings.SplitSeq(string(text), "\n\n") {
			f.Add(paragraph)
		}
	}
	f.Add("\uFEFFa = or (x | [y], 0,5 -> 0,5)\r\nd = {1 2 => .5,, \"b\\q}\r\n")
	f.Add("t[a = 'b' c: [1,, {d}]] = case[$a](x y: if[!$a](b, c, d), 1 => $u(e: f, g) [h])\nexpect $t [a:] say x\n")
}

// checkSpans checks all that holds for any parse.
func checkSpans(t *testing.T, file *parser.File) {
	t.Helper()
	text, whole := file.Text, parser.Span{End: len(file.Text)}
	within := func(outer, inner parser.Span) {
		if inner.Start > inner.End || !outer.Contains(inner) {
			t.Fatalf("%v is not within %v in %q", inner, outer, text)
		}
	}
	broken := 0
	for _, d := range file.Declarations {
		within(whole, d.Range())
		if d.Body == nil {
			broken++
		}
		parser.Walk(d.Body, func(node parser.Node) bool {
			within(d.Range(), d.Locate(node.Range()))
			return true
		})
	}
	if len(file.Declarations) > 0 && broken != len(file.Errors) {
		t.Fatalf("%d broken declarations gave the errors %v in %q", broken, file.Errors, text)
	}
	for _, err := range file.Errors {
		within(whole, err.Span)
		applyFix(text, err.Fix)
	}
}

func FuzzParse(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		file := parser.Parse(text)
		checkSpans(t, file)
		again := parser.Reparse(parser.Parse(text[:len(text)/2]), text)
		if !reflect.DeepEqual(again.Declarations, file.Declarations) || !reflect.DeepEqual(again.Errors, file.Errors) {
			t.Fatal("Reparse and Parse disagree")
		}
	})
}

func FuzzFormat(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		if file := parser.Parse(text); len(file.Errors) > 0 {
			if _, err := parser.Format(file, parser.FormatOptions{}); err == nil {
				t.Fatal("a broken file was formatted")
			}
			return
		}
		for _, notation := range notations {
			checkedFormat(t, text, notation)
		}
	})
}
