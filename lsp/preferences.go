package lsp

import (
	"encoding/json"
	"sync"

	"go.lsp.dev/protocol"

	"github.com/widl-lang/widl/internal/ide"
)

const settingsSection = "widl"

// preferences are the editor's settings. What a project decides for all its editors is in widl.toml.
type preferences struct {
	previews, lenses bool
	// topHints is false when the client draws the list of top realizations itself.
	topHints bool
	// pretty shows realizations as prose. It never changes what is written to a file.
	pretty bool
	// trusted is false when the models that widl.toml names must not be read.
	trusted bool
}

type preferenceStore struct {
	mutex sync.Mutex
	// initial comes from initializationOptions, and holds wherever later settings are silent.
	initial, current preferences
	// changes counts the editor's reports, so that a late answer cannot undo a newer one.
	changes int
}

func (s *server) preferences() preferences {
	s.settings.mutex.Lock()
	defer s.settings.mutex.Unlock()
	return s.settings.current
}

// fieldsOf is empty for anything but an object: editors send null or [] for settings that have no keys.
func fieldsOf(object []byte) (fields map[string]json.RawMessage) {
	_ = json.Unmarshal(object, &fields)
	return fields
}

// setInitialPreferences takes the keys with or without their section, since editors differ.
func (s *server) setInitialPreferences(options []byte) {
	initial := preferences{previews: true, lenses: true, topHints: true, trusted: true}
	for _, section := range [][]byte{options, fieldsOf(options)[settingsSection]} {
		initial = s.overridden(initial, section)
		if trusted, given := fieldsOf(section)["trusted"]; given && string(trusted) != "true" {
			initial.trusted = false
		}
	}
	s.settings.initial, s.settings.current = initial, initial
}

func (s *server) overridden(p preferences, section []byte) preferences {
	fields := fieldsOf(section)
	for key, value := range map[string]*bool{"previews": &p.previews, "lenses": &p.lenses, "topHints": &p.topHints, "pretty": &p.pretty} {
		if raw, given := fields[key]; given && json.Unmarshal(raw, value) != nil {
			s.log.Printf("ignored the setting %s.%s: it must be true or false, not %s", settingsSection, key, raw)
		}
	}
	return p
}

func (s *server) didChangeConfiguration(params *protocol.DidChangeConfigurationParams) error {
	if section := fieldsOf(params.Settings)[settingsSection]; section != nil {
		s.adoptPreferences(s.countSettingsChange(), section)
	} else {
		s.pullPreferences()
	}
	return nil
}

func (s *server) pullPreferences() {
	if !orZero(s.client.workspace.Configuration) {
		return
	}
	change := s.countSettingsChange()
	go func() {
		var sections []protocol.LSPAny
		params := &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new(settingsSection)}}}
		if _, err := s.conn.Call(s.background, protocol.MethodWorkspaceConfiguration, params, &sections); err != nil && s.background.Err() == nil {
			s.log.Printf("cannot read the editor's settings: %v", err)
		} else if len(sections) == 1 {
			s.adoptPreferences(change, sections[0])
		}
	}()
}

func (s *server) countSettingsChange() int {
	s.settings.mutex.Lock()
	defer s.settings.mutex.Unlock()
	s.settings.changes++
	return s.settings.changes
}

func (s *server) adoptPreferences(change int, section []byte) {
	next := s.overridden(s.settings.initial, section)
	s.settings.mutex.Lock()
	defer s.settings.mutex.Unlock()
	if change == s.settings.changes && next != s.settings.current {
		s.settings.current = next
		s.hints.request()
		s.lenses.request()
		s.results.request()
	}
}

func (r *request) lookOf(s *source) ide.Look {
	return ide.Look{Pretty: r.preferences().pretty, Abridger: r.snapshot.Abridger(s.File)}
}
