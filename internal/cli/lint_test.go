package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/cli/command"
)

func lintText(t *testing.T, text string, flags ...string) (stdout string, status int) {
	var out, messages strings.Builder
	status = Run(t.Context(), append([]string{"lint", "-"}, flags...), strings.NewReader(text), &out, &messages)
	return out.String(), status
}

func TestSlipsAreNamedAndFixed(t *testing.T) {
	for _, c := range []struct{ text, severity, message, flag, fixed string }{
		{"or(a -> 0,65, b -> 0,35)", "error", "decimal comma", "--fix", "or(a -> 0.65, b -> 0.35)"},
		{"or (tea, coffee)\r\n", "error", "space", "--fix", "or(tea, coffee)\r\n"},
		{"(tea | coffee)", "error", "`or(a, b)`", "--fix", "or(tea, coffee)"},
		{"[very] good", "error", "`or(a, eps)`", "--unsafe-fixes", "or(very, eps) good"},
		{"hello, world", "error", "quote it", "--fix", `hello "," world`},
		{"or(“,”, and)", "warning", "typographic quotes", "--unsafe-fixes", `or(",", and)`},
		{"or(a, # why\n or(b), # why not\n)", "warning", "one argument", "--fix", "or(a, # why\n b, # why not\n)"},
		{"caf\xe9", "error", "not UTF-8", "--unsafe-fixes", "caf\xe9"},
		{"\xff\xfea\x00", "error", "not UTF-8", "--unsafe-fixes", "\xff\xfea\x00"},
	} {
		var found []struct{ Severity, Message string }
		report, status := lintText(t, c.text, "--format=json", "--strict")
		if err := json.Unmarshal([]byte(report), &found); err != nil || status != command.StatusFindings ||
			len(found) != 1 || found[0].Severity != c.severity || !strings.Contains(found[0].Message, c.message) {
			t.Errorf("%q gives status %d and %s", c.text, status, report)
		}
		if fixed, _ := lintText(t, c.text, c.flag); fixed != c.fixed {
			t.Errorf("%q becomes %q, want %q", c.text, fixed, c.fixed)
		}
	}
}

func TestFindingsAreTheSameHoweverTheFileWasSaved(t *testing.T) {
	const clean = "# widl:ignore zero-weight, rounded-sum\nx = or(tea -> 0.99, milk -> 0)\ny = or(shippd, shippd)\n_spare = $é\né = tea\n"
	want, _ := lintText(t, clean, "--format=json")
	if count := strings.Count(want, `"rule"`); count != 4 {
		t.Fatalf("got %d findings: %s", count, want)
	}
	for _, text := range []string{
		"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean),
		strings.ReplaceAll(clean, " ", "\u00a0"), strings.Replace(clean, "é", "e\u0301", 1),
	} {
		if got, _ := lintText(t, text, "--format=json"); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestWordsStayTextInReports(t *testing.T) {
	const text = `or("<b> ]]> %0A::error::", "<b> ]]> %0A::error::") $` + "absent\n" + `import "<b>]]>%0A::error::"`
	for format, escaped := range map[string]string{"json": "<b>]]>%0A", "github": "%250A::error::", "junit": "&lt;b&gt;]]&gt;"} {
		if report, _ := lintText(t, text, "--format="+format); !strings.Contains(report, escaped) {
			t.Errorf("%s gives %s", format, report)
		}
	}
}

func TestACleanFileGivesAnEmptyList(t *testing.T) {
	for format, empty := range map[string]string{"json": "[]", "sarif": `"results":[]`} {
		report, status := lintText(t, "hello", "--format="+format)
		if status != command.StatusFine || !json.Valid([]byte(report)) || !strings.Contains(strings.Join(strings.Fields(report), ""), empty) {
			t.Errorf("%s gives status %d and %s", format, status, report)
		}
	}
}
