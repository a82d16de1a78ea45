package config

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

type writtenModel struct {
	Path   string  `toml:"path"`
	Weight float64 `toml:"weight"`
}

type writtenScore struct {
	Models  []writtenModel `toml:"models"`
	Weights struct {
		Columns  []float64 `toml:"columns,omitempty"`
		Words    float64   `toml:"words"`
		Phrases  float64   `toml:"phrases"`
		Document *float64  `toml:"document"`
	} `toml:"weights"`
}

// FormatScore writes the models and weights as the text of a widl.toml that lies in a folder.
func (c *Config) FormatScore(folder string) (string, error) {
	score := writtenScore{Models: []writtenModel{}}
	score.Weights.Columns, score.Weights.Words, score.Weights.Phrases = c.Options.Columns, c.Options.Words, c.Options.Phrases
	score.Weights.Document = c.DocumentWeight
	for _, model := range c.Models {
		path, err := PathFrom(folder, model.Path)
		if err != nil {
			return "", err
		}
		score.Models = append(score.Models, writtenModel{path, model.Weight})
	}
	text, err := toml.Marshal(score)
	return string(text), err
}

// Format is [Config.FormatScore] with the context and the search's settings too, where they are not the defaults.
func (c *Config) Format(folder string) (string, error) {
	score, err := c.FormatScore(folder)
	if c.Context != "" {
		// JSON's strings are TOML's too.
		quoted, _ := json.Marshal(c.Context)
		score = "context = " + string(quoted) + "\n\n" + score
	}
	search, usual := c.searchKeys(), Default().searchKeys()
	for name, value := range search {
		if value == usual[name] {
			delete(search, name)
		}
	}
	if err != nil || len(search) == 0 {
		return score, err
	}
	text, err := toml.Marshal(map[string]any{"search": search})
	return score + "\n" + string(text), err
}

func (c *Config) searchKeys() map[string]any {
	options := c.Options
	return map[string]any{
		"k":          options.K,
		"algorithm":  options.Algorithm,
		"max-words":  options.MaxWords,
		"timeout":    options.Timeout.String(),
		"memory":     fmt.Sprintf("%gMB", float64(options.Memory)/(1<<20)),
		"steps":      options.Steps,
		"beam-size":  options.BeamSize,
		"confidence": options.Confidence,
		"beam-ratio": options.BeamRatio,
	}
}

// PathFrom spells a model's path from a folder, so that both can move together. A model that has no more
// than the root in common with the folder keeps its whole path.
func PathFrom(folder, model string) (string, error) {
	if IsNamed(model) {
		return model, nil
	}
	model, err := filepath.Abs(model)
	if err != nil {
		return "", err
	}
	if folder, err = filepath.Abs(folder); err != nil {
		return "", err
	}
	relative, err := filepath.Rel(folder, model)
	fromRoot := strings.TrimPrefix(model, filepath.VolumeName(model))
	switch {
	case err != nil, strings.HasSuffix(relative, ".."+fromRoot):
		relative = model
	case IsNamed(relative):
		relative = "./" + relative
	}
	return filepath.ToSlash(relative), nil
}
