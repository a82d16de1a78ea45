// Command widl realizes, measures and lints WIDL-expressions, and serves them to editors.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/widl-lang/widl/internal/cli"
	"github.com/widl-lang/widl/internal/system/rewrite"
)

func main() {
	signals := make(chan os.Signal, 1)
	for _, cause := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(cause) {
			signal.Notify(signals, cause)
		}
	}
	go func() { endBy(<-signals) }()
	status := cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	// The server may be writing to the cache of models.
	rewrite.Abandon()
	os.Exit(status)
}

// endBy removes half-written files, and then lets a signal take its default action. That ends the process at
// once and in silence, even in a blocked read, and lets the calling shell see why.
func endBy(cause os.Signal) {
	rewrite.Abandon()
	signal.Reset(cause)
	self, err := os.FindProcess(os.Getpid())
	if err != nil || self.Signal(cause) != nil {
		// Windows cannot send a signal, so the status is the one that a Unix shell would show.
		os.Exit(128 + int(cause.(syscall.Signal)))
	}
}
