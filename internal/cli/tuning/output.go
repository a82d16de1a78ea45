package tuning

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/internal/workspace/weightfile"
)

type weightsOutputFlag struct {
	Output string `short:"o" default:"-" placeholder:"FILE" help:"Write the settings here, not to standard output. In a widl.toml that exists, only the weights change."`
}

// CheckWeightsOutput refuses, before the long work, a file that could not take the weights of some settings.
func (f weightsOutputFlag) CheckWeightsOutput(s *command.Session, settings *config.Config) error {
	switch f.Output {
	case "-":
		return nil
	case "":
		return errors.New("--output needs a file name")
	}
	if err := rewrite.CheckWritable(f.Output); err != nil {
		return err
	}
	_, err := f.outputText(s, settings)
	return err
}

func (f weightsOutputFlag) WriteWeights(s *command.Session, tuned *config.Config) error {
	if f.Output == "-" {
		return printSettings(s, tuned)
	}
	text, err := f.outputText(s, tuned)
	if err == nil {
		err = rewrite.Text(f.Output, text)
	}
	if err != nil {
		// The weights took long to find, so they are not lost with the file.
		return errors.Join(err, printSettings(s, tuned))
	}
	s.Note("wrote the weights to %s", f.Output)
	return nil
}

// printSettings spells models' paths from the working folder.
func printSettings(s *command.Session, settings *config.Config) error {
	folder, err := s.Folder()
	if err != nil {
		return err
	}
	text, err := s.Anchored(settings).Format(folder)
	fmt.Fprint(s.Out, text)
	return err
}

// outputText gives what the output file should hold.
func (f weightsOutputFlag) outputText(s *command.Session, tuned *config.Config) (string, error) {
	path, err := s.Absolute(f.Output)
	if err != nil {
		return "", err
	}
	old, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if filepath.Base(path) == config.FileName && tuned.Path != "" {
			s.Note("%s is new, and takes no rules, budget or excludes from %s", f.Output, s.Relative(tuned.Path))
		}
		return s.Anchored(tuned).Format(filepath.Dir(path))
	}
	if err != nil {
		return "", err
	}
	text, err := weightfile.Update(path, string(old), s.Anchored(tuned))
	if err != nil {
		return "", fmt.Errorf("%s was left alone, since it cannot take the weights: %w", f.Output, err)
	}
	return text, nil
}
