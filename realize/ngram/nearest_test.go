package ngram

import (
	"slices"
	"testing"
)

func TestNearestMendsEachKindOfSlip(t *testing.T) {
	for _, slip := range []string{"weaher", "weatther", "weathir", "Waether"} {
		if near := English().Nearest(slip, 3); !slices.Contains(near, "weather") {
			t.Errorf("%s gives %q", slip, near)
		}
	}
	if near := English().Nearest("thw", 1); !slices.Equal(near, []string{"the"}) {
		t.Errorf("the most frequent is not first: %q", near)
	}
}
