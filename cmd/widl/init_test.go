package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/cli"
	"github.com/widl-lang/widl/internal/workspace/config"
)

func TestTheStarterSettingsWorkWhenUncommented(t *testing.T) {
	folder := t.TempDir()
	run := func(args ...string) {
		var output strings.Builder
		if status := cli.Run(t.Context(), append(args, folder), nil, &output, &output); status != 0 {
			t.Fatalf("widl %s gives status %d:\n%s", args[0], status, &output)
		}
	}
	run("init")
	path := filepath.Join(folder, config.FileName)
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, regexp.MustCompile(`(?m)^#(\S)`).ReplaceAll(text, []byte("$1")), 0o644); err != nil {
		t.Fatal(err)
	}
	run("lint", "--strict")
	run("test")
}
