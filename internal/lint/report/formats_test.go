package report

import (
	"encoding/xml"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/terminal"
	"github.com/widl-lang/widl/parser"
)

const (
	awkwardName = "::error::a, b%#?.widl"
	awkwardText = "%0A::error:: ]]> <b>&\" ##[error] {0} [a](1) \x00\x1b\uFFFE\xff\n::warning::x"
)

// awkward has that text in every place that users' words can reach, once for each severity.
func awkward() []File {
	file := File{Name: awkwardName, Text: "::error::x ##[error]y", Passed: []Case{{awkwardText, 1}, {awkwardText, 2}}}
	for severity := range analysis.Hint + 1 {
		file.Findings = append(file.Findings, Finding{
			Diagnostic: analysis.Diagnostic{Severity: severity, Rule: "weight-sum", Message: awkwardText, Fix: &parser.Fix{Title: awkwardText}},
			Start:      Position{1, 1}, End: Position{1 + int(severity), 3}, Notes: []Note{{awkwardName, 1, awkwardText}},
		})
	}
	return []File{file, {Name: "clean.widl"}}
}

func reported(t *testing.T, format string, files []File) string {
	t.Helper()
	var out strings.Builder
	if err := For(format, terminal.Style{}).Report(&out, Run{Files: files}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWordsNeverBecomeWorkflowCommands(t *testing.T) {
	command := regexp.MustCompile(`(?m)^\s*::|##\[`)
	for _, format := range Formats() {
		out := reported(t, format, awkward())
		if got, want := len(command.FindAllString(out, -1)), map[string]int{"github": 3}[format]; got != want {
			t.Errorf("%s has %d commands:\n%s", format, got, out)
		}
	}
}

func TestGitHubEscapesPropertiesAndData(t *testing.T) {
	const properties = "title=widl (weight-sum),file=%3A%3Aerror%3A%3Aa%2C b%25#?.widl,line=1,"
	lines := strings.Split(reported(t, "github", awkward()), "\n")
	for i, want := range []string{
		"::error " + properties + "endLine=1,col=1,endColumn=3::::error::a, b%25#?.widl:1:1: %250A::error:: ]]>",
		"::warning " + properties + "endLine=2::",
		"::notice " + properties + "endLine=3::",
	} {
		if !strings.HasPrefix(lines[i], want) || !strings.Contains(lines[i], "%0Afix: ") {
			t.Errorf("got %s", lines[i])
		}
	}
}

func TestJUnitReadsBack(t *testing.T) {
	var got junitSuites
	if err := xml.Unmarshal([]byte(reported(t, "junit", awkward())), &got); err != nil {
		t.Fatal(err)
	}
	if got.Tests != 6 || got.Failures != 2 || len(got.Suites) != 2 {
		t.Fatalf("got %+v", got)
	}
	cases := got.Suites[0].Cases
	if !strings.HasPrefix(cases[0].Failure.Message, `%0A::error:: ]]> <b>&"`) || cases[0].File != awkwardName || cases[3].Name == cases[4].Name {
		t.Errorf("got %+v", cases)
	}
}

// validSARIF checks the bytes themselves against the schema that go-sarif carries. The library's own check
// sees only what it has decoded, with its defaults filled in.
func validSARIF(t *testing.T, files []File) *sarif.Run {
	t.Helper()
	folder, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	schema, document := strings.Split(string(source), "`")[1], reported(t, "sarif", files)
	verdict, err := gojsonschema.Validate(gojsonschema.NewStringLoader(schema), gojsonschema.NewStringLoader(document))
	if err != nil || !verdict.Valid() {
		t.Fatalf("%v, %v in\n%s", verdict, err, document)
	}
	log, err := sarif.FromString(document)
	if err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func TestSARIFIsValid(t *testing.T) {
	if validSARIF(t, nil); !strings.Contains(reported(t, "sarif", nil), `"results":[]`) {
		t.Error("a clean run lacks an empty list")
	}
	absolute := filepath.Join(t.TempDir(), "é 1.widl")
	run := validSARIF(t, append(awkward(), File{Name: absolute, Findings: awkward()[0].Findings}))
	if rules := run.Tool.Driver.Rules; len(rules) != 1 || rules[0].ShortDescription == nil || rules[0].Help == nil {
		t.Errorf("the rules are %+v", rules)
	}
	if text := *run.Results[0].Message.Text; !strings.Contains(text, `{{0}} \[a\](1)`) {
		t.Errorf("the message is %q", text)
	}
	for i, want := range map[int][2]string{0: {"", "./" + awkwardName}, 3: {"file", filepath.ToSlash(absolute)}} {
		uri, err := url.Parse(*run.Results[i].Locations[0].PhysicalLocation.ArtifactLocation.URI)
		if err != nil || uri.Scheme != want[0] || !strings.HasSuffix(uri.Path, want[1]) {
			t.Errorf("%q became %v, %v", want[1], uri, err)
		}
	}
}
