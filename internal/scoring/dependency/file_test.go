package dependency

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/system/magic"
)

func written(t *testing.T, m *Model) []byte {
	var file bytes.Buffer
	if err := m.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func expectScores(t *testing.T, m *Model, want map[string]float64) {
	for text, score := range want {
		if got := mustScore(t, m, text)[0]; math.Abs(got-score) > 1e-4 {
			t.Errorf("%q: %.5f, want %.5f", text, got, score)
		}
	}
}

// The file is never made again, and its scores never change.
func TestVersion1GoesOnOpening(t *testing.T) {
	m, err := Open(os.DirFS("."), "testdata/version1.wsm")
	if err != nil {
		t.Fatal(err)
	}
	expectScores(t, m, map[string]float64{"the dogs near the cat bark": -0.02535, "the yak barks .": -19.12097})
}

// Users' expect lines rest on these.
func TestTheEmbeddedModelKeepsItsScores(t *testing.T) {
	expectScores(t, English(), map[string]float64{"your order has been shipped": 0.90208, "Ann's 3 zzorks didn't arrive , did they ?": -0.76295, "": 0})
}

func TestAModelIsRepeatableAndSurvivesItsFile(t *testing.T) {
	m := mustTrain(t, toyTrainer())
	file := written(t, m)
	if !bytes.Equal(file, written(t, mustTrain(t, toyTrainer()))) {
		t.Error("the same trees gave another file")
	}
	reopened, err := decode(file)
	if err != nil {
		t.Fatal(err)
	}
	expectScores(t, reopened, map[string]float64{"the hens sleep": mustScore(t, m, "the hens sleep")[0]})
}

func TestADamagedFileIsRefused(t *testing.T) {
	const bodyStart = len(magic.Syntax) + 8
	file := written(t, mustTrain(t, toyTrainer()))
	refused := func(what string, file []byte, want string) {
		if _, err := decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", what, err, want)
		}
	}
	for at := bodyStart - 4; at < len(file); at += 37 {
		refused("cut short", file[:at], "damaged")
		changed := slices.Clone(file)
		changed[at] ^= 0x10
		refused("a changed bit", changed, "damaged")
	}
	refused("a later version", slices.Concat([]byte(magic.Syntax+"\x02"), file[len(magic.Syntax)+1:]), "version 2")
	refused("text", []byte("a text"), "not a syntax model")

	// Damage that the checksum does not show is refused, or harmless.
	rng := rand.New(rand.NewPCG(5, 18))
	for range 3000 {
		changed := slices.Clone(file)
		changed[bodyStart+rng.IntN(len(file)-bodyStart)] ^= 1 << rng.IntN(8)
		binary.LittleEndian.PutUint32(changed[bodyStart-4:], crc32.ChecksumIEEE(changed[bodyStart:]))
		if m, err := decode(changed); err == nil {
			if score := mustScore(t, m, "the dogs near a yak bark")[0]; math.IsNaN(score) {
				t.Fatal("got the score NaN")
			}
		}
	}
}
