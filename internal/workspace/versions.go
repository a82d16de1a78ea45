package workspace

import (
	"io/fs"
	"os"
	"slices"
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

func (f *file) read(disk fs.FS, info fs.FileInfo) (string, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.diskInfo != nil && sameVersion(f.diskInfo, info) {
		return f.diskText, nil
	}
	settled := time.Since(info.ModTime()) > timeGrain
	text, err := ReadFile(disk, f.path)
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

func (f *file) configure(text string, w *Workspace) (*config.Config, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.settings == nil || f.settingsText != text {
		settings, err := config.Parse(f.path, text)
		if err == nil && w.checkRule != nil {
			err = settings.CheckRules(w.checkRule)
		}
		if err != nil {
			return nil, err
		}
		if w.distrusted && slices.ContainsFunc(settings.Models, func(model config.Model) bool { return !config.IsEmbedded(model.Path) }) {
			settings.Models = config.Default().Models
		}
		f.settings, f.settingsText = settings, text
	}
	return f.settings, nil
}

func sameVersion(a, b fs.FileInfo) bool {
	// Only the host's files have an identity, and so are the same as themselves.
	replaced := os.SameFile(a, a) && !os.SameFile(a, b)
	return !replaced && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}
