package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/tune/weightfile"
	"github.com/widl-lang/widl/internal/workspace/config"
)

type weightsOutputFlag struct {
	Output string `short:"o" default:"-" placeholder:"FILE" help:"Write the settings here, not to standard output. In a widl.toml that exists, only the weights change."`
}

// checkWeightsOutput refuses, before the long work, a file that could not take the weights of some settings.
func (f weightsOutputFlag) checkWeightsOutput(s *session, settings *config.Config) error {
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

func (f weightsOutputFlag) writeWeights(s *session, tuned *config.Config) error {
	if f.Output == "-" {
		return s.printSettings(tuned)
	}
	text, err := f.outputText(s, tuned)
	if err == nil {
		err = rewrite.Text(f.Output, text)
	}
	if err != nil {
		// The weights took long to find, so they are not lost with the file.
		return errors.Join(err, s.printSettings(tuned))
	}
	s.note("wrote the weights to %s", f.Output)
	return nil
}

// printSettings spells models' paths from the working folder.
func (s *session) printSettings(settings *config.Config) error {
	folder, err := s.folder()
	if err != nil {
		return err
	}
	text, err := s.anchored(settings).Format(folder)
	fmt.Fprint(s.out, text)
	return err
}

// anchored gives settings whose models' paths hold from anywhere.
func (s *session) anchored(settings *config.Config) *config.Config {
	anchored := *settings
	anchored.Models = nil
	for _, model := range settings.Models {
		if path, err := s.absolute(model.Path); err == nil && model.Path != config.Builtin {
			model.Path = path
		}
		anchored.Models = append(anchored.Models, model)
	}
	return &anchored
}

// outputText gives what the output file should hold.
func (f weightsOutputFlag) outputText(s *session, tuned *config.Config) (string, error) {
	path, err := s.absolute(f.Output)
	if err != nil {
		return "", err
	}
	old, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if filepath.Base(path) == config.FileName && tuned.Path != "" {
			s.note("%s is new, and takes no rules, budget or excludes from %s", f.Output, s.relative(tuned.Path))
		}
		return s.anchored(tuned).Format(filepath.Dir(path))
	}
	if err != nil {
		return "", err
	}
	text, err := weightfile.Update(path, string(old), s.anchored(tuned))
	if err != nil {
		return "", fmt.Errorf("%s was left alone, since it cannot take the weights: %w", f.Output, err)
	}
	return text, nil
}
