package config

import (
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/realize"
)

const everyKey = `# Every key.
language = "pt-BR"
[[models]]
path = "builtin"

[[models]]
path = "models/news.arpa"
weight = -0.5

[weights]
columns = [1, 0.25]
words = 2
phrases = -1e-1

[search]
k = 7
algorithm = "beam"
timeout = "150ms"
memory = "1.5 GB"
steps = 3
beam-size = 40
beam-ratio = 0.01
confidence = 0.9
`

func sameSettings(got, want *Config) bool {
	settings := *got
	settings.source = nil
	return reflect.DeepEqual(&settings, want)
}

func TestEveryKeyHoweverTheFileWasSaved(t *testing.T) {
	path := filepath.Join("library", FileName)
	want := &Config{
		Path:     path,
		Language: language.BrazilianPortuguese,
		Models:   []Model{{Builtin, 1}, {filepath.Join("library", "models", "news.arpa"), -0.5}},
		Options: realize.Options{
			Scoring: realize.Scoring{Columns: []float64{1, 0.25}, Words: 2, Phrases: -0.1},
			K:       7, Algorithm: realize.Beam, Timeout: 150 * time.Millisecond, Memory: 3 << 29,
			Steps: 3, BeamSize: 40, BeamRatio: 0.01, Confidence: 0.9,
		},
	}
	for name, text := range map[string]string{
		"clean":           everyKey,
		"byte-order mark": "\uFEFF" + everyKey,
		"CRLF":            strings.ReplaceAll(everyKey, "\n", "\r\n"),
		"no last newline": strings.TrimSpace(everyKey),
	} {
		if got, err := Parse(path, text); err != nil || !sameSettings(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestDefaultsAndTheirAbsence(t *testing.T) {
	if got, err := Parse("", ""); err != nil || !sameSettings(got, Default()) {
		t.Errorf("an empty file gives %+v, %v", got, err)
	}
	got, err := Parse("", "models = []\nsearch.timeout = 0")
	if err != nil || len(got.Models) != 0 || got.Options.Timeout != 0 {
		t.Errorf("no models and no time limit give %+v, %v", got, err)
	}
}

func TestFaultsNameTheirPlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"k = 3":                                   `1:1: unknown key "k"; the keys here are `,
		"[search]\n  beam_size = 3":               `2:3: unknown key "search.beam_size"`,
		"\n[serach]":                              `2:2: unknown key "serach"`,
		"search = {k = 1, K = 2}":                 `1:18: unknown key "search.K"`,
		"search = 3":                              "1:1: search: expected a table",
		"[search]\nk = 0":                         `2:1: search.k: "0" is not a whole number from 1 to 10000`,
		"[search]\nk = 2.5":                       `2:1: search.k: "2.5" is not a whole number`,
		"[search]\nk = [1]":                       "2:1: search.k: expected a single value",
		"[search]\ntimeout = 2":                   `2:1: search.timeout: "2" is not a time such as "2s"`,
		"[search]\ntimeout = '-1s'":               `2:1: search.timeout: "-1s" is not a time`,
		"[search]\nmemory = 512":                  `2:1: search.memory: "512" is not a size such as "512MB"`,
		"[search]\nmemory = '1KB'":                "2:1: search.memory: the size must be from 1MB",
		"[search]\nalgorithm = 'a*'":              `2:1: search.algorithm: "a*" is not one of auto`,
		"[search]\nbeam-ratio = 2":                `2:1: search.beam-ratio: "2" is not a number above 0 and at most 1`,
		"[search]\nconfidence = 99":               `2:1: search.confidence: "99" is not a number above 0 and at most 1`,
		"[weights]\nwords = nan":                  `2:1: weights.words: "NaN" is not a number`,
		"[weights]\nwords = -inf":                 `2:1: weights.words: "-Inf" is not a number`,
		"[weights]\nwords = 0,5":                  "2:10: this is not valid TOML",
		"[weights]\ncolumns = 1":                  "2:1: weights.columns: expected a list",
		"[weights]\ncolumns = [1,\n 'x']":         `3:2: weights.columns: "x" is not a number`,
		"[models]\npath = 'a'":                    "1:2: models: each model needs a [[models]] header",
		"[[models]]\npath = 'a'\n[[models]]":      "3:3: models: a model needs a path",
		"[[models]]\npath='a'\n[[models]]\npath=": "4:5: this is not valid TOML",
		"[[models]]\npath = 3":                    "2:1: models.path: expected text in quotes",
		"[search]\nk = 1\nk = 2":                  "3:1: this is not valid TOML",
		"\xff\xfek\x00":                           "1:1: this file is not UTF-8",
		"search.k =\u00a03":                       "1:11: this is not valid TOML: U+00A0 cannot stand here",
		"\nsearch.timeout = “2s”":                 "2:18: this is not valid TOML: U+201C '“' cannot stand here",
		"# caf\xe9":                               "1:1: this file is not UTF-8",
	} {
		_, err := Parse(FileName, text)
		if _, ok := errors.AsType[*Error](err); !ok || !strings.HasPrefix(err.Error(), FileName+":"+want) {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestAFileCutShortAnywhereGivesSettingsOrAFault(t *testing.T) {
	for end := range len(everyKey) {
		settings, err := Parse(FileName, everyKey[:end])
		if fault, ok := errors.AsType[*Error](err); settings == nil && (!ok || fault.Line < 1 || fault.Column < 1) {
			t.Errorf("%q gives %v", everyKey[:end], err)
		}
	}
}
