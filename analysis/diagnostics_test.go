package analysis_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/parser"
)

var update = flag.Bool("update", false, "rewrite the reports in testdata")

// TestDiagnostics checks the first file of each archive, and compares the report with its last file.
func TestDiagnostics(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no archives", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files, want := folder{}, &archive.Files[len(archive.Files)-1]
			for _, file := range archive.Files {
				files.write(file.Name, string(file.Data))
			}
			got := report(files, files.check(t, new(analysis.Checker), archive.Files[0].Name))
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if got != string(want.Data) {
				t.Errorf("got this report; run with -update to accept it:\n%s", got)
			}
		})
	}
}

// report shows all that a user can see of each diagnostic, and then which names can be realized.
func report(files folder, file *analysis.File) string {
	var out strings.Builder
	place := func(syntax *parser.File, span parser.Span) string {
		line, column := syntax.Position(span.Start)
		return fmt.Sprintf("%d:%d «%s»", line, column, syntax.Text[span.Start:span.End])
	}
	for _, d := range file.Diagnostics {
		fmt.Fprintf(&out, "%s %s %s: %s\n", place(file.Syntax, d.Span), d.Severity, d.Rule, d.Message)
		for _, related := range d.Related {
			path := filepath.ToSlash(related.Path)
			fmt.Fprintf(&out, "  see %s:%s: %s\n", path, place(files[path], related.Span), related.Message)
		}
		if d.Fix != nil {
			fixed := parser.Parse(applyFix(file.Syntax.Text, d.Fix))
			line := fixed.Line(file.Syntax.LineAt(d.Span.Start))
			kind := map[bool]string{true: "safe fix", false: "fix"}[d.Fix.Safe]
			fmt.Fprintf(&out, "  %s (%s): %s\n", kind, d.Fix.Title, fixed.Text[line.Start:line.End])
		}
	}
	return out.String() + strings.TrimSpace("sound: "+soundNames(file)) + "\n"
}

func applyFix(text string, fix *parser.Fix) string {
	for _, edit := range slices.SortedFunc(slices.Values(fix.Edits), func(a, b parser.Edit) int { return b.Span.Start - a.Span.Start }) {
		text = text[:edit.Span.Start] + edit.Text + text[edit.Span.End:]
	}
	return text
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "import \"café.widl\"\nété = or(\n  $café.thé -> 0.5,\n  \"é é\" -> 0.9,\n)\nx = $été $étés\n"
	summary := func(save func(string) string) string {
		files := newFolder("main.widl", save(clean), "café.widl", save("thé = a b\n"))
		// Some systems find a file under either form of its accents.
		files["cafe\u0301.widl"] = files["café.widl"]
		file := files.check(t, new(analysis.Checker), "main.widl")
		parts := []any{soundNames(file), file.Lookup("été").Expr.Metrics()}
		for _, d := range file.Diagnostics {
			parts = append(parts, file.Syntax.LineAt(d.Span.Start), d.Message)
		}
		return fmt.Sprint(parts...)
	}
	want := summary(strings.Clone)
	for name, save := range map[string]func(string) string{
		"byte-order mark": func(text string) string { return "\uFEFF" + text },
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"no last newline": strings.TrimSpace,
		"no-break spaces": strings.NewReplacer(" ", "\u00a0").Replace,
		"decomposed":      strings.NewReplacer("é", "e\u0301").Replace,
	} {
		if got := summary(save); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestOtherEncodingsGetOneMessage(t *testing.T) {
	for name, text := range map[string]string{
		"Latin-1":               "a = caf\xe9\nb = or(\xe9",
		"UTF-16":                "\xff\xfea\x00=\x00b\x00",
		"UTF-16 without a mark": "\x00a\x00=\x00b",
	} {
		files := newFolder("main.widl", "import \"lib.widl\"\nx = $lib.a", "lib.widl", text)
		for _, path := range []string{"main.widl", "lib.widl"} {
			if found := files.check(t, new(analysis.Checker), path).Diagnostics; len(found) != 1 || !strings.Contains(found[0].Message, "is not UTF-8") {
				t.Errorf("%s, %s: got %v", name, path, found)
			}
		}
	}
}

func TestCompile(t *testing.T) {
	for source, want := range map[string]string{
		"or(a -> 2, b -> 3)":   "<nil>",
		"a\nb = $c":            "2:5: `c` is not declared",
		"d = {1 -> 1}":         "the text holds no expression",
		"import \"a.widl\"\nb": "1:8: cannot import `a.widl`: this text is not a file",
	} {
		if _, err := analysis.Compile(source); fmt.Sprint(err) != want {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}
