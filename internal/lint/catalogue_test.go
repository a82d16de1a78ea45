package lint_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/workspace"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/reference/rules.md")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryExample(t *testing.T) {
	for _, rule := range lint.Rules() {
		folder := t.TempDir()
		texts := map[string]string{filepath.Join(folder, "widl.toml"): "", filepath.Join(folder, "bad.widl"): rule.Bad, filepath.Join(folder, "good.widl"): rule.Good}
		if rule.Beside.Name != "" {
			texts[filepath.Join(folder, rule.Beside.Name)] = rule.Beside.Text
		}
		snapshot := workspace.New(workspace.Host, nil).Snapshot().With(texts)
		settings := must(snapshot.Config(filepath.Join(folder, "bad.widl")))
		if good := must(new(lint.Linter).File(t.Context(), snapshot, must(snapshot.Check(filepath.Join(folder, "good.widl"))), settings)); len(good) > 0 {
			t.Errorf("%s: the good example gives %v", rule.Name, good)
		}
		shown := false
		for _, d := range must(new(lint.Linter).File(t.Context(), snapshot, must(snapshot.Check(filepath.Join(folder, "bad.widl"))), settings)) {
			shown = shown || d.Rule == rule.Name && d.Severity == rule.Level.Severity() && (d.Fix != nil) == (rule.Fix != "")
		}
		if !shown {
			t.Errorf("%s: the bad example does not give the level and the fix that are described", rule.Name)
		}
	}
}

func TestTheCatalogueHasEveryRuleOfTheLayersBelow(t *testing.T) {
	constant := regexp.MustCompile(`\b[Rr]ule[A-Z]\w* += "(.*)"`)
	var names []string
	for _, path := range slices.Concat(must(filepath.Glob("../../parser/*.go")), must(filepath.Glob("../../analysis/*.go")), must(filepath.Glob("../template/*.go"))) {
		for _, match := range constant.FindAllSubmatch(must(os.ReadFile(path)), -1) {
			if names = append(names, string(match[1])); lint.Lookup(string(match[1])) == nil {
				t.Errorf("%s reports %s, which is not in the catalogue", path, match[1])
			}
		}
	}
	for _, rule := range lint.Rules() {
		if rule.Fatal && !slices.Contains(names, rule.Name) {
			t.Errorf("nothing reports %s", rule.Name)
		}
	}
}

func TestThePageIsCurrent(t *testing.T) {
	const path, mark = "../../docs/reference/rules.md", "<!-- The rest is written by: go test ./internal/lint -update -->\n"
	page := string(must(os.ReadFile(path)))
	head, _, _ := strings.Cut(page, mark)
	var want strings.Builder
	want.WriteString(head + mark + "\n| rule | default level | what it finds |\n| --- | --- | --- |\n")
	for _, rule := range lint.Rules() {
		fmt.Fprintf(&want, "| [%s](#%[1]s) | %s | %s |\n", rule.Name, rule.Level, rule.Summary)
	}
	for _, rule := range lint.Rules() {
		want.WriteString("\n" + rule.Explain())
	}
	if *update {
		if err := os.WriteFile(path, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if page != want.String() {
		t.Error("docs/reference/rules.md is stale; run: go test ./internal/lint -update")
	}
}
