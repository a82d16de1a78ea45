package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/cli"
	"github.com/widl-lang/widl/internal/workspace"
)

// An example that is added, or whose sentence changes, must have its sentence read and listed.
func TestEveryExampleShowsAGoodSentenceAsItStands(t *testing.T) {
	var got strings.Builder
	for _, folder := range []string{"examples", "vscode-extension/media"} {
		for path, err := range workspace.New(workspace.Host, nil).Discover(filepath.Join(root, folder), func(string) bool { return false }) {
			var stdout, stderr strings.Builder
			if status := cli.Run(t.Context(), []string{"realize", path, "-k", "1", "--timeout", "0", "--format", "json"}, nil, &stdout, &stderr); err != nil || status != 0 {
				t.Fatalf("%s: %v, status %d: %s", path, err, status, &stderr)
			}
			for line := range strings.Lines(stdout.String()) {
				var result struct {
					Name         string
					Realizations []struct{ Text string }
				}
				if err := json.Unmarshal([]byte(line), &result); err != nil {
					t.Fatal(err)
				}
				fmt.Fprintf(&got, "%s %s: %s\n", filepath.Base(path), result.Name, result.Realizations[0].Text)
			}
		}
	}
	const golden = "testdata/examples.golden"
	if *update {
		if err := os.WriteFile(golden, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(golden); err != nil || got.String() != string(want) {
		t.Errorf("the examples say what follows, and not what %s lists (%v):\n%s", golden, err, &got)
	}
}
