package eval

import (
	"testing"

	"github.com/widl-lang/widl/realize"
)

func TestARowsSettingReplacesTheFlags(t *testing.T) {
	for name, want := range map[string][3]float64{
		"beam": {3, 7, 0.5}, "beam:1": {3, 1, 0}, "beam:1.0": {3, 0, 1}, "ksteps:1": {1, 7, 0.5},
	} {
		var m Method
		if err := m.UnmarshalText([]byte(name)); err != nil {
			t.Fatal(err)
		}
		o := m.Apply(realize.Options{Steps: 3, BeamSize: 7, BeamRatio: 0.5})
		if got := [3]float64{float64(o.Steps), float64(o.BeamSize), o.BeamRatio}; got != want {
			t.Errorf("%s gave %v, want %v", name, got, want)
		}
	}
}
