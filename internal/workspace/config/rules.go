package config

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/widl-lang/widl/internal/lint"
)

func levels(target *map[string]lint.Level) reader {
	return func(at key, value any) *fault {
		entries, ok := value.(map[string]any)
		if !ok {
			return at.fault(`expected a table of rules and their levels, such as rounded-sum = "off"`)
		}
		*target = make(map[string]lint.Level, len(entries))
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			rule, err := lint.Find(name)
			if err != nil {
				return &fault{at.then(name), err.Error()}
			}
			var level lint.Level
			if fault := scalar(&level)(at.then(name), entries[name]); fault != nil {
				return fault
			}
			if rule.Fatal && level != lint.Error {
				return at.then(name).fault("this error leaves an expression unusable, so its level cannot be lowered")
			}
			(*target)[name] = level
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
