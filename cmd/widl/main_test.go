package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected outputs in the scripts")

const root = "../.."

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"widl": main}) }

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

// runScripts gives each script a copy of the examples, and the command `status N PROGRAM ARGS...`, which is
// exec with an exact exit status. `gzip FILE` adds FILE.gz, and `binary FILE` writes one that is not text.
func runScripts(t *testing.T, folder string, setups ...func(*testscript.Env) error) {
	testscript.Run(t, testscript.Params{
		Dir: folder, UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			for _, setup := range setups {
				if err := setup(env); err != nil {
					return err
				}
			}
			return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS(filepath.Join(root, "examples")))
		},
		// Windows makes links only with a privilege, and Wine reports success for one that it has not made.
		Condition: func(condition string) (bool, error) {
			link := filepath.Join(t.TempDir(), "link")
			_ = os.Symlink(".", link)
			_, err := os.Lstat(link)
			if condition != "makes-links" {
				return false, errors.New("unknown condition " + condition)
			}
			return err == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"gzip": func(ts *testscript.TestScript, _ bool, args []string) {
				var zipped bytes.Buffer
				writer := gzip.NewWriter(&zipped)
				fmt.Fprint(writer, ts.ReadFile(args[0]))
				ts.Check(writer.Close())
				ts.Check(os.WriteFile(ts.MkAbs(args[0]+".gz"), zipped.Bytes(), 0o644))
			},
			"binary": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte("\x89PNG\x00"), 0o644))
			},
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				err, status := ts.Exec(args[1], args[2:]...), 0
				if exit, ok := errors.AsType[*exec.ExitError](err); ok {
					status = exit.ExitCode()
				} else {
					ts.Check(err)
				}
				if strconv.Itoa(status) != args[0] {
					ts.Fatalf("exit status %d, want %s", status, args[0])
				}
			},
		},
	})
}

func TestTheManualShowsRealOutput(t *testing.T) {
	var manual []byte
	for _, page := range []string{
		"tutorial.md", "reference/commands.md", "guides/importing.md", "guides/variety.md",
		"applications/headlines.md", "applications/amr.md", "applications/trees.md", "applications/learning.md",
	} {
		text, err := os.ReadFile(filepath.Join(root, "docs", page))
		if err != nil {
			t.Fatal(err)
		}
		manual = append(manual, text...)
	}
	folder := t.TempDir()
	for i, example := range regexp.MustCompile("(?s)```console\n\\$ (.*?)\n(.*?)```").FindAllStringSubmatch(string(manual), -1) {
		command, output := "exec "+example[1], example[2]
		if strings.HasPrefix(output, "rejected") || strings.Contains(output, "error:") {
			command = "! " + command
		}
		script := fmt.Sprintf("%s\nstdout '\\A\\Q%s\\E\\n*\\z'\n", command, strings.ReplaceAll(strings.TrimRight(output, "\n"), "\n", `\E\n\Q`))
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".txtar")), []byte(script), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	runScripts(t, folder)
}

// BenchmarkColdStart times whole runs of the built program, with its pages in the system's cache.
func BenchmarkColdStart(b *testing.B) {
	program := buildProgram(b)
	for _, args := range [][]string{{"version"}, {"realize", filepath.Join(root, "examples", "prisoners.widl")}} {
		b.Run(args[0], func(b *testing.B) { timeRuns(b, program, args...) })
	}
}

func buildProgram(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "widl.exe")
	build := exec.Command("go", "build", "-o", program, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return program
}

func timeRuns(b *testing.B, program string, args ...string) {
	cpu := 0.0
	for b.Loop() {
		run := exec.Command(program, args...)
		if output, err := run.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
		cpu += (run.ProcessState.UserTime() + run.ProcessState.SystemTime()).Seconds()
	}
	b.ReportMetric(1000*cpu/float64(b.N), "cpu-ms/op")
}
