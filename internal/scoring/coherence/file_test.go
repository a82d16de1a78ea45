package coherence

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/system/magic"
)

func written(t *testing.T, model *Model) []byte {
	var file bytes.Buffer
	if err := model.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// The file is never made again, and its scores never change.
func TestVersion1GoesOnOpening(t *testing.T) {
	model, err := Open(os.DirFS("."), "testdata/version1.model")
	if err != nil {
		t.Fatal(err)
	}
	bare := []string{"The lifeboat was launched on Monday after a yacht sank.", "The crew reached the yacht at 4.", "They found Anna’s dog."}
	given := []string{bare[0] + " ## lifeboat/S yacht/O", bare[1] + " ## crew/S yacht/O", bare[2] + " ##"}
	got := []float64{scoreOf(model, bare, bare)}
	for part := range Part(len(PartNames)) {
		got = append(got, scoreOf(model.With(Only(part)), given, given))
	}
	want := []float64{-6.28352, 0.70147, -3.11025, -2.16294, -0.01683, -0.32749}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-4 }) {
		t.Errorf("got %.5f, want %.5f", got, want)
	}
}

func TestAModelIsRepeatableAndSurvivesItsFile(t *testing.T) {
	model := randomModel(t, rand.New(rand.NewPCG(1, 13)))
	file := written(t, model)
	if !bytes.Equal(file, written(t, randomModel(t, rand.New(rand.NewPCG(1, 13))))) {
		t.Error("the same documents gave another file")
	}
	reopened, err := read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	atoms := randomAtoms(rand.New(rand.NewPCG(2, 13)), 5, true)
	if before, after := scoreOf(model, atoms, atoms), scoreOf(reopened, atoms, atoms); before != after {
		t.Errorf("the score %g became %g", before, after)
	}
}

func TestADamagedFileIsRefused(t *testing.T) {
	fresh := func() *Model { return randomModel(t, rand.New(rand.NewPCG(3, 13))) }
	file := written(t, fresh())
	refused := func(what string, file []byte, want string) {
		if _, err := read(bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", what, err, want)
		}
	}
	const headerBytes = len(magic.Coherence) + 4 + 10
	for at := headerBytes; at < len(file); at += 37 {
		refused("cut short", file[:at], "damaged")
		changed := slices.Clone(file)
		changed[at] ^= 0x10
		refused("a changed bit", changed, "damaged")
	}
	refused("no checksum", file[:len(file)-1], "damaged")
	refused("a later version", slices.Concat([]byte(magic.Coherence+"\x02"), file[len(magic.Coherence)+1:]), "version 2")
	refused("text", []byte("a text"), "not a coherence model")
	for what, spoil := range map[string]func(*Model){
		"a negative weight": func(m *Model) { m.Weights[Content] = -1 },
		"a share of 0":      func(m *Model) { m.Vocabulary.Shares[1] = 0 },
		"a missing row":     func(m *Model) { m.Inverse = m.Inverse[1:] },
		"a missing topic":   func(m *Model) { m.Content.Topics = m.Content.Topics[1:] },
		"a missing weight":  func(m *Model) { m.Stage.Weights = m.Stage.Weights[1:] },
		"no entity weights": func(m *Model) { m.Entity.Found = nil },
	} {
		model := fresh()
		spoil(model)
		refused(what, written(t, model), "damaged")
	}
}
