package ide

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"sync"

	"golang.org/x/text/language"

	"github.com/widl-lang/widl/internal/ide/schedule"
	"github.com/widl-lang/widl/internal/lint/explain"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

// Settings are the search options of a file, whose models may still be loading.
type Settings struct {
	// ModelNames name the models of the options.
	ModelNames []string
	Language   language.Tag
	// key spells out all that a search's result depends on, models' versions included.
	key string
	// loaded is closed once options or err is set.
	loaded  chan struct{}
	options realize.Options
	err     error
}

// Settings never waits for a model. When one has loaded, the listener hears that everything is outdated.
func (s *Snapshot) Settings(path string) *Settings {
	wanted, err := s.Config(path)
	if err != nil {
		broken := &Settings{key: err.Error(), loaded: make(chan struct{}), err: err}
		close(broken.loaded)
		return broken
	}
	return s.session.settings.get(wanted)
}

// Loading reports whether a model is still being read.
func (s *Settings) Loading() bool {
	select {
	case <-s.loaded:
		return false
	default:
		return true
	}
}

// Wait returns when the models have loaded or failed to, or the context ends.
func (s *Settings) Wait(ctx context.Context) {
	select {
	case <-s.loaded:
	case <-ctx.Done():
	}
}

// Err says what is wrong with widl.toml or a model. It is nil while loading.
func (s *Settings) Err() error {
	if s.Loading() {
		return nil
	}
	return s.err
}

// Options is false while loading and after a failure.
func (s *Settings) Options() (options realize.Options, usable bool) {
	if s.Loading() || s.err != nil {
		return realize.Options{}, false
	}
	return s.options, true
}

// Briefly words an error with only the base name of a widl.toml. A whole path would leave no room for the cause.
func Briefly(err error) string {
	if fault, located := errors.AsType[*config.Error](err); located {
		return fmt.Sprintf("%s, line %d: %s", filepath.Base(fault.Path), fault.Line, fault.Message)
	}
	return err.Error()
}

// A settingsCache holds the latest settings of each widl.toml.
type settingsCache struct {
	ctx     context.Context
	session *Session

	mutex  sync.Mutex
	latest map[string]*Settings
	// polled holds what each of the latest came from, with its description when that was last looked at.
	polled map[string]polledSettings
}

type polledSettings struct {
	wanted *config.Config
	key    string
}

// modelsChanged reports whether a model that was in use has changed on disk since the last call.
func (c *settingsCache) modelsChanged() (changed bool) {
	c.mutex.Lock()
	polled := maps.Clone(c.polled)
	c.mutex.Unlock()
	for path, last := range polled {
		if key := describeSettings(last.wanted); key != last.key {
			c.mutex.Lock()
			c.polled[path], changed = polledSettings{c.polled[path].wanted, key}, true
			c.mutex.Unlock()
		}
	}
	return changed
}

func newSettingsCache(ctx context.Context, session *Session) *settingsCache {
	return &settingsCache{ctx: ctx, session: session, latest: map[string]*Settings{}, polled: map[string]polledSettings{}}
}

func (c *settingsCache) get(wanted *config.Config) *Settings {
	key := describeSettings(wanted)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if known := c.latest[wanted.Path]; known != nil && known.key == key {
		return known
	}
	settings := &Settings{ModelNames: explain.ModelNames(wanted.Models), Language: wanted.Language, key: key, loaded: make(chan struct{})}
	c.latest[wanted.Path], c.polled[wanted.Path] = settings, polledSettings{wanted, key}
	go c.load(settings, wanted)
	return settings
}

func (c *settingsCache) load(settings *Settings, wanted *config.Config) {
	c.session.listener.Loading(settings.loaded)
	var warnings []string
	settings.err = schedule.Guard(func() (err error) {
		settings.options, warnings, err = c.session.workspace.Options(c.ctx, wanted)
		return err
	})
	close(settings.loaded)
	if c.ctx.Err() != nil {
		return
	}
	for _, warning := range warnings {
		c.session.listener.Log(warning)
	}
	c.session.DiskChanged()
	c.session.listener.Outdated(schedule.Everything)
}

// describeSettings looks at the models' files each time, since not every editor reports changes to them.
func describeSettings(wanted *config.Config) string {
	key := fmt.Appendf(nil, "%#v %#v %v %q", wanted.Models, wanted.Options, wanted.Language, wanted.Context)
	for _, model := range wanted.Models {
		if config.IsEmbedded(model.Path) {
			continue
		}
		if source, err := workspace.FindModel(workspace.Host, model.Path); err == nil {
			key = fmt.Appendf(key, " %q", source.Version())
		}
	}
	return string(key)
}
