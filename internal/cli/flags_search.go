package cli

import (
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

// beamFlags hold the limits of any search, and the settings of the thesis's inexact ones.
type beamFlags struct {
	limitFlags
	Steps     *config.Count `group:"Search:" placeholder:"N" help:"For ksteps: how far a state may lag behind the furthest (2)."`
	BeamSize  *config.Count `group:"Search:" placeholder:"N" help:"For beam: the states kept at each step (100)."`
	BeamRatio *config.Ratio `group:"Search:" placeholder:"R" help:"For beam: keep states at least R times as likely as the best."`
}

func (f beamFlags) override(settings *config.Config) {
	f.limitFlags.override(settings)
	replace((*config.Count)(&settings.Options.Steps), f.Steps)
	replace((*config.Count)(&settings.Options.BeamSize), f.BeamSize)
	replace((*config.Ratio)(&settings.Options.BeamRatio), f.BeamRatio)
}

// algorithmFlags choose a search.
type algorithmFlags struct {
	Search *config.Algorithm `group:"Search:" placeholder:"NAME" help:"auto (the default), or one of the thesis's: astar, ksteps, beam, bfs."`
	beamFlags
}

func (f algorithmFlags) override(settings *config.Config) {
	f.beamFlags.override(settings)
	replace((*config.Algorithm)(&settings.Options.Algorithm), f.Search)
}

// searchFlags hold every setting of a search.
type searchFlags struct {
	K *config.ListLength `name:"k" short:"k" group:"Search:" placeholder:"N" help:"How many realizations to find (5)."`
	wordLimitFlag
	algorithmFlags
}

func (f searchFlags) override(settings *config.Config) {
	f.wordLimitFlag.override(settings)
	f.algorithmFlags.override(settings)
	replace((*config.ListLength)(&settings.Options.K), f.K)
}
