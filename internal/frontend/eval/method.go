// Package eval holds what the experiments share. Each experiment of the thesis is a package below it.
package eval

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/workspace/config"
	"github.com/widl-lang/widl/realize"
)

// The thesis's baselines, which are not searches.
const (
	Lexicographic realize.Algorithm = "L"
	Greedy        realize.Algorithm = "G"
)

// A Method is a way to order a bag, and a row of the table.
type Method struct {
	name      string
	Algorithm realize.Algorithm
	steps     config.Count
	beamSize  config.Count
	beamRatio config.Ratio
}

func (m Method) String() string { return m.name }

// UnmarshalText reads L, G or the name of a search, which may have a setting: ksteps:1, beam:100, beam:0.2.
func (m *Method) UnmarshalText(text []byte) error {
	name := strings.ToLower(strings.TrimSpace(string(text)))
	if baseline := realize.Algorithm(strings.ToUpper(name)); baseline == Lexicographic || baseline == Greedy {
		*m = Method{name: string(baseline), Algorithm: baseline}
		return nil
	}
	algorithm, setting, hasSetting := strings.Cut(name, ":")
	*m = Method{name: name}
	if (*config.Algorithm)(&m.Algorithm).UnmarshalText([]byte(algorithm)) != nil {
		return fmt.Errorf("%q is not one of L, G, auto, astar, bfs, ksteps[:STEPS] and beam[:SIZE or RATIO]", text)
	}
	_, notWhole := strconv.Atoi(setting)
	switch {
	case !hasSetting:
		return nil
	case m.Algorithm == realize.KSteps:
		return m.steps.UnmarshalText([]byte(setting))
	case m.Algorithm == realize.Beam && notWhole == nil:
		return m.beamSize.UnmarshalText([]byte(setting))
	case m.Algorithm == realize.Beam:
		return m.beamRatio.UnmarshalText([]byte(setting))
	}
	return fmt.Errorf("%s takes no setting", algorithm)
}

// IsBaseline reports whether the method is no search.
func (m Method) IsBaseline() bool { return m.Algorithm == Lexicographic || m.Algorithm == Greedy }

// IsExact reports whether only a limit can keep the method from proving its answer.
func (m Method) IsExact() bool {
	return m.Algorithm == realize.Auto || m.Algorithm == realize.AStar || m.Algorithm == realize.BreadthFirst
}

// Apply gives the options of the method's search. One with no setting of its own keeps that of the options.
func (m Method) Apply(options realize.Options) realize.Options {
	options.Algorithm, options.K, options.Steps = m.Algorithm, 1, cmp.Or(int(m.steps), options.Steps)
	if m.beamSize != 0 || m.beamRatio != 0 {
		options.BeamSize, options.BeamRatio = int(m.beamSize), float64(m.beamRatio)
	}
	return options
}
