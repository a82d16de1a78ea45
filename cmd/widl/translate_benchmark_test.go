package main

import (
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkTranslateCommand times whole runs on 250 French sentences, with the reading of the table.
func BenchmarkTranslateCommand(b *testing.B) {
	data := os.Getenv("WIDL_DATA")
	if data == "" {
		b.Skip("WIDL_DATA is not set")
	}
	in := func(name string) string { return filepath.Join(data, "translation", name) }
	timeRuns(b, buildProgram(b), "translate", "--table", in("phrase-table.gz"), "--lm", in("trigram.arpa.gz"), in("dev.fr"))
}
