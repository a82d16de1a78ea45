package parser

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestReparseAfterRandomEditsEqualsParse(t *testing.T) {
	plain := []string{"\na = b", "\nc = or(d,", "\r\ne = f", "\n", "\r", "=", ")", " ", "g", "# h", "\"", ""}
	templates := []string{
		"\nt[a: 1] = $a.b.c", "\nu[", "\n  v[a: {b: [", "\nlist[a: 1] =", "\nexpect $t[a: 1] says \"b\"", "\n$a.b.c",
		"case[$a](b: c,", "if[$a](", "[", "]", "}", ":", ",",
	}
	for _, pieces := range [][]string{plain, append(templates, plain...)} {
		rng, file := rand.New(rand.NewPCG(7, 1)), Parse("")
		for range 3000 {
			start := rng.IntN(len(file.Text) + 1)
			end := min(start+rng.IntN(2+len(file.Text)/25), len(file.Text))
			file = checkedReparse(t, file, file.Text[:start]+pieces[rng.IntN(len(pieces))]+file.Text[end:])
		}
	}
}

// Unnamed declarations form one chunk, within which Reparse shares statements by their text.
func TestReparseBelowAnOpenBracketEqualsParse(t *testing.T) {
	text := strings.Repeat("$a.b.c\n", 300)
	if file := checkedReparse(t, Parse(text), "if[$a](b\n"+text); len(file.Errors) != 1 {
		t.Errorf("got %d errors, want one", len(file.Errors))
	}
}

func checkedReparse(t *testing.T, earlier *File, text string) *File {
	t.Helper()
	file, want := Reparse(earlier, text), Parse(text)
	if !reflect.DeepEqual(file.chunks, want.chunks) || !reflect.DeepEqual(file.Errors, want.Errors) {
		t.Fatalf("the trees of %q differ", text)
	}
	return file
}
