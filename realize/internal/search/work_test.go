package search_test

import (
	"context"
	"flag"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/widl-lang/widl/internal/system/memshare"
	"github.com/widl-lang/widl/realize"
	"github.com/widl-lang/widl/realize/ngram"
)

var showWork = flag.Bool("work", false, "print the work of each hard input")

func freeOrder(sentence string) string {
	return "interleave{perms -> 1}(" + strings.Join(strings.Fields(sentence), ", ") + ")"
}

// Any search is exact with or without these stages, so only its work shows that one has stopped paying. A
// ceiling is up to half above today's work, and under the work with that stage left out.
func TestEachStageKeepsAHardInputCheap(t *testing.T) {
	for _, c := range []struct {
		stage, source string
		ceiling       int
	}{
		{"tightening", freeOrder("we hope that the long winter will end soon so that our children can walk to school along the river again"), 12_000_000},
		{"multipliers", freeOrder("the bank of new york said that it would not be able to pay all of the money back by the end of the year"), 14_000_000},
		{"relaxation", freeOrder("i think you know that i know you think we have to go to new york and hong kong for a little while"), 7_000_000},
		{"symmetry", freeOrder("the zorp and the blick of quaz met a fronk in snerl with glub vrem and tazz"), 1_800_000},
		{"equal arguments", freeOrder(strings.Repeat("it is not so ", 6)), 600_000},
		{"sweep", strings.Repeat("or(the, a) or(rain, storm, snow) or(fell, came) or(and, but) ", 300), 700_000},
	} {
		options := realize.Options{Scoring: under(ngram.English()), K: 1}
		expr := mustCompile(t, c.source)
		s := newSearch(t, expr, options)
		s.Late = func() bool { return s.Work > c.ceiling }
		s.Run()
		if *showWork {
			fmt.Printf("%s: %d\n", c.stage, s.Work)
		}
		if !resultOf(s).Optimal || s.Work > c.ceiling {
			t.Errorf("%s: not proved within %d steps of work", c.stage, c.ceiling)
		}
	}
}

func TestTheDiveGivesAFairAnswerCheaply(t *testing.T) {
	const sentence, ceiling = "after a short meeting both sides agreed to talk again next week about prices and working hours at the port ", 55_000
	options, expr := realize.Options{Scoring: under(ngram.English())}, mustCompile(t, freeOrder(strings.Repeat(sentence, 5)))
	s := newSearch(t, expr, options)
	s.FindFirst()
	if *showWork {
		fmt.Println("dive:", s.Work)
	}
	if own := mustScore(t, expr, strings.Repeat(sentence, 5), options); s.Work > ceiling || resultOf(s).Realizations[0].Score < own.Score {
		t.Errorf("%d steps of work gave %v, and the sentence itself scores %v", s.Work, resultOf(s).Realizations[0], own.Score)
	}
}

func TestSearchesThatShareMemoryGiveWhatTheyGiveAlone(t *testing.T) {
	const memory, jobs = 8 << 20, 8
	// Breadth-first search needs nearly all of that for the first, and more than it for the second.
	for _, sentence := range []string{"we hope that the long winter will end very soon", "we hope that the long and bitter winter of this year will end very soon"} {
		expr, options := mustCompile(t, freeOrder(sentence)), realize.Options{Scoring: under(ngram.English()), Algorithm: realize.BreadthFirst, Memory: memory}
		alone := mustSearch(t, expr, options)
		options.Memory /= jobs
		if mustSearch(t, expr, options).Optimal {
			t.Errorf("%q is proved with an even share, and shows nothing", sentence)
		}
		options.Memory = memory
		var running sync.WaitGroup
		ctx := memshare.With(t.Context(), memory)
		for range jobs {
			running.Go(func() {
				if shared, err := realize.Search(ctx, expr, options); err != nil || !reflect.DeepEqual(shared, alone) {
					t.Errorf("%q: got %v, %v; alone it gives %v", sentence, shared, err, alone)
				}
			})
		}
		running.Wait()
		// All has been given back.
		if _, err := memshare.Reserve(context.WithoutCancel(ctx), memory); err != nil {
			t.Error(err)
		}
	}
}
