package command

import (
	"context"
	"fmt"
	"runtime"

	"github.com/widl-lang/widl/internal/scoring/coherence"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

// FormatFlag is the --format of a command that prints results.
type FormatFlag struct {
	Format string `enum:"text,json" default:"text" placeholder:"text|json" help:"Print for people, or a line of JSON for each result."`
}

// JSON reports whether that format was asked for.
func (f FormatFlag) JSON() bool { return f.Format == "json" }

// PrettyFlag is --pretty.
type PrettyFlag struct {
	Pretty bool `help:"Print sentences as prose: with capitals, and no space before punctuation."`
}

// A Prettifier writes a realization as prose. It is nil if that was not asked for.
type Prettifier func(text string) string

// Using gives a way to write prose if the flag is set.
func (f PrettyFlag) Using(write Prettifier) Prettifier {
	if !f.Pretty {
		return nil
	}
	return write
}

// Shown gives a realization as the flag asks.
func (p Prettifier) Shown(text string) string {
	if p == nil {
		return text
	}
	return p(text)
}

// JSON is for a key beside "text", which stays as the expression spells it.
func (p Prettifier) JSON(text string) *string {
	if p == nil {
		return nil
	}
	return new(p(text))
}

// JobsFlag is --jobs.
type JobsFlag struct {
	Jobs config.Count `short:"j" placeholder:"N" help:"Work on this many at once. The default is one for each core."`
}

// JobsFor gives the number of goroutines that are worth starting for so many items.
func (f JobsFlag) JobsFor(items int) int {
	jobs := int(f.Jobs)
	if jobs == 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	return max(min(jobs, items), 1)
}

// ConfigFlag is --config. Embedding it is enough for the workspace to honour it.
type ConfigFlag struct {
	Config string `placeholder:"FILE" help:"Take settings from this file, not from the nearest widl.toml."`
}

// AfterApply is called by kong.
func (f ConfigFlag) AfterApply(s *Session) error {
	if f.Config == "" {
		return nil
	}
	path, err := s.Absolute(f.Config)
	s.Workspace.UseConfig(path)
	return err
}

// An Overrider is a group of flags that replace settings.
type Overrider interface{ override(*config.Config) }

// Settings gives a copy of the settings for a source or an input, with flags applied. The path may be "-".
// Defaults other than nil are an application's own, which widl.toml overrides key by key.
func (s *Session) Settings(path string, defaults *config.Config, flags ...Overrider) (*config.Config, error) {
	path, err := s.Absolute(path)
	if err != nil {
		return nil, err
	}
	shared, err := s.Workspace.Snapshot().Config(path)
	if err != nil {
		return nil, err
	}
	if defaults != nil {
		shared = shared.Over(defaults)
	}
	return Overridden(shared, flags...), nil
}

// Options gives the search options for a source or an input, with their models loaded.
func (s *Session) Options(ctx context.Context, path string, flags ...Overrider) (realize.Options, error) {
	settings, err := s.Settings(path, nil, flags...)
	if err != nil {
		return realize.Options{}, err
	}
	return s.Load(ctx, settings)
}

// Overridden gives a copy of some settings, with flags applied.
func Overridden(shared *config.Config, flags ...Overrider) *config.Config {
	settings := *shared
	for _, group := range flags {
		group.override(&settings)
	}
	return &settings
}

// Load gives the search options of some settings, with their models loaded.
func (s *Session) Load(ctx context.Context, settings *config.Config) (realize.Options, error) {
	options, warnings, err := s.Workspace.Options(ctx, settings)
	for _, warning := range warnings {
		s.Warn("%s", warning)
	}
	return options, err
}

// LoadForWords is load for an application that orders words, which a coherence model would take for sentences.
func (s *Session) LoadForWords(ctx context.Context, settings *config.Config) (realize.Options, error) {
	for _, model := range settings.Models {
		if !config.IsNamed(model.Path) && coherence.IsModel(workspace.Host, model.Path) {
			return realize.Options{}, fmt.Errorf("%s is a coherence model, which orders sentences and not words; name an n-gram model with --lm", s.Relative(model.Path))
		}
	}
	return s.Load(ctx, settings)
}

// replace applies a flag that stands for a key of widl.toml. Such a flag is nil unless it was given.
func replace[T any](setting, flag *T) {
	if flag != nil {
		*setting = *flag
	}
}
