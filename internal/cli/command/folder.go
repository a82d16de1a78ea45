package command

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/widl-lang/widl/internal/system/rewrite"
)

// FolderFlags are those of a command that writes a library.
type FolderFlags struct {
	Output string `short:"o" required:"" placeholder:"DIR" help:"Write the library in this folder, which is made if need be."`
	Force  bool   `help:"Write over any files of the same names."`
}

// CheckFree refuses if one of some files in the folder exists.
func (f FolderFlags) CheckFree(names ...string) error {
	if f.Output == "" || f.Output == "-" {
		return errors.New("--output needs the name of a folder")
	} else if info, err := os.Stat(f.Output); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, and --output needs a folder", f.Output)
	}
	for _, name := range names {
		path := filepath.Join(f.Output, filepath.FromSlash(name))
		if _, err := os.Lstat(path); err == nil && !f.Force {
			return fmt.Errorf("%s exists, so nothing was written; name another folder, or pass --force to write over it", path)
		}
	}
	return nil
}

// WriteFiles takes texts by their paths in the folder, with slashes. It writes none unless all are free.
func (f FolderFlags) WriteFiles(texts map[string]string) error {
	names := slices.Sorted(maps.Keys(texts))
	if err := f.CheckFree(names...); err != nil {
		return err
	}
	for _, name := range names {
		path := filepath.Join(f.Output, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		} else if err := rewrite.Text(path, texts[name]); err != nil {
			return err
		}
	}
	return nil
}
