package workspace

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/widl-lang/widl/internal/system/magic"
	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/realize/ngram"
)

const (
	// leastCachedBytes is the size from which a model's file is worth compiling.
	leastCachedBytes = 4 << 20
	// compilerVersion must rise whenever the same ARPA file comes to give another model or other warnings.
	compilerVersion = 1
)

// A sourceVersion tells one version of a model's file from another, without reading all of it.
type sourceVersion struct {
	Compiler       int
	Size, Modified int64
	// Ends is a digest of the file's start and end, since some tools give every file the same time.
	Ends string
}

// A cacheRecord is stored under a digest of its source's path. Its model is stored under that and a digest
// of the record, so a record that is damaged, or that another process wrote, never leads to the wrong model.
type cacheRecord struct {
	Source   string
	Version  sourceVersion
	Warnings []string
}

// A modelCache is a folder of compiled models. Nothing that goes wrong with it costs more than time.
type modelCache string

// openNGrams takes the host's files through the user's cache. It also gives the model's warnings.
func openNGrams(disk fs.FS, path string) (*ngram.Model, []string, error) {
	folder, err := os.UserCacheDir()
	cache := modelCache(filepath.Join(folder, "widl", "models"))
	record, cacheable := newCacheRecord(path)
	if cacheable = cacheable && err == nil && disk == Host; cacheable {
		if model, warnings, found := cache.load(record); found {
			return model, warnings, nil
		}
	}
	model, err := ngram.OpenFS(disk, path)
	if err != nil {
		return nil, nil, err
	}
	warnings := model.Warnings()
	// The file may have changed while it was read.
	if after, _ := newCacheRecord(path); cacheable && after.Version == record.Version {
		record.Warnings = warnings
		cache.store(record, model)
	}
	return model, warnings, nil
}

// newCacheRecord describes a file as it is now, if it is one to compile.
func newCacheRecord(path string) (record cacheRecord, cacheable bool) {
	// Opening a pipe would take its writer.
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() < leastCachedBytes {
		return record, false
	}
	ends, err := readEnds(path, info)
	if err != nil || bytes.HasPrefix(ends, []byte(magic.NGram)) {
		return record, false
	}
	record.Version = sourceVersion{compilerVersion, info.Size(), info.ModTime().UnixNano(), digest(ends)}
	record.Source, err = filepath.Abs(path)
	return record, err == nil
}

func readEnds(path string, info fs.FileInfo) ([]byte, error) {
	const endBytes = 64 << 10
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.MultiReader(io.NewSectionReader(file, 0, endBytes), io.NewSectionReader(file, info.Size()-endBytes, endBytes)))
}

func digest(data []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(data)) }

func (c modelCache) recordPath(source string) string {
	return filepath.Join(string(c), digest([]byte(source))+".json")
}

func (c modelCache) modelPath(record cacheRecord) string {
	return filepath.Join(string(c), digest([]byte(record.Source))+"-"+digest(fmt.Appendf(nil, "%v %q", record.Version, record.Warnings))+".wlm")
}

func readCacheRecord(path string) (record cacheRecord, err error) {
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &record)
	}
	return record, err
}

func (c modelCache) load(wanted cacheRecord) (model *ngram.Model, warnings []string, found bool) {
	stored, err := readCacheRecord(c.recordPath(wanted.Source))
	if err != nil {
		return nil, nil, false
	}
	wanted.Warnings = stored.Warnings
	if model, err = ngram.Open(c.modelPath(wanted)); err != nil {
		return nil, nil, false
	}
	// The record's time is that of its last use.
	_ = os.Chtimes(c.recordPath(wanted.Source), time.Time{}, time.Now())
	return model, wanted.Warnings, true
}

func (c modelCache) store(record cacheRecord, model *ngram.Model) {
	// A model holds much of the text that it was made from, which may be private.
	if os.MkdirAll(string(c), 0o700) != nil {
		return
	}
	// The record comes first, so that no other process takes the model for a stale one.
	if rewrite.Atomically(c.recordPath(record.Source), func(w io.Writer) error { return json.NewEncoder(w).Encode(record) }) != nil {
		return
	}
	c.sweep()
	_ = rewrite.Atomically(c.modelPath(record), func(w io.Writer) error {
		_, err := model.WriteTo(w)
		return err
	})
}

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
