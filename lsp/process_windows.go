package lsp

import (
	"context"
	"os"
)

// isRunning has nothing to check, since Windows finds only processes that exist.
func isRunning(*os.Process) bool { return true }

// awaitExit reports whether a process ends before the context does. Windows lets any process be waited for.
func awaitExit(ctx context.Context, process *os.Process) bool {
	_, err := process.Wait()
	return err == nil && ctx.Err() == nil
}
