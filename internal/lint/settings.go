package lint

import (
	"fmt"
	"slices"

	"github.com/widl-lang/widl/analysis"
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

// UnmarshalText reads the name.
func (l *Level) UnmarshalText(text []byte) error {
	i := slices.Index(levelNames, string(text))
	if i < 0 {
		return fmt.Errorf(`%q is not one of "off", "hint", "warning" and "error"`, text)
	}
	*l = Level(i)
	return nil
}

// Severity is that of a finding at a level other than [Off].
func (l Level) Severity() analysis.Severity {
	return [...]analysis.Severity{Off: analysis.Hint, Hint: analysis.Hint, Warning: analysis.Warning, Error: analysis.Error}[l]
}

// Settings adjust the rules. The zero value gives the defaults.
type Settings struct {
	Levels map[string]Level
	// Width and Size are the budget for each expression; 0 for none.
	Width int
	Size  float64
}

func (s *Settings) level(rule *Rule) Level {
	if level, set := s.Levels[rule.Name]; set {
		return level
	}
	return rule.Level
}

// WordLevel gives the level of the one rule that needs models.
func (s *Settings) WordLevel() Level { return s.level(unknownWord) }

// A Vocabulary is what the rules need of a language model. Its dynamic type must be comparable.
type Vocabulary interface {
	Knows(word string) bool
	Nearest(word string, most int) []string
}
