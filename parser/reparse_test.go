package parser

import (
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestReparseAfterRandomEditsEqualsParse(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 1))
	pieces := []string{"\na = b", "\nc = or(d,", "\r\ne = f", "\n", "\r", "=", ")", " ", "g", "# h", "\"", ""}
	file := Parse("")
	for range 3000 {
		start := rng.IntN(len(file.Text) + 1)
		end := min(start+rng.IntN(2+len(file.Text)/25), len(file.Text))
		text := file.Text[:start] + pieces[rng.IntN(len(pieces))] + file.Text[end:]
		file = Reparse(file, text)
		want := Parse(text)
		if !reflect.DeepEqual(file.chunks, want.chunks) || !reflect.DeepEqual(file.Errors, want.Errors) {
			t.Fatalf("the trees of %q differ", text)
		}
	}
}
