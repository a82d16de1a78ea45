package coherence

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// story tells one plot with names of its own. Each sentence hands an entity on to the next.
func story(n int, withRoles bool) []string {
	a, b, c := fmt.Sprintf("Ann%c", 'a'+n), fmt.Sprintf("Bob%c", 'a'+n), fmt.Sprintf("Cyd%c", 'a'+n)
	atoms := []string{"At dawn a quake woke " + a, "Then " + a + " phoned " + b, "Later " + b + " rescued " + c, "Finally " + c + " went home"}
	rows := []map[string]byte{{a: 'O'}, {a: 'S', b: 'O'}, {b: 'S', c: 'O'}, {c: 'S'}}
	for i := range atoms {
		if withRoles {
			atoms[i] = Atom(atoms[i], rows[i])
		}
	}
	return atoms
}

func TestEachPartAloneRestoresANewStory(t *testing.T) {
	var documents [][]string
	for n := range 20 {
		documents = append(documents, story(n, true))
	}
	model, err := Train(documents)
	if err != nil {
		t.Fatal(err)
	}
	atoms := story(20, true)
	places := [][]wording{{{[]int{0}, 1}}, {{[]int{1}, 1}}, {{[]int{2}, 1}}, {{[]int{3}, 1}}}
	for part := range Part(len(PartNames)) {
		alone := model.With(Only(part))
		eachOrder(places, nil, 1, func(order []int, _ float64) {
			other := []string{atoms[order[0]], atoms[order[1]], atoms[order[2]], atoms[order[3]]}
			if !slices.IsSorted(order) && scoreOf(alone, atoms, other) >= scoreOf(alone, atoms, atoms) {
				t.Errorf("%s likes %v as much as the true order", part, order)
			}
		})
	}
	// With no roles, mentions still tell neighbours from strangers.
	bare, entity := story(20, false), model.With(Only(Entity))
	if scoreOf(entity, bare, []string{bare[0], bare[2], bare[1], bare[3]}) >= scoreOf(entity, bare, bare) {
		t.Error("a grid of mentions does not prefer the true order")
	}
}

func TestAModelTrainedWithNoGridTakesAGivenOnesEntities(t *testing.T) {
	model, err := Train([][]string{story(0, false), story(1, false), story(2, false)})
	if err != nil {
		t.Fatal(err)
	}
	atoms, entity := []string{"A ## x/S", "B ## x/O y/S", "C ## y/O z/S", "D ## z/O"}, model.With(Only(Entity))
	if scoreOf(entity, atoms, []string{atoms[0], atoms[2], atoms[1], atoms[3]}) >= scoreOf(entity, atoms, atoms) {
		t.Error("the chain of entities has no say")
	}
}

func TestTriggersAreModel1(t *testing.T) {
	v := &vocabulary{Shares: []float32{0.5, 0.25, 0.125}}
	table := triggerTable{{[]word{2}, []float32{0.25}}, {[]word{1, 2}, []float32{0.25, 0.5}}, {}}
	// The word 2 has (0.25 + 0.5 + 0) / 3 from NULL and the two sources, and the word 0 has nothing.
	want := math.Log10(0.2+0.8*0.25/0.125) + math.Log10(0.2)
	if got := table.score([]word{1, 2}, []word{2, 0}, v); math.Abs(got-want) > 1e-9 {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestCompleteLinkAgreesWithTheSlowWay(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 12))
	for range 50 {
		size := 1 + rng.IntN(12)
		table, groups := make([][]float32, size), make([][]int, size)
		for i := range table {
			table[i], groups[i] = make([]float32, size), []int{i}
			for j := range i {
				table[i][j] = rng.Float32()
				table[j][i] = table[i][j]
			}
		}
		var want, got []float32
		for len(groups) > 1 {
			best := merge{likeness: -1}
			for a := range groups {
				for b := range a {
					least := float32(1)
					for _, i := range groups[a] {
						for _, j := range groups[b] {
							least = min(least, table[i][j])
						}
					}
					if least > best.likeness {
						best = merge{b, a, least}
					}
				}
			}
			want, groups[best.into] = append(want, best.likeness), append(groups[best.into], groups[best.from]...)
			groups = slices.Delete(groups, best.from, best.from+1)
		}
		for _, m := range completeLink(table) {
			got = append(got, m.likeness)
		}
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestOnlyAWellFormedRowIsTakenFromAnAtom(t *testing.T) {
	for atom, want := range map[string]string{
		"It fell. ## roof/S b/c/O": `"It fell." [{b/c 2} {roof 1}] true`,
		"It fell. ## roof/s é/x":   `"It fell." [{roof 1} {é 3}] true`,
		"It fell. ## roof/é":       `"It fell. ## roof/é" [] false`,
		"It fell. ##":              `"It fell." [] true`,
		"Use ## here. ## a/X a/S":  `"Use ## here." [{a 1}] true`,
		"Use ## for a heading.":    `"Use ## for a heading." [] false`,
		"Use ## S":                 `"Use ## S" [] false`,
		"Use ##x/S":                `"Use ##x/S" [] false`,
		Atom("A", map[string]byte{"new york": 'X', "b": '-'}): `"A" [{new_york 3}] true`,
	} {
		if text, row := splitAtom(atom); fmt.Sprintf("%q %v %v", text, row, row != nil) != want {
			t.Errorf("%q gives %q %v, want %s", atom, text, row, want)
		}
	}
}
