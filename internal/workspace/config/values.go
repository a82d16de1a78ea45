package config

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/widl-lang/widl/realize"
)

// The types of this file are the values that keys and flags share, so that both take the same spellings
// and give the same errors.

const maxWeight = 1e6

// A Weight is a factor in the score.
type Weight float64

// UnmarshalText reads a number of either sign.
func (w *Weight) UnmarshalText(text []byte) error {
	value, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	if err != nil || math.IsNaN(value) || math.Abs(value) > maxWeight {
		return fmt.Errorf("%q is not a number from %.0f to %.0f", text, -maxWeight, maxWeight)
	}
	*w = Weight(value)
	return nil
}

// A ListLength is the number of realizations to find.
type ListLength int

// UnmarshalText reads a whole number up to the longest list that a search gives.
func (k *ListLength) UnmarshalText(text []byte) error { return readCount(k, text, realize.MaxK) }

// A Count is a whole number above 0.
type Count int

// UnmarshalText reads a count.
func (c *Count) UnmarshalText(text []byte) error { return readCount(c, text, 1_000_000_000) }

func readCount[T ~int](target *T, text []byte, most int) error {
	value, err := strconv.Atoi(string(text))
	if err != nil || value < 1 || value > most {
		return fmt.Errorf("%q is not a whole number from 1 to %d", text, most)
	}
	*target = T(value)
	return nil
}

// A WordLimit is the most words in a realization.
type WordLimit int

// UnmarshalText reads a count, or 0 for no limit.
func (l *WordLimit) UnmarshalText(text []byte) error {
	if string(text) == "0" {
		*l = 0
	} else if err := (*Count)(l).UnmarshalText(text); err != nil {
		return fmt.Errorf("%w, or 0 for no limit", err)
	}
	return nil
}

// A Ratio is a probability, or the width of a probabilistic beam.
type Ratio float64

// UnmarshalText reads a number in (0, 1].
func (r *Ratio) UnmarshalText(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || math.IsNaN(value) || value <= 0 || value > 1 {
		return fmt.Errorf("%q is not a number above 0 and at most 1", text)
	}
	*r = Ratio(value)
	return nil
}

// An Algorithm is the name of a search.
type Algorithm realize.Algorithm

// UnmarshalText reads the name.
func (a *Algorithm) UnmarshalText(text []byte) error {
	known := []realize.Algorithm{realize.Auto, realize.AStar, realize.KSteps, realize.Beam, realize.BreadthFirst}
	if !slices.Contains(known, realize.Algorithm(text)) {
		return fmt.Errorf("%q is not one of auto, astar, ksteps, beam and bfs", text)
	}
	*a = Algorithm(text)
	return nil
}

// A Timeout is a time limit, or 0 for none.
type Timeout time.Duration

// UnmarshalText reads a duration with its unit.
func (t *Timeout) UnmarshalText(text []byte) error {
	value, err := time.ParseDuration(strings.ReplaceAll(string(text), " ", ""))
	if err != nil || value < 0 {
		return fmt.Errorf(`%q is not a time such as "2s" or "150ms", or 0 for no limit`, text)
	}
	*t = Timeout(value)
	return nil
}

// A Memory is a limit in bytes.
type Memory int64

var memoryUnits = map[string]float64{
	"K": 1 << 10, "KB": 1 << 10, "KIB": 1 << 10,
	"M": 1 << 20, "MB": 1 << 20, "MIB": 1 << 20,
	"G": 1 << 30, "GB": 1 << 30, "GIB": 1 << 30,
}

// UnmarshalText reads a size with its unit. Units are powers of 1024.
func (m *Memory) UnmarshalText(text []byte) error {
	size := strings.ToUpper(strings.TrimSpace(string(text)))
	number := strings.TrimRight(size, "KMGIB")
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	unit, known := memoryUnits[size[len(number):]]
	switch bytes := value * unit; {
	case err != nil || !known || math.IsNaN(bytes):
		return fmt.Errorf(`%q is not a size such as "512MB" or "2GB"`, text)
	case bytes < 1<<20 || bytes > 1<<40:
		return errors.New("the size must be from 1MB to 1024GB")
	default:
		*m = Memory(bytes)
		return nil
	}
}
