package ngram

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/scoring"
)

// exercise makes every kind of query. A sound model's scores must also agree with each other.
func exercise(t *testing.T, m *Model, sound bool) {
	t.Helper()
	atoms := []string{"the", "cat", "didn't", "the café", "zebra", "w0"}
	s := m.Bind(scoring.Request{Atoms: atoms})
	state, total := s.Start(), 0.0
	for atom := range atoms {
		next := s.Next(state, atom, nil)[0]
		state, total = next.To, total+next.Log10
	}
	if got, want := total+s.End(state), m.Score(strings.Join(atoms, " ")); sound && math.Abs(got-want) > 1e-6 {
		t.Errorf("the scorer gives %v, and Score %v", got, want)
	}
	m.Warnings()
	m.Info()
	m.Complete("c", 2)
	m.Account(strings.Join(atoms, " "), false)
	explore(s, len(atoms), func(from scoring.State, atom int, next scoring.Transition) {
		o := s.Range(atom)
		if sum := next.Log10 + s.End(from) + o.Least + o.Typical + o.Most; math.IsNaN(sum) || math.IsInf(sum, 0) {
			t.Fatalf("not finite: %v, %v or %v", next, s.End(from), o)
		}
		if sound && !within(o, next.Log10) {
			t.Fatalf("%v is outside %v", next.Log10, o)
		}
	})
}

// convert does all that makes one model of another.
func convert(t *testing.T, m *Model, sound bool) {
	t.Helper()
	exercise(t, must(m.Quantize(2)), sound)
	if again, err := parse(arpaOf(m)); err == nil {
		exercise(t, again, true)
	} else if sound {
		t.Errorf("the model's own ARPA gives the error %v", err)
	}
	models := []*Model{m, must(parse(edited()))}
	if mixed, err := Mix(models, []float64{1, 2}); err == nil {
		exercise(t, mixed, sound)
	}
}

func FuzzARPA(f *testing.F) {
	f.Add(edited(), uint8(7))
	f.Add(edited("</s>", "w0", "<unk>", "<UNK>", "\n", "\r\n", "-99", "-inf"), uint8(60))
	f.Add(edited("cat", `cat\with_a_long_tail`, "\n", "\n\n "), uint8(100))
	f.Fuzz(func(t *testing.T, content string, piece uint8) {
		m, err := readARPA("m.arpa", strings.NewReader(content))
		pieced, piecedErr := readARPA("m.arpa", inPieces(content, int(piece)+1))
		switch {
		case fmt.Sprint(err) != fmt.Sprint(piecedErr) || err == nil && binaryOf(m) != binaryOf(pieced):
			t.Errorf("the result depends on how the file is read; the errors are %v and %v", err, piecedErr)
		case err == nil:
			exercise(t, must(parse(binaryOf(m))), true)
			convert(t, m, true)
		case !strings.HasPrefix(err.Error(), "m.arpa:"):
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

// FuzzBinary skips the checksum, which would stop nearly every input.
func FuzzBinary(f *testing.F) {
	f.Add([]byte(fixture("v1-exact.wlm")))
	f.Add([]byte(fixture("v1-quantized.wlm")))
	f.Add([]byte(binaryOf(must(trained("the cat the cat the café\nthe the cat", 6).Quantize(2)))))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := view(data); err == nil {
			exercise(t, m, false)
			convert(t, m, false)
		}
	})
}

// A checksum can be made to fit any bytes.
func TestQueriesSurviveAnyChangedByte(t *testing.T) {
	for _, name := range []string{"v1-exact.wlm", "v1-quantized.wlm"} {
		whole, opened := fixture(name), 0
		for i := range len(whole) {
			for _, value := range []byte{0, 1, 0x7f, 0xff, whole[i] + 1} {
				data := []byte(whole)
				data[i] = value
				if m, err := view(data); err == nil {
					opened++
					exercise(t, m, false)
					if value == whole[i]+1 {
						convert(t, m, false)
					}
				}
			}
		}
		if opened < len(whole) {
			t.Errorf("only %d variants of %s opened", opened, name)
		}
	}
}
