package config

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
)

// Lint holds the settings of the linter. The zero value gives the defaults.
type Lint struct {
	// Levels maps the names of rules to those of levels. [Config.CheckRules] checks both.
	Levels map[string]string
	// Width and Size are the budget for each expression; 0 for none.
	Width int
	Size  float64
}

// A RuleCheck says why a rule cannot be set to a level.
type RuleCheck func(rule, level string) error

// CheckRules gives the first fault in the table of rules, as an [*Error].
func (c *Config) CheckRules(check RuleCheck) error {
	for _, name := range slices.Sorted(maps.Keys(c.Lint.Levels)) {
		if err := check(name, c.Lint.Levels[name]); err != nil {
			line, column := locate(c.source.document, key{"rules", name})
			return &Error{c.Path, line, column, err.Error()}
		}
	}
	return nil
}

func levels(target *map[string]string) reader {
	return func(at key, value any) *fault {
		entries, ok := value.(map[string]any)
		if !ok {
			return at.fault(`expected a table of rules and their levels, such as rounded-sum = "off"`)
		}
		*target = make(map[string]string, len(entries))
		for name, level := range entries {
			(*target)[name] = fmt.Sprint(level)
		}
		return nil
	}
}

// A size is a number of derivations, which soon outgrows TOML's integers.
type size float64

func (s *size) UnmarshalText(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || value < 1 || math.IsInf(value, 0) || value != math.Floor(value) {
		return fmt.Errorf("%q is not a whole number above 0, such as 5000 or 1e12", text)
	}
	*s = size(value)
	return nil
}
