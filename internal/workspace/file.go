package workspace

import (
	"io/fs"
	"sync"
	"time"

	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/parser"
)

// A file is the latest that is known of a path. It holds one version only, so edits do not pile up.
type file struct {
	path  string
	mutex sync.Mutex

	diskText string
	// diskInfo is nil unless an equal one proves that diskText is current.
	diskInfo fs.FileInfo

	syntax *parser.File

	settingsText string
	settings     *config.Config
}

// timeGrain is the coarsest step of a file system's clock. A file younger than that can change again
// with no change to its time.
const timeGrain = 2 * time.Second

func (f *file) read(info fs.FileInfo) (string, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.diskInfo != nil && sameVersion(f.diskInfo, info) {
		return f.diskText, nil
	}
	settled := time.Since(info.ModTime()) > timeGrain
	text, err := ReadFile(f.path)
	if err != nil {
		return "", err
	}
	if text != f.diskText {
		f.diskText = text
	}
	f.diskInfo = nil
	if settled {
		f.diskInfo = info
	}
	return f.diskText, nil
}

func (f *file) parse(text string) *parser.File {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.syntax == nil || f.syntax.Text != text {
		f.syntax = parser.Reparse(f.syntax, text)
	}
	return f.syntax
}

func (f *file) configure(text string, distrusted bool) (*config.Config, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.settings == nil || f.settingsText != text {
		settings, err := config.Parse(f.path, text)
		if err != nil {
			return nil, err
		}
		if distrusted {
			settings.Models = config.Default().Models
		}
		f.settings, f.settingsText = settings, text
	}
	return f.settings, nil
}
