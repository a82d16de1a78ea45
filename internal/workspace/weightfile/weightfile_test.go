package weightfile

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/workspace/config"
)

func TestUpdate(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, config.FileName)
	tuned := config.Default()
	tuned.Models = []config.Model{{Path: config.Builtin, Weight: 0.5}, {Path: filepath.Join(folder, "lm", "a.wlm"), Weight: 2}}
	tuned.Options.Columns, tuned.Options.Words = []float64{0.25, 3}, -0.75

	const (
		models  = "[[models]]\npath = 'builtin'\nweight = 0.5\n\n[[models]]\npath = 'lm/a.wlm'\nweight = 2.0\n"
		weights = "[weights]\ncolumns = [0.25, 3]\nwords = -0.75\nphrases = 0\n"
	)
	for name, c := range map[string]struct{ before, after string }{
		"empty":           {"", models + "\n" + weights},
		"no last newline": {"[search]\nk = 2 # two", "[search]\nk = 2 # two\n\n" + models + "\n" + weights},
		"nothing to do":   {weights + models, weights + models},
		"comments": {
			"# é\n[[models]]\nweight = 1 # w\npath = 'builtin'\n[[models]] # own\n  path = \"./lm/a.wlm\" # p\n# c\n" +
				"[weights] # h\n'words'=1_0\ncolumns = [ # [\n  1, # first\n]\n\n[rules]\n",
			"# é\n[[models]]\nweight = 0.5 # w\npath = 'builtin'\n[[models]] # own\n  path = \"./lm/a.wlm\" # p\nweight = 2\n# c\n" +
				"[weights] # h\n'words'=-0.75\ncolumns = [ # [\n  0.25, 3, # first\n]\nphrases = 0\n\n[rules]\n",
		},
		"inline": {
			"models = [{path = 'builtin'}, {weight = 1, path = 'lm/a.wlm'}]\nweights = { columns = [] }\n",
			"models = [{path = 'builtin', weight = 0.5}, {weight = 2, path = 'lm/a.wlm'}]\nweights = { columns = [0.25, 3], words = -0.75, phrases = 0 }\n",
		},
		"empty inline":  {"weights = {}\n" + models, "weights = {columns = [0.25, 3], words = -0.75, phrases = 0}\n" + models},
		"empty table":   {models + "[weights]", models + strings.TrimSpace(weights)},
		"dotted":        {"weights.columns = [1, 1] # c\n" + models, "weights.columns = [0.25, 3] # c\nweights.words = -0.75\nweights.phrases = 0\n" + models},
		"other dotted":  {"search.k = 3\n" + models, "search.k = 3\n" + models + "\n" + weights},
		"list at close": {models + "[weights]\ncolumns = [1]", models + strings.TrimSpace(weights)},
	} {
		windows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
		versions := map[string]string{c.before: c.after}
		if c.before != "" {
			versions[windows(c.before)] = windows(c.after)
		}
		for before, want := range versions {
			got, err := Update(path, before, tuned)
			if err != nil || got != want {
				t.Errorf("%s: got %q, %v\nwant %q", name, got, err, want)
				continue
			}
			read, err := config.Parse(path, got)
			if err != nil || !reflect.DeepEqual(read.Models, tuned.Models) || !reflect.DeepEqual(read.Options.Scoring, tuned.Options.Scoring) {
				t.Errorf("%s: read back %+v, %v", name, read, err)
			}
		}
	}
}

func TestUpdateWithNoModelsAndFewerColumns(t *testing.T) {
	got, err := Update("widl.toml", "[weights]\ncolumns = [2]\n", &config.Config{})
	if want := "models = []\n[weights]\ncolumns = [1]\nwords = 0\nphrases = 0\n"; err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestUpdateRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"models = []":                    "other models",
		"[[models]]\npath = './builtin'": "other models",
		"x = or(a, b)":                   "not valid TOML",
		"[package]":                      "unknown key",
	} {
		if _, err := Update(filepath.Join(t.TempDir(), config.FileName), text, config.Default()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
