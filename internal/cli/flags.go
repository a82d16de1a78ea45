package cli

import (
	"context"
	"fmt"
	"runtime"

	"github.com/widl-lang/widl/internal/scoring/coherence"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

type formatFlag struct {
	Format string `enum:"text,json" default:"text" placeholder:"text|json" help:"Print for people, or a line of JSON for each result."`
}

func (f formatFlag) json() bool { return f.Format == "json" }

type prettyFlag struct {
	Pretty bool `help:"Print sentences as prose: with capitals, and no space before punctuation."`
}

func (f prettyFlag) shown(text string) string {
	if f.Pretty {
		return prose.Pretty(text, false)
	}
	return text
}

// prettyJSON is for a key beside "text", which stays as the expression spells it.
func (f prettyFlag) prettyJSON(text string) *string {
	if !f.Pretty {
		return nil
	}
	return new(f.shown(text))
}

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

// BeforeApply is called by kong, which fills in the flag afterwards.
func (f *configFlag) BeforeApply(s *session) error {
	s.config = f
	return nil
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
	return s.load(ctx, overridden(shared, flags))
}

func overridden(shared *config.Config, flags []overrider) *config.Config {
	settings := *shared
	for _, group := range flags {
		group.override(&settings)
	}
	return &settings
}

// load gives the search options of some settings, with their models loaded.
func (s *session) load(ctx context.Context, settings *config.Config) (realize.Options, error) {
	options, warnings, err := s.workspace.Options(ctx, settings)
	for _, warning := range warnings {
		s.warn("%s", warning)
	}
	return options, err
}

// loadForWords is load for an application that orders words, which a coherence model would take for sentences.
func (s *session) loadForWords(ctx context.Context, settings *config.Config) (realize.Options, error) {
	for _, model := range settings.Models {
		if model.Path != config.Builtin && coherence.IsModel(model.Path) {
			return realize.Options{}, fmt.Errorf("%s is a coherence model, which orders sentences and not words; name an n-gram model with --lm", s.relative(model.Path))
		}
	}
	return s.load(ctx, settings)
}

// replace applies a flag that stands for a key of widl.toml. Such a flag is nil unless it was given.
func replace[T any](setting, flag *T) {
	if flag != nil {
		*setting = *flag
	}
}
