package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/widl-lang/widl/internal/scoring"
	"github.com/widl-lang/widl/internal/system/hub"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

// A ModelSource is where a model lies now: in a file, or in a folder if it is a neural one.
type ModelSource struct {
	disk     fs.FS
	Path     string
	IsNeural bool
	// files are those whose change makes it another model.
	files []fs.FileInfo
}

// FindModel takes any path but that of an embedded model.
func FindModel(disk fs.FS, path string) (ModelSource, error) {
	if config.IsOnHub(path) {
		folder, err := hub.Find(path)
		if err != nil {
			return ModelSource{}, fmt.Errorf("%s: %w", path, err)
		}
		disk, path = Host, folder
	}
	info, err := fs.Stat(disk, path)
	if err != nil {
		return ModelSource{}, err
	} else if !info.IsDir() {
		return ModelSource{disk, path, false, []fs.FileInfo{info}}, nil
	}
	source := ModelSource{disk: disk, Path: path, IsNeural: true}
	entries, err := fs.ReadDir(disk, path)
	for _, entry := range entries {
		if kind := filepath.Ext(entry.Name()); kind != ".json" && kind != ".safetensors" {
			continue
		}
		if info, err := fs.Stat(disk, filepath.Join(path, entry.Name())); err == nil {
			source.files = append(source.files, info)
		}
	}
	return source, err
}

// Version differs for a model that has changed.
func (s ModelSource) Version() string {
	var version strings.Builder
	version.WriteString(s.Path)
	for _, info := range s.files {
		fmt.Fprintf(&version, " %q %d %d %d", info.Name(), info.Size(), info.ModTime().UnixNano(), info.Mode())
	}
	return version.String()
}

// IsNeuralModel does not open the model, nor ask whether one on the hub has been fetched.
func (w *Workspace) IsNeuralModel(path string) bool {
	if config.IsNamed(path) {
		return config.IsOnHub(path)
	}
	info, err := fs.Stat(w.disk, path)
	return err == nil && info.IsDir()
}

var errNeuralNotLinked = errors.New(`a neural model needs the program to import _ "github.com/widl-lang/widl/realize/neural"`)

// openNeural takes the model's path as the settings spell it.
func openNeural(source ModelSource, path string) (model realize.Model, err error) {
	if err = errNeuralNotLinked; scoring.OpenNeural != nil {
		model, err = scoring.OpenNeural(source.disk, source.Path)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

// isWeightsFile tells a file of a neural model, which a user may well name in place of its folder.
func isWeightsFile(path string) bool {
	kind := filepath.Ext(path)
	return kind == ".safetensors" || kind == ".gguf" || filepath.Base(path) == "config.json"
}
