package importer

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/system/floats"
)

// A side is an end of a text.
type side int

const (
	start side = iota
	end
)

// An edge is a set of the ways in which a text can be at one side.
type edge uint8

const (
	letter edge = 1 << iota
	space
	empty
)

type shape struct {
	edges [2]edge
	// size counts derivations.
	size float64
}

// A rewriter changes the rules of a grammar that has no recursion.
type rewriter struct {
	*Grammar
	shapes map[*Node]shape
	// rule is the one that is being changed.
	rule *Rule
	// steps counts the nodes that were split or expanded, and is there to stop a grammar that would grow without end.
	steps int
}

const mostSteps = 2_000_000

// typicalList is a guess at the length of a list that is an input.
const typicalList = 20

func (r *rewriter) shape(n *Node) shape {
	s, known := r.shapes[n]
	if known || n == nil {
		return s
	}
	// This serves for a variable whose values lead back to it.
	s = shape{[2]edge{letter, letter}, 1}
	r.shapes[n] = s
	switch n.Kind {
	case Text:
		s.edges = [2]edge{edgeOf(n.Text, strings.HasPrefix), edgeOf(n.Text, strings.HasSuffix)}
	case Sequence, join, Permutation:
		s.edges = [2]edge{empty, empty}
		for i, arg := range n.Args {
			own := r.shape(arg)
			if s.edges = [2]edge{then(s.edges[start], own.edges[start]), then(own.edges[end], s.edges[end])}; n.Kind == Permutation {
				s.size *= float64(i + 1)
			}
			s.size *= own.size
		}
	case Choice:
		s = shape{}
		for _, arg := range n.Args {
			own := r.shape(arg)
			s = shape{[2]edge{s.edges[start] | own.edges[start], s.edges[end] | own.edges[end]}, s.size + own.size}
		}
	case Reference:
		s = r.shape(n.Rule.Body)
	case Pick:
		s = r.shape(n.Args[1])
	case Modified:
		s.size = r.shape(n.Args[0]).size
	case Input:
		if n.Variable.IsList {
			s.size = typicalList
		} else if values := n.Variable.Values; values != nil {
			// A variable cannot be split, so it must be of one kind at each side.
			s = r.shape(values)
			for at, e := range s.edges {
				if s.edges[at] = letter; e&letter == 0 {
					s.edges[at] = space
				}
			}
		}
	}
	r.shapes[n] = s
	return s
}

func edgeOf(text string, has func(text, part string) bool) edge {
	switch {
	case text == "":
		return empty
	case has(text, " "):
		return space
	}
	return letter
}

// then gives the edge of one text with another behind it.
func then(outer, inner edge) edge {
	if outer&empty == 0 {
		return outer
	}
	return outer&^empty | inner
}

// expanded gives the body of a reference.
func (r *rewriter) expanded(n *Node) *Node {
	r.steps += 10
	return n.Rule.Body.substituted(n.Bound, n.Args)
}

// peel gives the outermost argument at a side, a node of the others, and a function that puts two such together.
func peel(n *Node, at side) (outer, rest *Node, rejoin func(outer, rest *Node) *Node) {
	together := func(parts ...*Node) *Node {
		if n.Kind == join && len(parts) > 1 && !slices.Contains(parts, nil) {
			return &Node{Kind: join, Args: parts}
		}
		return Concat(parts...)
	}
	if last := len(n.Args) - 1; at == end {
		return n.Args[last], together(n.Args[:last]...), func(outer, rest *Node) *Node { return together(rest, outer) }
	}
	return n.Args[0], together(n.Args[1:]...), func(outer, rest *Node) *Node { return together(outer, rest) }
}

// restricted gives the derivations that have one of some edges at a side, and their share of the probability.
func (r *rewriter) restricted(n *Node, at side, wanted edge) (*Node, float64) {
	r.steps++
	switch own := r.shape(n).edges[at]; {
	case own&wanted == 0:
		return nil, 0
	case own&^wanted == 0 || r.steps > mostSteps:
		return n, 1
	}
	switch n.Kind {
	case Reference:
		return r.restricted(r.expanded(n), at, wanted)
	case Pick:
		body, share := r.restricted(n.Args[1], at, wanted)
		return n.withBody(body), share
	case Choice:
		args, weights := make([]*Node, len(n.Args)), make([]float64, len(n.Args))
		for i, arg := range n.Args {
			args[i], weights[i] = r.restricted(arg, at, wanted)
			weights[i] *= n.Weights[i]
		}
		return Weighted(args, weights), floats.Sum(weights) / floats.Sum(n.Weights)
	case Sequence, join:
		outer, rest, rejoin := peel(n, at)
		full, fullShare := r.restricted(outer, at, wanted&^empty)
		_, emptyShare := r.restricted(outer, at, empty)
		args, weights := []*Node{rejoin(full, rest), nil}, []float64{fullShare, 0}
		if emptyShare > 0 {
			args[1], weights[1] = r.restricted(rest, at, wanted)
			weights[1] *= emptyShare
		}
		return Weighted(args, weights), floats.Sum(weights)
	}
	return n, 1
}

func (n *Node) withBody(body *Node) *Node {
	if body == nil {
		return nil
	}
	pick := *n
	pick.Args = []*Node{n.Args[0], body}
	return &pick
}

// A `join` or a `form` lists its derivations. It is given at most mostListed if its argument can be split, and else mostUnsplit.
const mostListed, mostUnsplit = 5000, 60_000

// atEdge changes the smallest parts at a side of a node that hold its outermost word, or any that are small enough. onReference, if it
// is not nil, stands in for expanding a large reference.
func (r *rewriter) atEdge(n *Node, at side, change, onReference func(*Node) *Node) *Node {
	again := func(arg *Node) *Node { return r.atEdge(arg, at, change, onReference) }
	if r.steps++; n == nil {
		return nil
	}
	switch isLarge := r.shape(n).size > mostListed && r.steps <= mostSteps; {
	case n.Kind == Sequence:
		outer, rest, rejoin := peel(n, at)
		switch edge := r.shape(outer).edges[at]; {
		case edge == space && outer.Kind == Text && strings.TrimSpace(outer.Text) == "":
			return rejoin(outer, again(rest))
		case edge&empty == 0:
			return rejoin(again(outer), rest)
		case isLarge:
			full, share := r.restricted(outer, at, letter|space)
			return Weighted([]*Node{rejoin(again(full), rest), again(rest)}, []float64{share, 1 - share})
		}
	case isLarge && n.Kind == Reference && onReference != nil:
		return onReference(n)
	case isLarge && n.Kind == Reference:
		return again(r.expanded(n))
	case n.Kind == Choice && (isLarge || len(n.Args) <= 3 && r.shape(n).size > mostListed/50):
		return n.mapped(again)
	case n.Kind == Pick:
		return n.withBody(again(n.Args[1]))
	}
	return change(n)
}

// texts gives each text of a node with its probability, or nil if they are too many or not known.
func (r *rewriter) texts(n *Node, depth int) (all []weightedText) {
	const deepest = 200
	if n == nil || depth > deepest || r.shape(n).size > mostListed {
		return nil
	}
	switch n.Kind {
	case Text:
		return []weightedText{{n.Text, 1}}
	case Reference:
		return r.texts(n.Rule.Body, depth+1)
	case Input:
		return r.texts(n.Variable.Values, depth+deepest/4)
	case Pick:
		return r.texts(n.Args[1], depth+1)
	case Permutation:
		return nil
	case Sequence, join:
		all = []weightedText{{"", 1}}
	}
	for i, arg := range n.Args {
		own, heads := r.texts(arg, depth+1), all
		if own == nil || len(own)*max(len(all), 1) > mostListed*mostListed/100 {
			return nil
		} else if n.Kind == Sequence || n.Kind == join {
			all = nil
		}
		for _, t := range own {
			switch n.Kind {
			case Choice:
				all = append(all, weightedText{t.text, t.weight * n.Weights[i] / floats.Sum(n.Weights)})
			case Modified:
				all = append(all, weightedText{n.Modifier.Apply(oneLine(t.text)), t.weight})
			default:
				for _, head := range heads {
					all = append(all, weightedText{head.text + t.text, head.weight * t.weight})
				}
			}
		}
	}
	return all
}

type weightedText struct {
	text   string
	weight float64
}

func listed(texts []weightedText) *Node {
	choices, weights := make([]*Node, len(texts)), make([]float64, len(texts))
	for i, t := range texts {
		choices[i], weights[i] = Literal(t.text), t.weight
	}
	return Weighted(choices, weights)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// bottomUp changes the body of each rule after those of the rules that it uses.
func (r *rewriter) bottomUp(change func(*Node) *Node) {
	isDone := map[*Rule]bool{}
	for _, root := range r.Rules {
		Use(root).eachUsed(isDone, func(rule *Rule) {
			r.rule = rule
			rule.Body = change(rule.Body)
		})
	}
}
