package config

import (
	"encoding"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A reader checks a decoded TOML value and stores it. Decoding into a struct would do as much, but its
// errors speak of Go's types.
type reader func(at key, value any) *fault

// A key is the way to a value: a string for each table, and an int for each list.
type key []any

func (k key) then(step any) key { return append(slices.Clip(k), step) }

// String gives the dotted name, which leaves out the places in lists.
func (k key) String() string {
	var names []string
	for _, step := range k {
		if name, ok := step.(string); ok {
			names = append(names, name)
		}
	}
	return strings.Join(names, ".")
}

type fault struct {
	key     key
	message string
}

func (k key) fault(message string) *fault { return &fault{k, k.String() + ": " + message} }

func table(fields map[string]reader) reader {
	return func(at key, value any) *fault {
		entries, ok := value.(map[string]any)
		if !ok {
			return at.fault("expected a table with the keys " + namesOf(fields))
		}
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			read, known := fields[name]
			if !known {
				return &fault{at.then(name), fmt.Sprintf("unknown key %q; the keys here are %s", at.then(name), namesOf(fields))}
			}
			if fault := read(at.then(name), entries[name]); fault != nil {
				return fault
			}
		}
		return nil
	}
}

func namesOf(fields map[string]reader) string {
	return strings.Join(slices.Sorted(maps.Keys(fields)), ", ")
}

func list[T any](target *[]T, notAList string, element func(*T) reader) reader {
	return func(at key, value any) *fault {
		values, ok := value.([]any)
		if !ok {
			return at.fault(notAList)
		}
		*target = make([]T, len(values))
		for i, value := range values {
			if fault := element(&(*target)[i])(at.then(i), value); fault != nil {
				return fault
			}
		}
		return nil
	}
}

func quoted(target *string) reader {
	return func(at key, value any) *fault {
		text, ok := value.(string)
		if !ok {
			return at.fault("expected text in quotes")
		}
		*target = text
		return nil
	}
}

func scalar(target encoding.TextUnmarshaler) reader {
	return func(at key, value any) *fault {
		text := fmt.Sprint(value)
		switch value := value.(type) {
		case []any, map[string]any:
			return at.fault("expected a single value")
		case float64:
			text = strconv.FormatFloat(value, 'g', -1, 64)
		}
		if err := target.UnmarshalText([]byte(text)); err != nil {
			return at.fault(err.Error())
		}
		return nil
	}
}
