package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// BenchmarkTrainCommand times whole runs from gzipped news to a model, tokenising included, beside KenLM's
// lmplz if that is on PATH.
func BenchmarkTrainCommand(b *testing.B) {
	data := os.Getenv("WIDL_DATA")
	if data == "" {
		b.Skip("WIDL_DATA is not set")
	}
	text, folder := filepath.Join(data, "news", "train.txt.gz"), b.TempDir()
	program := buildProgram(b)
	b.Run("binary", func(b *testing.B) {
		timeRuns(b, program, "lm", "train", text, "-o", filepath.Join(folder, "news.wlm"))
	})
	b.Run("arpa", func(b *testing.B) {
		timeRuns(b, program, "lm", "train", text, "-o", filepath.Join(folder, "news.arpa"))
	})
	b.Run("lmplz", func(b *testing.B) {
		if _, err := exec.LookPath("lmplz"); err != nil {
			b.Skip(err)
		}
		timeRuns(b, "lmplz", "-o", "3", "-S", "200M", "-T", folder, "--text", text, "--arpa", filepath.Join(folder, "kenlm.arpa"))
	})
}
