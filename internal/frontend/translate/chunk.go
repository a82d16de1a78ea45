package translate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/frontend/compose"
)

// expression gives the tilings of a chunk: a choice of the first span, each followed by the tilings of the
// words that it leaves. Those that are shared get a name that starts with a prefix, as does the whole.
func (c chart) expression(prefix string, words []string) *compose.Node {
	named := func(kind string, from, to int, terms []*compose.Node) []*compose.Node {
		name := fmt.Sprintf("%s-%s-%d-%d", prefix, kind, from+1, to)
		return []*compose.Node{compose.Named(name, strings.Join(words[from:to], " "), compose.Sequence(terms...))}
	}
	from, to := c.bounds()
	startingAt, uses := make([][]chart, to), make([]int, to+1)
	for _, rivals := range c.byWords() {
		startingAt[rivals[0].from] = append(startingAt[rivals[0].from], rivals)
		uses[rivals[0].to]++
	}
	rest := make([][]*compose.Node, to+1)
	for at := to - 1; at >= from; at-- {
		var ways [][]*compose.Node
		for _, rivals := range startingAt[at] {
			first, end := rivals.anyOne(), rivals[0].to
			if len(rivals) > 1 && len(c) > len(rivals) {
				first = named("span", at, end, first)
			}
			ways = append(ways, slices.Concat(first, rest[end]))
		}
		if rest[at] = anyOf(ways); len(ways) > 1 || at == from && len(c) > 1 || len(rest[at]) > 1 && uses[at] > 1 {
			rest[at] = named("words", at, to, rest[at])
		}
	}
	return rest[from][0]
}

func (c chart) anyOne() []*compose.Node {
	ways := make([][]*compose.Node, len(c))
	for i, s := range c {
		ways[i] = []*compose.Node{s.expression()}
	}
	return anyOf(ways)
}

// anyOf gives the terms of a choice among sequences. Each has the weight 1, since its tiles hold the scores.
func anyOf(ways [][]*compose.Node) []*compose.Node {
	if len(ways) < 2 {
		return slices.Concat(ways...)
	}
	choices := make([]compose.Choice, len(ways))
	for i, terms := range ways {
		choices[i] = compose.Choice{Node: compose.Sequence(terms...), Weights: []float64{1}}
	}
	return []*compose.Node{compose.Or(choices...)}
}
