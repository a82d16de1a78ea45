package workspace

import (
	"os"
	"path/filepath"
	"time"
)

const (
	longestUnused = 30 * 24 * time.Hour
	// A draft that has not grown for this long was left by a process that was killed.
	longestIdleDraft = time.Hour
)

// sweep removes all that is no longer of use. A process that has a model open loses nothing by it.
func (c modelCache) sweep() {
	files, _ := os.ReadDir(string(c))
	wanted := map[string]bool{}
	for _, file := range files {
		path := filepath.Join(string(c), file.Name())
		switch filepath.Ext(path) {
		case ".json":
			if record, err := readCacheRecord(path); err == nil && touchedWithin(path, longestUnused) {
				if now, _ := newCacheRecord(record.Source); now.Version == record.Version {
					wanted[path], wanted[c.modelPath(record)] = true, true
				}
			}
		case ".tmp":
			wanted[path] = touchedWithin(path, longestIdleDraft)
		}
	}
	for _, file := range files {
		if path := filepath.Join(string(c), file.Name()); !wanted[path] {
			_ = os.Remove(path)
		}
	}
}

func touchedWithin(path string, period time.Duration) bool {
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()) < period
}
