// Command widl realizes, measures and lints WIDL-expressions, and serves them to editors.
package main

import (
	"context"
	"os"

	"github.com/widl-lang/widl/internal/cli"
)

// Interrupts and closed pipes keep their default action, which ends the process at once and in silence,
// even in a blocked read, and lets the calling shell see why.
func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
