package lint

import "github.com/widl-lang/widl/parser"

var _ = register(Rule{
	Name:    "impossible-perms",
	Level:   Warning,
	Summary: "Other permutations are given weight where all are listed.",
	Reason:  "No permutation is left to share the weight, so it is lost. Give it to the listed ones, or list fewer.",
	Bad:     "news = interleave{1 2 -> 0.6, 2 1 -> 0.3, other perms -> 0.1}(today, rain)",
	Good:    "news = interleave{1 2 -> 0.6, other perms -> 0.4}(today, rain)",

	operator: checkImpossiblePerms,
	bySyntax: true,
})

func checkImpossiblePerms(p *pass, o operator) {
	entry := p.weighted(o, parser.OtherPerms)
	if entry == nil {
		return
	}
	listed := 0
	for _, other := range p.entries(o) {
		if other.Kind == parser.Listed {
			listed++
		}
	}
	permutations := 1
	for n := 2; n <= len(o.Arguments) && permutations <= listed; n++ {
		permutations *= n
	}
	if permutations == listed {
		p.reportEntry(o, entry, "every permutation is listed, so the weight of `other perms` is lost")
	}
}
