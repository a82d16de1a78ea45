//go:build !windows

package lsp

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"
)

func isRunning(process *os.Process) bool {
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// awaitExit reports whether a process ends before the context does.
func awaitExit(ctx context.Context, process *os.Process) bool {
	for poll := time.Tick(time.Second); isRunning(process); {
		select {
		case <-ctx.Done():
			return false
		case <-poll:
		}
	}
	return true
}
