package ngram

import (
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
	explore(s, len(atoms), func(from scoring.State, atom int, next scoring.Transition) {
		o := s.Outlook(atom)
		if sum := next.Log10 + s.End(from) + o.Least + o.Typical + o.Most; math.IsNaN(sum) || math.IsInf(sum, 0) {
			t.Fatalf("not finite: %v, %v or %v", next, s.End(from), o)
		}
		if sound && !within(o, next.Log10) {
			t.Fatalf("%v is outside %v", next.Log10, o)
		}
	})
}

func FuzzARPA(f *testing.F) {
	f.Add(edited())
	f.Add(edited("</s>", "w0", "<unk>", "<UNK>", "\n", "\r\n", "-99", "-inf"))
	f.Fuzz(func(t *testing.T, content string) {
		if m, err := readARPA("m.arpa", strings.NewReader(content)); err == nil {
			exercise(t, must(parse(binaryOf(m))), true)
		} else if !strings.HasPrefix(err.Error(), "m.arpa:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

// FuzzBinary skips the checksum, which would stop nearly every input.
func FuzzBinary(f *testing.F) {
	f.Add([]byte(fixture("v1-exact.wlm")))
	f.Add([]byte(fixture("v1-quantized.wlm")))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := view(data); err == nil {
			exercise(t, m, false)
			exercise(t, must(m.Quantize(2)), false)
		}
	})
}

// A mapped file can change after its checksum was checked.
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
					exercise(t, must(m.Quantize(2)), false)
				}
			}
		}
		if opened < len(whole) {
			t.Errorf("only %d variants of %s opened", opened, name)
		}
	}
}
