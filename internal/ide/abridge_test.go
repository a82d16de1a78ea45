package ide

import (
	"maps"
	"slices"
	"testing"

	"github.com/widl-lang/widl/internal/scoring/coherence"
)

func TestAbridgedSentencesStayApart(t *testing.T) {
	const start = "The lifeboat was launched on Monday after a yacht "
	want := map[string]string{
		start + "sank.":                          "The lifeboat was… sank.",
		start + "hit the rocks off the point.":   "The lifeboat was… rocks…",
		start + "hit the pier.":                  "The lifeboat was… pier.",
		start + "hit the pier. Nobody was hurt.": "The lifeboat was… Nobody…",
		"It was towed in by the crew. ## crew/X": "It was towed…",
		"It was towed in by the crew. ## crew/S": "It was towed…",
		"They found a dog.":                      "They found a dog.",
		"They left. ##":                          "They left.",
	}
	abridger := abridgerOf(new(coherence.Model), slices.Sorted(maps.Keys(want)))
	for atom, short := range want {
		if got := abridger.Abridge(atom); got != short {
			t.Errorf("%q gives %q, want %q", atom, got, short)
		}
	}
}
