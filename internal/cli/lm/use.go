package lm

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/widl-lang/widl/internal/cli/command"
	"github.com/widl-lang/widl/internal/scoring/dependency"
	"github.com/widl-lang/widl/internal/system/rewrite"
	"github.com/widl-lang/widl/internal/workspace"
	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/internal/workspace/weightfile"
)

type lmUseCommand struct {
	Model  string `arg:"" help:"The model's file or folder, hf:OWNER/NAME, builtin or builtin-syntax."`
	Config string `placeholder:"FILE" help:"The settings to change or create. The default is the nearest widl.toml, or a new one in the working folder."`
}

// weightBesideNeural is that at which an n-gram model helps a neural one most; see docs/quality.md.
const weightBesideNeural = 0.3

func (c *lmUseCommand) Run(ctx context.Context, s *command.Session) error {
	model := config.ExpandHome(c.Model)
	if _, err := s.Load(ctx, &config.Config{Models: []config.Model{{Path: model}}}); err != nil {
		return err
	}
	path, err := c.settingsPath(s)
	if err != nil {
		return err
	}
	text, err := workspace.ReadFile(workspace.Host, path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	used, kind := config.Model{Path: model, Weight: 1}, kindOf(s, model)
	if model == config.BuiltinSyntax {
		used.Weight = dependency.EnglishWeight
	}
	isFirstOfKind := true
	text, err = weightfile.UseModel(path, text, used, func(listed string) bool {
		isReplaced := kindOf(s, listed) == kind
		isFirstOfKind = isFirstOfKind && !isReplaced
		return isReplaced
	})
	if err == nil && isFirstOfKind && kind == neuralKind {
		text, err = weightfile.Reweigh(path, text, func(listed config.Model) float64 {
			if listed.Weight == 1 && kindOf(s, listed.Path) == ngramKind {
				return weightBesideNeural
			}
			return listed.Weight
		})
	}
	if err != nil {
		return err
	}
	err = rewrite.Text(path, text)
	if err == nil {
		s.Note("%s now names %s", s.Relative(path), c.Model)
	}
	return err
}

func (c *lmUseCommand) settingsPath(s *command.Session) (string, error) {
	if c.Config != "" {
		return s.Absolute(c.Config)
	}
	folder, err := s.Folder()
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, config.FileName)
	nearest, err := s.Workspace.Snapshot().Config(path)
	if err == nil && nearest.Path != "" {
		path = nearest.Path
	}
	return path, err
}
