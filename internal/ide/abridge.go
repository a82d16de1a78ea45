package ide

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/coherence"
	"github.com/widl-lang/widl/realize"
)

// An Abridger shortens each sentence of a realization to its first words, so that their order shows in one
// line. The zero value changes nothing.
type Abridger struct{ replacer *strings.Replacer }

// Abridge shortens a text.
func (a Abridger) Abridge(text string) string {
	if a.replacer == nil {
		return text
	}
	return a.replacer.Replace(text)
}

// Abridger gives that for a file's expressions, if a coherence model scores them.
func (s *Snapshot) Abridger(file *analysis.File) Abridger {
	options, _ := s.Settings(file.Path).Options()
	if !slices.ContainsFunc(options.Models, isCoherenceModel) {
		return Abridger{}
	}
	atoms, seen := map[string]bool{}, map[*analysis.Expr]bool{nil: true}
	var gather func(*analysis.Expr)
	gather = func(e *analysis.Expr) {
		if seen[e] {
			return
		}
		if seen[e] = true; e.Kind == analysis.Atom {
			atoms[e.Text] = true
		}
		for _, arg := range e.Args {
			gather(arg)
		}
	}
	for _, definition := range file.Definitions {
		gather(definition.Expr)
	}
	return abridgerOf(slices.Sorted(maps.Keys(atoms)))
}

func isCoherenceModel(weighted realize.WeightedModel) bool {
	_, is := weighted.Model.(*coherence.Model)
	return is
}

// abridgerOf keeps enough words of each sorted atom to tell it from its neighbours, within limits.
func abridgerOf(atoms []string) Abridger {
	const leastWords, mostWords = 3, 8
	words := make([][]string, len(atoms)+2)
	for i, atom := range atoms {
		words[i+1] = strings.Fields(coherence.Sentence(atom))
	}
	var pairs []string
	// Backward, an atom comes before any that it starts with, and so is replaced first.
	for i, atom := range slices.Backward(atoms) {
		own := words[i+1]
		kept := min(max(leastWords, sharedStart(own, words[i])+1, sharedStart(own, words[i+2])+1), mostWords)
		short := strings.Join(own, " ")
		if len(own) > kept+1 {
			short = strings.Join(own[:kept], " ") + "…"
		}
		pairs = append(pairs, atom, cmp.Or(short, atom))
	}
	return Abridger{strings.NewReplacer(pairs...)}
}

func sharedStart(a, b []string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
