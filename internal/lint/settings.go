package lint

import (
	"fmt"
	"slices"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/workspace/config"
)

// A Level says how a rule's findings are reported.
type Level uint8

// The levels, mildest first.
const (
	Off Level = iota
	Hint
	Warning
	Error
)

var levelNames = []string{"off", "hint", "warning", "error"}

// String gives the level's name in widl.toml.
func (l Level) String() string { return levelNames[l] }

// CheckLevel is the [config.RuleCheck] of the catalogue.
func CheckLevel(name, level string) error {
	switch rule, err := Find(name); {
	case err != nil:
		return err
	case !slices.Contains(levelNames, level):
		return fmt.Errorf(`rules.%s: %q is not one of "off", "hint", "warning" and "error"`, name, level)
	case rule.Fatal && level != Error.String():
		return fmt.Errorf("rules.%s: this error leaves an expression unusable, so its level cannot be lowered", name)
	}
	return nil
}

// Severity is that of a finding at a level other than [Off].
func (l Level) Severity() analysis.Severity {
	return [...]analysis.Severity{Off: analysis.Hint, Hint: analysis.Hint, Warning: analysis.Warning, Error: analysis.Error}[l]
}

func (r *Rule) levelUnder(settings *config.Lint) Level {
	if level := slices.Index(levelNames, settings.Levels[r.Name]); level >= 0 {
		return Level(level)
	}
	return r.Level
}

// A Vocabulary is what the rules need of a language model. Its dynamic type must be comparable.
type Vocabulary interface {
	Knows(word string) bool
	Nearest(word string, most int) []string
}
