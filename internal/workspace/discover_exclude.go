package workspace

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/widl-lang/widl/internal/workspace/config"
)

// Excludes applies the `exclude` patterns of widl.toml. It is not safe for concurrent use.
type Excludes struct {
	start    string
	view     *Snapshot
	byFolder map[string]*config.Config
}

// Excludes takes the working folder. Settings that cannot be read exclude nothing, and it is for the caller to
// report them.
func (s *Snapshot) Excludes(start string) *Excludes {
	return &Excludes{start, s, map[string]*config.Config{}}
}

// Has reports whether the file or folder at a clean absolute path is excluded. So that naming a file gives
// the same answer as walking to it, so is all that lies in an excluded folder below the working one, even if
// that has a widl.toml of its own. The working folder itself never is.
func (e *Excludes) Has(at string) bool {
	if at == e.start {
		return false
	}
	for !matchesExclude(e.governing(at), at) {
		at = filepath.Dir(at)
		if below, _ := Within(e.start, at); below == "" {
			return false
		}
	}
	return true
}

func (e *Excludes) governing(at string) *config.Config {
	folder := filepath.Dir(at)
	settings, known := e.byFolder[folder]
	if !known {
		// A file's own settings must not stand for its folder's.
		settings, _ = e.view.Config(filepath.Join(folder, config.FileName))
		e.byFolder[folder] = settings
	}
	return settings
}

// matchesExclude tries the path, and each folder between it and the settings' own.
func matchesExclude(settings *config.Config, at string) bool {
	if settings == nil || len(settings.Exclude) == 0 {
		return false
	}
	relative, _ := Within(filepath.Dir(settings.Path), at)
	for ; relative != "" && relative != "."; relative = path.Dir(relative) {
		for _, pattern := range settings.Exclude {
			if doublestar.MatchUnvalidated(strings.TrimPrefix(path.Clean(pattern), "/"), relative) {
				return true
			}
		}
	}
	return false
}
