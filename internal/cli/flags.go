package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/widl-lang/widl/internal/config"
	"github.com/widl-lang/widl/realize"
)

// A flag that stands for a key of widl.toml is a pointer, which stays nil unless the flag is given.

type formatFlag struct {
	Format string `enum:"text,json" default:"text" placeholder:"text|json" help:"Print for people, or a line of JSON for each result."`
}

func (f formatFlag) json() bool { return f.Format == "json" }

type jobsFlag struct {
	Jobs config.Count `short:"j" placeholder:"N" help:"Work on this many at once. The default is one for each core."`
}

// jobsFor gives the number of goroutines that are worth starting for so many items.
func (f jobsFlag) jobsFor(items int) int {
	jobs := int(f.Jobs)
	if jobs == 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	return max(min(jobs, items), 1)
}

type configFlag struct {
	Config string `placeholder:"FILE" help:"Take settings from this file, not from the nearest widl.toml."`
}

// settings gives the settings for the source at a path. They are shared, and must not be modified.
func (f configFlag) settings(s *session, path string) (*config.Config, error) {
	if f.Config == "" {
		return s.workspace.Snapshot().Config(path)
	}
	path, err := s.absolute(f.Config)
	if err != nil {
		return nil, err
	}
	return s.workspace.Snapshot().ConfigAt(path)
}

// An overrider is a group of flags that replace settings.
type overrider interface{ override(*config.Config) }

// options gives the search options for the source at a path, with their models loaded.
func (f configFlag) options(ctx context.Context, s *session, path string, flags ...overrider) (realize.Options, error) {
	shared, err := f.settings(s, path)
	if err != nil {
		return realize.Options{}, err
	}
	settings := *shared
	for _, group := range flags {
		group.override(&settings)
	}
	options, warnings, err := s.workspace.Options(ctx, &settings)
	for _, warning := range warnings {
		s.warn("%s", warning)
	}
	return options, err
}

type modelFlags struct {
	Models []modelFlag `name:"lm" group:"Score:" xor:"lm" sep:"none" placeholder:"PATH[=WEIGHT]" help:"Score with this ARPA or binary model, in place of the configured ones. May be repeated. The embedded English model is called builtin."`
	NoLM   bool        `name:"no-lm" group:"Score:" xor:"lm" help:"Score with no language model."`
}

func (f modelFlags) override(settings *config.Config) {
	if f.NoLM || len(f.Models) > 0 {
		settings.Models = nil
	}
	for _, model := range f.Models {
		settings.Models = append(settings.Models, config.Model(model))
	}
}

type modelFlag config.Model

// UnmarshalText reads PATH or PATH=WEIGHT. A file that has "=" in its name needs no weight.
func (m *modelFlag) UnmarshalText(text []byte) error {
	*m = modelFlag{Path: string(text), Weight: 1}
	if at := strings.LastIndexByte(m.Path, '='); at >= 0 {
		if _, err := os.Stat(m.Path); err != nil {
			m.Path = m.Path[:at]
			if err := (*config.Weight)(&m.Weight).UnmarshalText(text[at+1:]); err != nil {
				return fmt.Errorf("there is no file %q, and as a weight %w", text, err)
			}
		}
	}
	if m.Path == "" {
		return errors.New("a model needs a path")
	}
	return nil
}

// scoringFlags hold every term of the score.
type scoringFlags struct {
	modelFlags
	ColumnWeights []config.Weight `group:"Score:" placeholder:"W" help:"Weights of the expression's own columns (1 each)."`
	WordWeight    *config.Weight  `group:"Score:" placeholder:"W" help:"Added for each word (0)."`
	PhraseWeight  *config.Weight  `group:"Score:" placeholder:"W" help:"Added for each phrase (0)."`
}

func (f scoringFlags) override(settings *config.Config) {
	f.modelFlags.override(settings)
	options := &settings.Options
	if f.ColumnWeights != nil {
		options.Columns = nil
	}
	for _, weight := range f.ColumnWeights {
		options.Columns = append(options.Columns, float64(weight))
	}
	replace((*config.Weight)(&options.Words), f.WordWeight)
	replace((*config.Weight)(&options.Phrases), f.PhraseWeight)
}

type limitFlags struct {
	Timeout *config.Timeout `group:"Search:" placeholder:"TIME" help:"Time for each expression, such as 150ms, or 0 for no limit (2s)."`
	Memory  *config.Memory  `group:"Search:" placeholder:"SIZE" help:"Memory for all searches together (512MB)."`
}

func (f limitFlags) override(settings *config.Config) {
	replace((*config.Timeout)(&settings.Options.Timeout), f.Timeout)
	replace((*config.Memory)(&settings.Options.Memory), f.Memory)
}

type searchFlags struct {
	K      *config.ListLength `name:"k" short:"k" group:"Search:" placeholder:"N" help:"How many realizations to find (5)."`
	Search *config.Algorithm  `group:"Search:" placeholder:"NAME" help:"auto (the default), or one of the thesis's: astar, ksteps, beam, bfs."`
	limitFlags
	Steps     *config.Count `group:"Search:" placeholder:"N" help:"For ksteps: how far a state may lag behind the furthest (2)."`
	BeamSize  *config.Count `group:"Search:" placeholder:"N" help:"For beam: the states kept at each step (100)."`
	BeamRatio *config.Ratio `group:"Search:" placeholder:"R" help:"For beam: keep states at least R times as likely as the best."`
}

func (f searchFlags) override(settings *config.Config) {
	f.limitFlags.override(settings)
	options := &settings.Options
	replace((*config.ListLength)(&options.K), f.K)
	replace((*config.Algorithm)(&options.Algorithm), f.Search)
	replace((*config.Count)(&options.Steps), f.Steps)
	replace((*config.Count)(&options.BeamSize), f.BeamSize)
	replace((*config.Ratio)(&options.BeamRatio), f.BeamRatio)
}

func replace[T any](setting, flag *T) {
	if flag != nil {
		*setting = *flag
	}
}

// shareMemory divides the memory limit among jobs, and gives how many to run. It runs fewer rather than
// leave each too little to search with.
func shareMemory(options *realize.Options, jobs int) int {
	const leastShare = 32 << 20
	jobs = int(max(min(int64(jobs), options.Memory/leastShare), 1))
	options.Memory /= int64(jobs)
	return jobs
}
