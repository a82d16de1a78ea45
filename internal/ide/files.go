package ide

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// ChangeFolders adds and removes the folders whose files make up the workspace.
func (s *Session) ChangeFolders(added, removed []string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	kept := slices.DeleteFunc(slices.Clone(s.folders), func(folder string) bool { return slices.Contains(removed, folder) })
	s.folders = slices.Compact(slices.Sorted(slices.Values(append(kept, added...))))
}

// distinct lists the open documents and then some other files, each file under one name only.
func (s *Snapshot) distinct(others []string) (paths []string) {
	seen := map[string]bool{}
	for _, path := range append(slices.Sorted(maps.Keys(s.documents)), others...) {
		if file := s.Real(path); !seen[file] {
			paths, seen[file] = append(paths, s.Buffer(path)), true
		}
	}
	return paths
}

// EditorName gives the path under which an editor should open a file: that of its buffer, or else its own in
// a workspace folder, so that a link to it does not bring a second copy into the editor.
func (s *Snapshot) EditorName(path string) string {
	if buffer := s.Buffer(path); s.documents[buffer] != nil {
		return buffer
	}
	for _, folder := range s.folders {
		if relative, inside := workspace.Within(s.Real(folder), s.Real(path)); inside {
			return filepath.Join(folder, relative)
		}
	}
	return path
}

// discover lists what `widl lint` would find in some folders.
func (s *Snapshot) discover(ctx context.Context, folders []string) (paths []string, fault error) {
	for _, folder := range folders {
		for path, err := range s.Workspace().Discover(folder, s.Excludes(folder).Has) {
			switch {
			case ctx.Err() != nil:
				return nil, ctx.Err()
			case err == nil:
				paths = append(paths, path)
			case fault == nil && !errors.Is(err, workspace.ErrLinkLoop):
				fault = err
			}
		}
	}
	return paths, fault
}

// Files gives each file of the workspace once: the open documents, and what `widl lint` would find in the
// workspace's folders and in that of a home file's widl.toml. The error is the first that may have cost a file.
func (s *Snapshot) Files(ctx context.Context, home string) ([]string, error) {
	folders := s.folders
	if settings, err := s.Config(filepath.Join(filepath.Dir(home), config.FileName)); err == nil && settings.Path != "" && !slices.Contains(folders, filepath.Dir(settings.Path)) {
		folders = append(slices.Clone(folders), filepath.Dir(settings.Path))
	}
	discovered, fault := s.discover(ctx, folders)
	return s.distinct(discovered), fault
}
