package config

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/widl-lang/widl/realize"
)

func TestFormattedSettingsReadBack(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "library")
	full := Default()
	full.Models = []Model{
		{Builtin, 0.25},
		{filepath.Join(folder, Builtin), 1},
		{filepath.Join(folder, "..", `it's "ours".arpa`), -2},
		{filepath.Join(filepath.VolumeName(folder)+string(filepath.Separator), "elsewhere", "a.wlm"), 1e-7},
	}
	full.Options = realize.Options{
		Scoring: realize.Scoring{Columns: []float64{1, 1.0 / 3}, Words: -0.5, Phrases: 3},
		K:       2, Algorithm: realize.Beam, Timeout: 90 * time.Second, Memory: 3 << 19, Steps: 4, BeamSize: 7, BeamRatio: 0.1,
	}
	bare := Default()
	bare.Models = []Model{}
	for _, want := range []*Config{Default(), bare, full} {
		text, err := want.Format(folder)
		if err != nil {
			t.Fatal(err)
		}
		got, err := Parse(filepath.Join(folder, FileName), text)
		if err != nil || !reflect.DeepEqual(got.Models, want.Models) || !reflect.DeepEqual(got.Options, want.Options) {
			t.Errorf("%s\nreads as %+v, %v", text, got, err)
		}
		if strings.Contains(text, "../..") || strings.Contains(text, "[search]") != (want == full) {
			t.Errorf("got\n%s", text)
		}
	}
}

func TestOverKeepsWhatTheFileLeavesOut(t *testing.T) {
	base := Default()
	base.Options.Words, base.Options.Phrases = 2, 3
	stated, err := Parse(FileName, "[weights]\nwords = 0")
	if err != nil {
		t.Fatal(err)
	}
	if got := stated.Over(base).Options; got.Words != 0 || got.Phrases != 3 || base.Options.Words != 2 {
		t.Errorf("got %+v", got)
	}
	if got := Default().Over(base).Options; got.Words != 2 {
		t.Errorf("with no file, got %+v", got)
	}
}
