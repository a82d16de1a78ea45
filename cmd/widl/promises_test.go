package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/cli"
	"github.com/widl-lang/widl/internal/dev/promise"
	"github.com/widl-lang/widl/internal/lint"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// jsonRuns make each command print every key that it has.
var jsonRuns = map[string][]string{
	"realize":          {"realize rebels.widl --pretty"},
	"sample":           {"sample rebels.widl -n 1 --pretty"},
	"stats":            {"stats rebels.widl"},
	"score":            {"score rebels.widl in iraq attacked rebels turkish government", "score rebels.widl In iraq"},
	"lint":             {"lint -e or(a)"},
	"test":             {"test tuning"},
	"lm info":          {"lm info builtin"},
	"lm score":         {"lm score translation/english.txt"},
	"translate":        {"translate --table translation/table.txt translation/french.txt --pretty"},
	"headline":         {"headline headline/articles.jsonl"},
	"order":            {"order --model ordering/summary.model ordering/new-reports.jsonl"},
	"eval order":       {"eval order translation/gunman.txt"},
	"eval translation": {"eval translation --table translation/table.txt translation/french.txt translation/english.txt"},
	"eval headline":    {"eval headline headline/articles.jsonl"},
	"eval discourse":   {"eval discourse --model ordering/summary.model ordering/new-reports.jsonl"},
}

func TestNothingThatWasPromisedIsGone(t *testing.T) {
	repository, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(repository, "examples"))
	names := append(commandsUnder(t, ""), settingsUnder("")...)
	for command, runs := range jsonRuns {
		for _, run := range runs {
			output := outputOf(t, run+" --format json")
			for line := range strings.Lines(output) {
				var value any
				if err := json.Unmarshal([]byte(line), &value); err != nil {
					t.Fatalf("%s: %v", run, err)
				}
				names = append(names, keysOf("json "+command+" ", value)...)
			}
			if output == "" {
				t.Errorf("%s prints nothing", run)
			}
		}
	}
	for _, rule := range lint.Rules() {
		names = append(names, "rule "+rule.Name)
	}
	manifest, err := os.ReadFile(filepath.Join(repository, "vscode-extension", "package.json"))
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile(`"command": "(widl\.\w+)"|"(widl\.[\w.]+)": \{`).FindAllStringSubmatch(string(manifest), -1) {
		names = append(names, "vscode "+match[1]+match[2])
	}
	promise.Hold(t, filepath.Join(repository, "testdata", "released", "commands.txt"), names, *update)
}

func outputOf(t *testing.T, arguments string) string {
	var stdout, stderr strings.Builder
	cli.Run(t.Context(), strings.Fields(arguments), strings.NewReader(""), &stdout, &stderr)
	return stdout.String()
}

var (
	helpFlag    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)(?:=\S+)?(?:  |$)`)
	helpCommand = regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)  `)
)

func commandsUnder(t *testing.T, command string) (names []string) {
	help := outputOf(t, command+" --help")
	for _, flag := range helpFlag.FindAllStringSubmatch(help, -1) {
		for _, spelling := range flag[1:] {
			if spelling != "" {
				names = append(names, strings.Join(strings.Fields("flag "+command+" "+spelling), " "))
			}
		}
	}
	for _, match := range helpCommand.FindAllStringSubmatch(help, -1) {
		if inner := match[1]; strings.HasPrefix(inner, command) && inner != command {
			names = append(append(names, "command "+inner), commandsUnder(t, inner)...)
		}
	}
	return names
}

// settingsUnder reads a table's keys from the error for a key that it lacks.
func settingsUnder(table string) (names []string) {
	header := "[" + table + "]\n"
	switch table {
	case "":
		header = ""
	case "models":
		header = "[[models]]\n"
	}
	_, err := config.Parse(config.FileName, header+"absent = 1")
	if _, keys, isTable := strings.Cut(fmt.Sprint(err), "the keys here are "); isTable {
		for key := range strings.SplitSeq(keys, ", ") {
			if names = append(names, "setting "+strings.TrimPrefix(table+"."+key, ".")); table == "" {
				names = append(names, settingsUnder(key)...)
			}
		}
	}
	return names
}

func keysOf(prefix string, value any) (names []string) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			names = append(names, keysOf(prefix, element)...)
		}
	case map[string]any:
		for key, inner := range value {
			names = append(append(names, prefix+key), keysOf(prefix+key+".", inner)...)
		}
	}
	return names
}
