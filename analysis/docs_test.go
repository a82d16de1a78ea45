package analysis_test

import (
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/widl-lang/widl/analysis"
)

// soundExamples checks the examples of a page, and gives them with the page.
func soundExamples(t *testing.T, name string) (page []byte, examples [][]string) {
	t.Helper()
	page, err := os.ReadFile("../docs/reference/" + name)
	if err != nil {
		t.Fatal(err)
	}
	// An example that starts with a file's name in a comment can be imported by later ones.
	examples = regexp.MustCompile("(?s)```widl\r?\n((?:# (\\S+\\.widl)\\s)?.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	files := folder{}
	for _, example := range examples {
		text, path := example[1], example[2]
		files.write(path, text)
		if found := findings(files.check(t, new(analysis.Checker), path)); found != "" {
			t.Errorf("%s\n%s", text, found)
		}
	}
	return page, examples
}

func TestTemplateReference(t *testing.T) { soundExamples(t, "templates.md") }

func TestLanguageReference(t *testing.T) {
	page, examples := soundExamples(t, "language.md")
	m := compile(t, examples[0][1]).Metrics()
	for metric, value := range map[string]any{
		"size": m.Size, "width": m.Width, "shortest": m.Shortest, "longest": m.Longest, "nop": m.Nop, "vertices": m.Vertices, "mass": m.Mass,
	} {
		if !regexp.MustCompile(fmt.Sprintf("\\| `%s` \\|.*\\| %v \\|", metric, value)).Match(page) {
			t.Errorf("the table of metrics does not give %s as %v", metric, value)
		}
	}
}
