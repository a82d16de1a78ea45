package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/workspace/config"
)

type initCommand struct {
	Folder string `arg:"" optional:"" default:"." help:"Where to write them. The default is the working folder."`
}

func (c *initCommand) Run(s *session) error {
	if err := os.MkdirAll(c.Folder, 0o777); err != nil {
		return err
	}
	for _, file := range []struct{ name, text string }{{config.FileName, starterSettings}, {starterName, starterSource}} {
		path := filepath.Join(c.Folder, file.name)
		switch err := create(path, file.text); {
		case errors.Is(err, fs.ErrExist):
			fmt.Fprintln(s.out, "Kept", display.Printable(path)+", which is already there.")
		case err != nil:
			return err
		default:
			fmt.Fprintln(s.out, "Wrote", display.Printable(path)+".")
		}
	}
	fmt.Fprintln(s.out, "Next, try `widl realize", display.Printable(filepath.Join(c.Folder, starterName))+"`, `widl lint` and `widl test`.")
	return nil
}

// create writes a new file, or none at all.
func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
