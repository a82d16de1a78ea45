package realize

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/widl-lang/widl/realize/ngram"
)

func list(operator string, args []string) string {
	return operator + "(" + strings.Join(args, ", ") + ")"
}

// chunks cuts words into runs, and writes each in a format.
func chunks(words []string, length int, format string) (runs []string) {
	for run := range slices.Chunk(words, length) {
		runs = append(runs, fmt.Sprintf(format, strings.Join(run, " ")))
	}
	return runs
}

func shuffled(args []string) []string {
	args = slices.Clone(args)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(args), func(i, j int) { args[i], args[j] = args[j], args[i] })
	return args
}

// withAlternatives makes a choice between each word and two from later in the text.
func withAlternatives(words []string, count int) (choices []string) {
	for i, word := range words[:count] {
		choices = append(choices, list("or", []string{word, words[i+30], words[i+60]}))
	}
	return choices
}

func nested(operator string, args []string, fanOut int) string {
	for len(args) > 1 {
		var groups []string
		for group := range slices.Chunk(args, fanOut) {
			groups = append(groups, list(operator, group))
		}
		args = groups
	}
	return args[0]
}

// Each shape makes an expression of about twenty words from running text.
var shapes = []struct {
	name  string
	write func(words []string) string
	set   func(*Options)
}{
	{name: "choices", write: func(w []string) string { return list("interleave", shuffled(withAlternatives(w, 15))) }},
	{name: "locks", write: func(w []string) string { return list("interleave", shuffled(chunks(w[:30], 2, "lock(%s)"))) }},
	{name: "merges-7x3", write: func(w []string) string { return list("interleave", chunks(w[:21], 3, "%s")) }},
	{name: "merges-10x2", write: func(w []string) string { return list("interleave", chunks(w[:20], 2, "%s")) }},
	{name: "merges-4x8", write: func(w []string) string { return list("interleave", chunks(w[:32], 8, "%s")) }},
	{name: "shuffles", write: func(w []string) string {
		return list("interleave{2 1 3 4 5 6 7 -> 0.2, other perms -> 0.3, shuffles -> proportional 0.5}", chunks(w[:21], 3, "%s"))
	}},
	{name: "penalty", write: func(w []string) string { return list("interleave{perms -> exp_mov_pen 1}", w[:20]) }},
	{name: "penalty-shuffled", write: func(w []string) string { return list("interleave{perms -> exp_mov_pen 1}", shuffled(w[:20])) }},
	{name: "penalty-choices", write: func(w []string) string { return list("interleave{perms -> exp_mov_pen 1}", withAlternatives(w, 20)) }},
	{name: "nested-plain", write: func(w []string) string { return nested("interleave", shuffled(w[:18]), 3) }},
	{name: "nested-merges", write: func(w []string) string {
		var clauses []string
		for c := range slices.Chunk(w[:20], 5) {
			clauses = append(clauses, c[0]+" "+list("interleave", shuffled(c[1:])))
		}
		return list("interleave", clauses)
	}},
	{name: "nested-perms", write: func(w []string) string { return nested("interleave{perms -> 1}", withAlternatives(w, 25), 5) }},
	{name: "nested-binary", write: func(w []string) string {
		return nested("interleave{perms -> exp_mov_pen 1}", withAlternatives(w, 24), 2)
	}},
	{name: "optional", write: func(w []string) string { return list("interleave", shuffled(chunks(w[:20], 1, "or(%s, eps)"))) },
		set: func(o *Options) { o.Words = 2 }},
	{name: "optional-penalty", write: func(w []string) string {
		return list("interleave{perms -> exp_mov_pen 1}", chunks(w[:20], 1, "or(%s, eps)"))
	}, set: func(o *Options) { o.Words = 2 }},
	{name: "repeated", write: func(w []string) string { return list("interleave", shuffled(slices.Repeat(w[:8], 3))) }},
	{name: "unknown", write: func(w []string) string {
		return list("interleave", shuffled(append(strings.Fields("qa qb qc qd qe qf qg qh qi qj qk ql"), w[:12]...)))
	}},
	{name: "two-models", write: func(w []string) string { return list("interleave", shuffled(w[:20])) },
		set: func(o *Options) { o.Models = append(o.Models, WeightedModel{ngram.English(), 0.5}) }},
	{name: "k=1000", write: func(w []string) string { return list("interleave", shuffled(w[:20])) }, set: func(o *Options) { o.K = 1000 }},
}

func BenchmarkShapes(b *testing.B) {
	words := quoted(newsWords(b))
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			options := Options{Scoring: under(newsModel(b)), Timeout: 2 * time.Second}
			if shape.set != nil {
				shape.set(&options)
			}
			for b.Loop() {
				var t trial
				for i := range 20 {
					t.search(b, mustCompile(b, shape.write(words[1000*i:])), options)
				}
				t.report(b)
			}
		})
	}
}
