package command

import (
	"github.com/widl-lang/widl/internal/workspace/config"
)

// LimitFlags limit time and memory.
type LimitFlags struct {
	Timeout *config.Timeout `group:"Search:" placeholder:"TIME" help:"Time for each expression, such as 150ms, or 0 for no limit (2s)."`
	Memory  *config.Memory  `group:"Search:" placeholder:"SIZE" help:"Memory for all searches together (512MB)."`
}

func (f LimitFlags) override(settings *config.Config) {
	replace((*config.Timeout)(&settings.Options.Timeout), f.Timeout)
	replace((*config.Memory)(&settings.Options.Memory), f.Memory)
}

// WordLimitFlag is --max-words.
type WordLimitFlag struct {
	MaxWords *config.WordLimit `group:"Search:" placeholder:"N" help:"The most words in a realization, or 0 for no limit."`
}

func (f WordLimitFlag) override(settings *config.Config) {
	replace((*config.WordLimit)(&settings.Options.MaxWords), f.MaxWords)
}

// BeamFlags hold the limits of any search, and the settings of the thesis's inexact ones.
type BeamFlags struct {
	LimitFlags
	Confidence *config.Ratio `group:"Search:" placeholder:"P" help:"With a syntax model: stop at a bound that holds with this probability, or with 1 only at a proof (0.99)."`
	Steps      *config.Count `group:"Search:" placeholder:"N" help:"For ksteps: how far a state may lag behind the furthest (2)."`
	BeamSize   *config.Count `group:"Search:" placeholder:"N" help:"For beam: the states kept at each step (100)."`
	BeamRatio  *config.Ratio `group:"Search:" placeholder:"R" help:"For beam: keep states at least R times as likely as the best."`
}

func (f BeamFlags) override(settings *config.Config) {
	f.LimitFlags.override(settings)
	replace((*config.Ratio)(&settings.Options.Confidence), f.Confidence)
	replace((*config.Count)(&settings.Options.Steps), f.Steps)
	replace((*config.Count)(&settings.Options.BeamSize), f.BeamSize)
	replace((*config.Ratio)(&settings.Options.BeamRatio), f.BeamRatio)
}

// AlgorithmFlags choose a search.
type AlgorithmFlags struct {
	Search *config.Algorithm `group:"Search:" placeholder:"NAME" help:"auto (the default), or one of the thesis's: astar, ksteps, beam, bfs."`
	BeamFlags
}

func (f AlgorithmFlags) override(settings *config.Config) {
	f.BeamFlags.override(settings)
	replace((*config.Algorithm)(&settings.Options.Algorithm), f.Search)
}

// SearchFlags hold every setting of a search.
type SearchFlags struct {
	K *config.ListLength `name:"k" short:"k" group:"Search:" placeholder:"N" help:"How many realizations to find (5)."`
	WordLimitFlag
	AlgorithmFlags
}

func (f SearchFlags) override(settings *config.Config) {
	f.WordLimitFlag.override(settings)
	f.AlgorithmFlags.override(settings)
	replace((*config.ListLength)(&settings.Options.K), f.K)
}
