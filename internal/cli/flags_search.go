package cli

import (
	"context"
	"runtime"
	"runtime/debug"

	"github.com/widl-lang/widl/internal/system/memshare"
	"github.com/widl-lang/widl/internal/workspace/config"
)

type limitFlags struct {
	Timeout *config.Timeout `group:"Search:" placeholder:"TIME" help:"Time for each expression, such as 150ms, or 0 for no limit (2s)."`
	Memory  *config.Memory  `group:"Search:" placeholder:"SIZE" help:"Memory for all searches together (512MB)."`
}

func (f limitFlags) override(settings *config.Config) {
	replace((*config.Timeout)(&settings.Options.Timeout), f.Timeout)
	replace((*config.Memory)(&settings.Options.Memory), f.Memory)
}

type wordLimitFlag struct {
	MaxWords *config.WordLimit `group:"Search:" placeholder:"N" help:"The most words in a realization, or 0 for no limit."`
}

func (f wordLimitFlag) override(settings *config.Config) {
	replace((*config.WordLimit)(&settings.Options.MaxWords), f.MaxWords)
}

type searchFlags struct {
	K      *config.ListLength `name:"k" short:"k" group:"Search:" placeholder:"N" help:"How many realizations to find (5)."`
	Search *config.Algorithm  `group:"Search:" placeholder:"NAME" help:"auto (the default), or one of the thesis's: astar, ksteps, beam, bfs."`
	wordLimitFlag
	limitFlags
	Steps     *config.Count `group:"Search:" placeholder:"N" help:"For ksteps: how far a state may lag behind the furthest (2)."`
	BeamSize  *config.Count `group:"Search:" placeholder:"N" help:"For beam: the states kept at each step (100)."`
	BeamRatio *config.Ratio `group:"Search:" placeholder:"R" help:"For beam: keep states at least R times as likely as the best."`
}

func (f searchFlags) override(settings *config.Config) {
	f.wordLimitFlag.override(settings)
	f.limitFlags.override(settings)
	options := &settings.Options
	replace((*config.ListLength)(&options.K), f.K)
	replace((*config.Algorithm)(&options.Algorithm), f.Search)
	replace((*config.Count)(&options.Steps), f.Steps)
	replace((*config.Count)(&options.BeamSize), f.BeamSize)
	replace((*config.Ratio)(&options.BeamRatio), f.BeamRatio)
}

// algorithmFlags are searchFlags without -k and wordLimitFlag.
type algorithmFlags struct {
	Search *config.Algorithm `group:"Search:" placeholder:"NAME" help:"auto, or one of the thesis's: astar, ksteps, beam, bfs."`
	limitFlags
	Steps     *config.Count `group:"Search:" placeholder:"N" help:"For ksteps: how far a state may lag behind the furthest."`
	BeamSize  *config.Count `group:"Search:" placeholder:"N" help:"For beam: the states kept at each step."`
	BeamRatio *config.Ratio `group:"Search:" placeholder:"R" help:"For beam: keep states at least R times as likely as the best."`
}

func (f algorithmFlags) override(settings *config.Config) { f.searchFlags().override(settings) }

func (f algorithmFlags) searchFlags() searchFlags {
	return searchFlags{Search: f.Search, limitFlags: f.limitFlags, Steps: f.Steps, BeamSize: f.BeamSize, BeamRatio: f.BeamRatio}
}

// shareMemory gives a context whose searches share a memory limit by need, and how many of them to run at
// once. More than there are cores would only use up each other's time limits.
func shareMemory(ctx context.Context, memory int64, jobs int) (context.Context, int) {
	const leastForCollector = 32 << 20
	// The collector is told the limit too, above what the models and the source already take.
	var taken runtime.MemStats
	runtime.ReadMemStats(&taken)
	debug.SetMemoryLimit(max(leastForCollector, memory) + int64(taken.HeapAlloc))
	return memshare.With(ctx, memory), min(jobs, runtime.GOMAXPROCS(0))
}
