package command

import (
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/text/terminal"
)

// A Progress is a bar on standard error, which shows only on a terminal. Close it before printing anything.
type Progress struct{ bar *progressbar.ProgressBar }

// StartProgress shows a bar for a number of steps, which must be above 0.
func (s *Session) StartProgress(label string, steps int) Progress {
	return s.startBar(label, int64(steps), progressbar.OptionShowCount())
}

// StartByteProgress shows a bar for the bytes that are written to it. An unknown size is -1.
func (s *Session) StartByteProgress(label string, size int64) Progress {
	return s.startBar(label, size, progressbar.OptionShowCount(), progressbar.OptionShowBytes(true))
}

// StartSpinner shows that work goes on, where it has no steps to count.
func (s *Session) StartSpinner(label string) Progress { return s.startBar(label, -1) }

func (s *Session) startBar(label string, steps int64, options ...progressbar.Option) Progress {
	return Progress{progressbar.NewOptions64(steps, append(options,
		progressbar.OptionSetWriter(s.Stderr),
		progressbar.OptionSetVisibility(terminal.IsTerminal(s.Stderr)),
		progressbar.OptionSetDescription(display.Printable(label)),
		progressbar.OptionSetWidth(24),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)...)}
}

// Step records one step. A bar that cannot be drawn is no reason to stop the work.
func (p Progress) Step() { _ = p.bar.Add(1) }

// Write records a step for each byte.
func (p Progress) Write(data []byte) (int, error) {
	_ = p.bar.Add(len(data))
	return len(data), nil
}

// Close erases the bar, however far it got.
func (p Progress) Close() { _ = p.bar.Finish() }
