package config

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
)

// Parse reads the text of the widl.toml at path. Models' paths count from that file's folder. The error
// is an [*Error].
func Parse(path, text string) (*Config, error) {
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return nil, &Error{path, 1, 1, "this file is not UTF-8; save it again with that encoding"}
	}
	document := []byte(strings.TrimPrefix(text, "\uFEFF"))
	var root map[string]any
	if err := toml.Unmarshal(document, &root); err != nil {
		fault := &Error{path, 1, 1, "this is not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")}
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			fault.Line, fault.Column = located.Position()
			if stray := runeAt(document, fault.Line, fault.Column); stray >= utf8.RuneSelf && stray != utf8.RuneError {
				// The library would name the character's first byte.
				fault.Message = fmt.Sprintf("this is not valid TOML: %#U cannot stand here; use plain quotes, spaces and signs", stray)
			}
		}
		return nil, fault
	}
	c := Default()
	c.Path, c.source = path, &source{document: document, stated: root}
	if fault := c.schema()(nil, root); fault != nil {
		line, column := locate(document, fault.key)
		return nil, &Error{path, line, column, fault.message}
	}
	if root["models"] != nil {
		c.source.models = c.Models
	}
	return c, nil
}

// runeAt gives the character at a line and a column of bytes, or [utf8.RuneError].
func runeAt(document []byte, line, column int) rune {
	text := bytes.SplitN(document, []byte("\n"), line+1)[line-1]
	r, _ := utf8.DecodeRune(text[min(column-1, len(text)):])
	return r
}

// schema lists every key, and where its value goes.
func (c *Config) schema() reader {
	options := &c.Options
	return table(map[string]reader{
		"exclude":  list(&c.Exclude, `expected a list of patterns, such as ["drafts/**"]`, pattern),
		"models":   list(&c.Models, "each model needs a [[models]] header, with two brackets", c.modelSchema),
		"language": languageTag(&c.Language),
		"context":  quoted(&c.Context),
		"rules":    levels(&c.Lint.Levels),
		"budget": table(map[string]reader{
			"width": scalar((*Count)(&c.Lint.Width)),
			"size":  scalar((*size)(&c.Lint.Size)),
		}),
		"weights": table(map[string]reader{
			"columns": list(&options.Columns, "expected a list of numbers, such as [1, 0.5]", weight),
			"words":   weight(&options.Words),
			"phrases": weight(&options.Phrases),
			"document": func(at key, value any) *fault {
				c.DocumentWeight = new(float64)
				return weight(c.DocumentWeight)(at, value)
			},
		}),
		"search": table(map[string]reader{
			"k":          scalar((*ListLength)(&options.K)),
			"algorithm":  scalar((*Algorithm)(&options.Algorithm)),
			"max-words":  scalar((*WordLimit)(&options.MaxWords)),
			"timeout":    scalar((*Timeout)(&options.Timeout)),
			"memory":     scalar((*Memory)(&options.Memory)),
			"steps":      scalar((*Count)(&options.Steps)),
			"beam-size":  scalar((*Count)(&options.BeamSize)),
			"confidence": scalar((*Ratio)(&options.Confidence)),
			"beam-ratio": scalar((*Ratio)(&options.BeamRatio)),
		}),
	})
}

func pattern(target *string) reader {
	return func(at key, value any) *fault {
		if fault := quoted(target)(at, value); fault != nil {
			return fault
		}
		if *target == "" || !doublestar.ValidatePattern(*target) {
			return at.fault(fmt.Sprintf(`%q is not a pattern such as "drafts/**" or "**/*.old.widl"`, *target))
		}
		return nil
	}
}

func languageTag(target *language.Tag) reader {
	return func(at key, value any) *fault {
		var text string
		if fault := quoted(&text)(at, value); fault != nil {
			return fault
		}
		tag, err := language.Parse(text)
		if *target = tag; err != nil {
			return at.fault(fmt.Sprintf(`%q is not a language tag such as "en", "de" or "pt-BR"`, text))
		}
		return nil
	}
}

func weight(target *float64) reader { return scalar((*Weight)(target)) }

func (c *Config) modelSchema(model *Model) reader {
	model.Weight = 1
	fields := table(map[string]reader{"path": quoted(&model.Path), "weight": weight(&model.Weight)})
	return func(at key, value any) *fault {
		if fault := fields(at, value); fault != nil {
			return fault
		}
		switch model.Path = ExpandHome(model.Path); {
		case model.Path == "":
			return at.fault(`a model needs a path, or path = "` + Builtin + `"`)
		case IsNamed(model.Path):
		case !filepath.IsAbs(model.Path):
			model.Path = filepath.Join(filepath.Dir(c.Path), filepath.FromSlash(model.Path))
		default:
			model.Path = filepath.Clean(model.Path)
		}
		return nil
	}
}
