package cli

import (
	"context"
	"fmt"
	"runtime"

	"github.com/widl-lang/widl/internal/scoring/coherence"
	"github.com/widl-lang/widl/internal/text/prose"
	"github.com/widl-lang/widl/internal/workspace"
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

// AfterApply is called by kong.
func (f configFlag) AfterApply(s *session) error {
	if f.Config == "" {
		return nil
	}
	path, err := s.absolute(f.Config)
	s.workspace.UseConfig(path)
	return err
}

// An overrider is a group of flags that replace settings.
type overrider interface{ override(*config.Config) }

// settings gives a copy of the settings for a source or an input, with flags applied. The path may be "-".
// Defaults other than nil are an application's own, which widl.toml overrides key by key.
func (s *session) settings(path string, defaults *config.Config, flags ...overrider) (*config.Config, error) {
	path, err := s.absolute(path)
	if err != nil {
		return nil, err
	}
	shared, err := s.workspace.Snapshot().Config(path)
	if err != nil {
		return nil, err
	}
	if defaults != nil {
		shared = shared.Over(defaults)
	}
	return overridden(shared, flags...), nil
}

// options gives the search options for a source or an input, with their models loaded.
func (s *session) options(ctx context.Context, path string, flags ...overrider) (realize.Options, error) {
	settings, err := s.settings(path, nil, flags...)
	if err != nil {
		return realize.Options{}, err
	}
	return s.load(ctx, settings)
}

// overridden gives a copy of some settings, with flags applied.
func overridden(shared *config.Config, flags ...overrider) *config.Config {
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
		if model.Path != config.Builtin && coherence.IsModel(workspace.Host, model.Path) {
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
