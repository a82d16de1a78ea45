package wordorder

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/internal/config"
	"github.com/widl-lang/widl/realize"
)

// The thesis's baselines, which are not searches.
const (
	lexicographic realize.Algorithm = "L"
	greedy        realize.Algorithm = "G"
)

// A Method is a way to order a bag, and a row of the table.
type Method struct {
	name      string
	algorithm realize.Algorithm
	steps     config.Count
	beamSize  config.Count
	beamRatio config.Ratio
}

func (m Method) String() string { return m.name }

// UnmarshalText reads L, G or the name of a search, which may have a setting: ksteps:1, beam:100, beam:0.2.
func (m *Method) UnmarshalText(text []byte) error {
	name := strings.ToLower(strings.TrimSpace(string(text)))
	if baseline := realize.Algorithm(strings.ToUpper(name)); baseline == lexicographic || baseline == greedy {
		*m = Method{name: string(baseline), algorithm: baseline}
		return nil
	}
	algorithm, setting, hasSetting := strings.Cut(name, ":")
	*m = Method{name: name}
	if (*config.Algorithm)(&m.algorithm).UnmarshalText([]byte(algorithm)) != nil {
		return fmt.Errorf("%q is not one of L, G, auto, astar, bfs, ksteps[:STEPS] and beam[:SIZE or RATIO]", text)
	}
	_, notWhole := strconv.Atoi(setting)
	switch {
	case !hasSetting:
		return nil
	case m.algorithm == realize.KSteps:
		return m.steps.UnmarshalText([]byte(setting))
	case m.algorithm == realize.Beam && notWhole == nil:
		return m.beamSize.UnmarshalText([]byte(setting))
	case m.algorithm == realize.Beam:
		return m.beamRatio.UnmarshalText([]byte(setting))
	}
	return fmt.Errorf("%s takes no setting", algorithm)
}

func (m Method) isBaseline() bool { return m.algorithm == lexicographic || m.algorithm == greedy }

// isExact reports whether only a limit can keep the method from proving its answer.
func (m Method) isExact() bool {
	return m.algorithm == realize.Auto || m.algorithm == realize.AStar || m.algorithm == realize.BreadthFirst
}

// apply gives the options of the method's search. One with no setting of its own keeps that of the options.
func (m Method) apply(options realize.Options) realize.Options {
	options.Algorithm, options.K, options.Steps = m.algorithm, 1, cmp.Or(int(m.steps), options.Steps)
	if m.beamSize != 0 || m.beamRatio != 0 {
		options.BeamSize, options.BeamRatio = int(m.beamSize), float64(m.beamRatio)
	}
	return options
}
