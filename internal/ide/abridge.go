package ide

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/widl-lang/widl/analysis"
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

// A sentenceModel takes each atom for a sentence, and can give that without any annotation.
type sentenceModel interface{ Sentence(atom string) string }

// Abridger gives that for a file's expressions, if a model takes their atoms for sentences.
func (s *Snapshot) Abridger(file *analysis.File) Abridger {
	options, _ := s.Settings(file.Path).Options()
	var model sentenceModel
	for i := 0; model == nil && i < len(options.Models); i++ {
		model, _ = options.Models[i].Model.(sentenceModel)
	}
	if model == nil {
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
	return abridgerOf(model, slices.Sorted(maps.Keys(atoms)))
}

// abridgerOf takes sorted atoms, and keeps enough of each to tell it from the other sentences.
func abridgerOf(model sentenceModel, atoms []string) Abridger {
	wordsOf := func(atom string) []string { return strings.Fields(model.Sentence(atom)) }
	var sentences [][]string
	for _, atom := range atoms {
		sentences = append(sentences, wordsOf(atom))
	}
	slices.SortFunc(sentences, slices.Compare)
	sentences = slices.CompactFunc(sentences, slices.Equal)
	var pairs []string
	// Backward, an atom comes before any that it starts with, and so is replaced first.
	for _, atom := range slices.Backward(atoms) {
		own, shared := wordsOf(atom), 0
		at, _ := slices.BinarySearchFunc(sentences, own, slices.Compare)
		for _, neighbour := range []int{at - 1, at + 1} {
			if neighbour >= 0 && neighbour < len(sentences) {
				shared = max(shared, sharedStart(own, sentences[neighbour]))
			}
		}
		pairs = append(pairs, atom, cmp.Or(abridged(own, shared), atom))
	}
	return Abridger{strings.NewReplacer(pairs...)}
}

// abridged goes as far as the first word that is not shared. It skips most of a long way there.
func abridged(words []string, shared int) string {
	const leastWords, mostWords = 3, 8
	kept, end := max(leastWords, shared+1), "…"
	if len(words) <= kept+1 {
		kept, end = len(words), ""
	}
	if last := min(shared, kept-1); last >= mostWords {
		return strings.Join(words[:leastWords], " ") + "… " + strings.Join(words[last:kept], " ") + end
	}
	return strings.Join(words[:kept], " ") + end
}

func sharedStart(a, b []string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// A Look says how a file's realizations are shown.
type Look struct {
	Pretty   bool
	Abridger Abridger
}

// Whole gives the realization at an index as the user likes to read it.
func (l Look) Whole(r *Result, index int) string {
	if l.Pretty || r.expanded {
		return r.Prose[index]
	}
	return r.Realizations[index].Text
}

// Brief is for where there is little room.
func (l Look) Brief(r *Result, index int) string {
	text := r.Realizations[index].Text
	switch abridged := l.Abridger.Abridge(text); {
	case abridged == text:
		return l.Whole(r, index)
	case l.Pretty:
		return r.style.Pretty(abridged)
	default:
		return abridged
	}
}
