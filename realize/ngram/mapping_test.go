package ngram

import (
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/widl-lang/widl/internal/scoring"
)

// paddedBinary is small.arpa with some bytes of text after its words.
func paddedBinary(padding int, oldAndNew ...string) string {
	m := must(parse(edited(oldAndNew...)))
	words := m.vocabulary
	words.text = append(words.text, make([]byte, padding)...)
	return binaryOf(pack(&words, m.unpack(), exactBits))
}

func TestLargeBinariesAreMapped(t *testing.T) {
	whole := paddedBinary(leastMappedBytes)
	for want, content := range map[string]string{
		"cut short": whole[:len(whole)-1],
		"damaged":   whole[:len(whole)/2] + "x" + whole[len(whole)/2+1:],
	} {
		path := savedAs(t, "model", content)
		if _, err := Open(path); err == nil || !strings.HasPrefix(err.Error(), path+": the binary model is "+want) {
			t.Errorf("got the error %v, want %s", err, want)
		}
	}
	m := must(Open(savedAs(t, "model", whole)))
	if m.mapping == nil {
		t.Error("the model is not mapped")
	}
	s := m.Bind(scoring.Request{Atoms: []string{"the cat didn't"}})
	runtime.GC() // The scorer alone must keep the mapping.
	next := s.Next(s.Start(), 0, nil)[0]
	if got, want := next.Log10+s.End(next.To), smallScores["the cat didn't"]; !near(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	// Windows cannot remove a file that is still mapped.
	runtime.GC()
}

func TestAMappedFileCanBeRenamedOver(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows lets nobody replace a mapped file")
	}
	path := savedAs(t, "model", paddedBinary(leastMappedBytes))
	m := must(Open(path))
	must(0, os.Rename(savedAs(t, "new", "other"), path))
	checkSmallScores(t, m)
}

func TestAnOverwrittenFileGivesNoAnswer(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows lets nobody cut a mapped file short")
	}
	whole := paddedBinary(leastMappedBytes)
	for change, content := range map[string]string{
		"emptied":       "",
		"half copied":   whole[:len(whole)/2],
		"nearly copied": whole[:len(whole)-20],
		"same size":     paddedBinary(leastMappedBytes, "-1.5", "-1.6"),
	} {
		path := savedAs(t, "model", whole)
		m, request := must(Open(path)), scoring.Request{Atoms: []string{"cat"}}
		s := m.Bind(request)
		must(0, os.WriteFile(path, []byte(content), 0o600))
		for name, use := range map[string]func(){
			"Score":     func() { m.Score("the cat") },
			"Knows":     func() { m.Knows("cat") },
			"Account":   func() { m.Account("cat", true) },
			"Complete":  func() { m.Complete("c", 1) },
			"Nearest":   func() { m.Nearest("cut", 1) },
			"Info":      func() { m.Info() },
			"Bind":      func() { m.Bind(request) },
			"Next":      func() { s.Next(s.Start(), 0, nil) },
			"End":       func() { s.End(s.Start()) },
			"Outlook":   func() { s.Outlook(0) },
			"Quantize":  func() { _, _ = m.Quantize(8) },
			"WriteTo":   func() { _, _ = m.WriteTo(io.Discard) },
			"WriteARPA": func() { _ = m.WriteARPA(io.Discard) },
			"Mix":       func() { _, _ = Mix([]*Model{m, m}, []float64{1, 1}) },
		} {
			t.Run(change+"/"+name, func(t *testing.T) {
				defer func() {
					if err, _ := recover().(error); !errors.Is(err, errRewritten) || !strings.Contains(err.Error(), path) {
						t.Errorf("got the panic %v", err)
					}
				}()
				use()
			})
		}
	}
}
