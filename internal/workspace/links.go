package workspace

import (
	"path/filepath"
)

// Real gives the name that all paths to a file share. A part that does not exist is kept as it is spelled.
// Answers are remembered until the next call of [Workspace.Invalidate].
func (s *Snapshot) Real(path string) string { return s.workspace.real(path) }

func (w *Workspace) real(path string) string {
	if known, ok := w.resolved.Load(path); ok {
		return known.(string)
	}
	if !filepath.IsAbs(path) || path == filepath.Dir(path) {
		return path
	}
	resolved, err := w.Resolve(path)
	if err != nil {
		return filepath.Join(w.real(filepath.Dir(path)), filepath.Base(path))
	}
	w.resolved.Store(path, resolved)
	return resolved
}

// Buffer gives the path of the overlay that stands for a file under any of its names, or else the path
// itself. Of several such overlays, it is the one that was edited last.
func (s *Snapshot) Buffer(path string) string {
	if len(s.buffers) == 0 {
		return path
	}
	if buffer, found := s.buffers[s.Real(path)]; found {
		return buffer
	}
	return path
}

// indexBuffers maps real paths to the overlays that stand for them. The caller holds the mutex.
func (w *Workspace) indexBuffers() {
	w.buffers = make(map[string]string, len(w.overlays))
	for path := range w.overlays {
		file := w.real(path)
		if rival, taken := w.buffers[file]; !taken || w.overlays[path].outranks(w.overlays[rival]) {
			w.buffers[file] = path
		}
	}
}

// outranks prefers the later edit and, where there has been none, the earlier opening.
func (o *overlay) outranks(other *overlay) bool {
	return o.edited > other.edited || o.edited == other.edited && o.opened < other.opened
}
