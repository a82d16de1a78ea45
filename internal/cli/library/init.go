package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/text/display"
	"github.com/widl-lang/widl/internal/workspace/config"
)

const starterName = "messages.widl"

type initCommand struct {
	Folder string `arg:"" optional:"" default:"." help:"Where to write them. The default is the working folder."`
}

func (c *initCommand) Run(s *command.Session) error {
	if err := os.MkdirAll(c.Folder, 0o777); err != nil {
		return err
	}
	for _, file := range []struct{ name, text string }{{config.FileName, starterSettings}, {starterName, starterSource}} {
		path := filepath.Join(c.Folder, file.name)
		switch err := create(path, file.text); {
		case errors.Is(err, fs.ErrExist):
			fmt.Fprintln(s.Out, "Kept", display.Printable(path)+", which is already there.")
		case err != nil:
			return err
		default:
			fmt.Fprintln(s.Out, "Wrote", display.Printable(path)+".")
		}
	}
	fmt.Fprintln(s.Out, "Next, try `widl realize", display.Printable(filepath.Join(c.Folder, starterName))+"`, `widl lint` and `widl test`.")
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

// In these settings, a line of "#" and no space is a key that works once the "#" is removed.
const starterSettings = `# Settings for the .widl files in this folder and below, shared by the commands and the editor.
# Remove the "#" before a key to use it.

# The language of the sentences, for plural categories, capitals and spacing.
#language = "en"

# Files and folders that lint, fmt and test leave out, counted from this folder.
#exclude = ["drafts", "**/*.old.widl"]

# The models that rank sentences. For another language than English, name your own.
[[models]]
path = "builtin" # an n-gram model, which knows what words follow each other; or an ARPA file

[[models]]
path = "builtin-syntax" # knows what agrees with what; without it, search is many times faster
weight = 1.25

[weights]
# Added to the score for each word. Raise it if the best sentences are too short.
#words = 0.5

[search]
# How many sentences to list, and the time for each expression.
#k = 5
#timeout = "2s"

[rules]
# Each rule can be "error", "warning", "hint" or "off". "widl explain" lists them.
#rounded-sum = "error"

[budget]
# Report an expression wider than this, since the cost of search grows with width.
#width = 12
`

const starterSource = `# "or" picks one argument, "interleave" puts its arguments in any order, and "lock" keeps a phrase
# whole. A language model then picks the sentence that reads best.
item = or(order -> 0.9, parcel -> 0.1)

shipped = interleave(lock(your $item), lock(has been shipped))

# "widl test" checks these lines.
expect $shipped best "your order has been shipped"
expect $shipped accepts "your parcel has been shipped"
expect $shipped rejects "your has been shipped order"
`
