package main

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"testing"

	"github.com/widl-lang/widl/internal/cli"
)

// The writer sends a record only when it has the answer to the last, so a command that read ahead would never end.
func TestSayAnswersEachLineAtOnce(t *testing.T) {
	for format, lines := range map[string][]string{
		"JSON Lines": {`{"days": 8, "left": 0}`, "broken", `{"days": 1, "left": 0}`},
		"CSV":        {"days,left\n8,0", "x,0", "1,0"},
	} {
		stdin, toStdin := io.Pipe()
		fromStdout, stdout := io.Pipe()
		go func() {
			cli.Run(t.Context(), []string{"say", filepath.Join(root, "examples", "billing", "notices.widl"), "--name", "trial", "--data", "-"}, stdin, stdout, io.Discard)
			_ = stdout.Close()
		}()
		answers := bufio.NewScanner(fromStdout)
		for i, want := range []string{"You have an 8-day trial, which ends today.", "", "You have a 1-day trial, which ends today."} {
			if fmt.Fprintln(toStdin, lines[i]); !answers.Scan() || answers.Text() != want {
				t.Errorf("%s: got %q, want %q", format, answers.Text(), want)
			}
		}
		if _ = toStdin.Close(); answers.Scan() {
			t.Errorf("%s: %q follows the last answer", format, answers.Text())
		}
	}
}
