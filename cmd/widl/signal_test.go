//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestAClosedPipeAndAnInterruptEndQuietly(t *testing.T) {
	// A shell starts background jobs with interrupts ignored. Children inherit that, but not a handler.
	handler := make(chan os.Signal, 1)
	signal.Notify(handler, os.Interrupt)
	defer signal.Stop(handler)
	for _, cause := range []syscall.Signal{syscall.SIGPIPE, syscall.SIGINT} {
		var stderr strings.Builder
		run := exec.CommandContext(t.Context(), "widl", "realize", "-", "--no-lm")
		// The output is more than a pipe holds, so the program is still running after its first line.
		run.Stdin, run.Stderr = strings.NewReader(strings.Repeat("or(a, b) "+strings.Repeat("c", 1000)+"\n", 1000)), &stderr
		stdout, err := run.StdoutPipe()
		if err == nil {
			err = run.Start()
		}
		if err == nil {
			_, err = bufio.NewReader(stdout).ReadString('\n')
		}
		if err != nil {
			t.Fatal(err)
		}
		if cause == syscall.SIGPIPE {
			err = stdout.Close()
		} else {
			err = run.Process.Signal(os.Interrupt)
		}
		if err != nil {
			t.Fatal(err)
		}
		err = run.Wait()
		if status, _ := run.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != cause || stderr.Len() > 0 {
			t.Errorf("after %v: %v, with the message %q", cause, err, &stderr)
		}
	}
}

func TestAnInterruptedWriteLeavesNoFile(t *testing.T) {
	handler := make(chan os.Signal, 1)
	signal.Notify(handler, os.Interrupt)
	defer signal.Stop(handler)
	for _, cause := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		folder := t.TempDir()
		// Writing the embedded model as ARPA takes seconds.
		run := exec.CommandContext(t.Context(), "widl", "lm", "compile", "builtin", "-o", filepath.Join(folder, "large.arpa.gz"))
		if err := run.Start(); err != nil {
			t.Fatal(err)
		}
		isWriting := func() bool {
			entries, _ := os.ReadDir(folder)
			return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
				info, err := entry.Info()
				return err == nil && info.Size() > 0
			})
		}
		for !isWriting() {
			time.Sleep(time.Millisecond)
		}
		if err := run.Process.Signal(cause); err != nil {
			t.Fatal(err)
		}
		_ = run.Wait()
		left, _ := os.ReadDir(folder)
		if status, _ := run.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != cause || len(left) > 0 {
			t.Errorf("after %v: %v, with the files %v", cause, run.ProcessState, left)
		}
	}
}
