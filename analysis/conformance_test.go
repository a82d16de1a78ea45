package analysis_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func readConformance(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "testdata", "conformance", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestConformance(t *testing.T) {
	for cases, answers := range map[string]string{"cases.widl": "expected.jsonl", "large.widl": "large-expected.jsonl"} {
		file := check(t, readConformance(t, cases))
		lines := strings.Split(strings.TrimSpace(readConformance(t, answers)), "\n")
		if len(lines) != len(file.Definitions) {
			t.Fatalf("%s: %d answers for %d cases", cases, len(lines), len(file.Definitions))
		}
		for _, line := range lines {
			var want struct {
				Name  string
				Stats map[string]any
			}
			if err := json.Unmarshal([]byte(line), &want); err != nil {
				t.Fatal(err)
			}
			m := file.Lookup(want.Name).Expr.Metrics()
			got := map[string]any{"size": m.Size, "width": m.Width, "shortest": m.Shortest, "longest": m.Longest, "nop": m.Nop, "vertices": m.Vertices}
			for metric, value := range want.Stats {
				if mass, ok := value.(float64); ok && metric == "mass" {
					if math.Abs(m.Mass-mass) > 1e-6 {
						t.Errorf("%s: mass is %v, want %v", want.Name, m.Mass, mass)
					}
				} else if fmt.Sprint(got[metric]) != fmt.Sprint(value) {
					t.Errorf("%s: %s is %v, want %v", want.Name, metric, got[metric], value)
				}
			}
		}
	}
}
