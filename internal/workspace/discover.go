package workspace

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Discover lists the .widl files in a folder and below, in lexical order, with an error for each folder
// that cannot be read. Within it, hidden files and folders are left out, and links to folders are not
// followed, so there are no loops. A root that is no folder is listed itself, whatever its name, and even
// if it does not exist.
func Discover(root string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			yield(root, nil)
			return
		}
		discoverIn(root, yield)
	}
}

func discoverIn(folder string, yield func(string, error) bool) (more bool) {
	entries, err := os.ReadDir(folder)
	if err != nil && !yield(folder, err) {
		return false
	}
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			if !discoverIn(path, yield) {
				return false
			}
		case isSource(entry):
			if !yield(path, nil) {
				return false
			}
		}
	}
	return true
}

// isSource leaves out pipes and devices, whose reading could block for good.
func isSource(entry fs.DirEntry) bool {
	return strings.EqualFold(filepath.Ext(entry.Name()), ".widl") && entry.Type()&^fs.ModeSymlink == 0
}
