package importer

import (
	"regexp"
	"slices"
)

var wordOrSpaces = regexp.MustCompile(` +|[^ ]+`)

// spaced joins the parts of a sequence between which there may be no space. After it, all others are words apart.
func (r *rewriter) spaced(n *Node) *Node {
	if n = n.mapped(r.spaced); n == nil || n.Kind != Sequence {
		return n
	}
	var done []*Node
	for _, arg := range n.Args {
		parts := []*Node{arg}
		if arg.Kind == Text {
			parts = nil
			for _, piece := range wordOrSpaces.FindAllString(arg.Text, -1) {
				parts = append(parts, Literal(piece))
			}
		}
		for _, part := range parts {
			from := len(done)
			for i, earlier := range slices.Backward(done) {
				own := r.shape(earlier).edges[end]
				if own&letter != 0 {
					from = i
				}
				if own&empty == 0 {
					break
				}
			}
			if from < len(done) && r.shape(part).edges[start]&letter != 0 {
				done, part = done[:from], r.glued(Concat(done[from:]...), part)
			}
			done = append(done, part)
		}
	}
	return Concat(done...).Commented(n.Comment)
}

// glued joins two nodes, in the derivations where no space parts them.
func (r *rewriter) glued(left, right *Node) *Node {
	leftOpen, leftShare := r.restricted(left, end, letter|empty)
	leftClosed, _ := r.restricted(left, end, space)
	rightOpen, rightShare := r.restricted(right, start, letter|empty)
	rightClosed, _ := r.restricted(right, start, space)
	joined := r.atEdge(leftOpen, end, func(last *Node) *Node {
		return r.atEdge(rightOpen, start, func(first *Node) *Node { return r.joined(last, first) }, nil)
	}, nil)
	return Weighted(
		[]*Node{joined, Concat(leftOpen, rightClosed), Concat(leftClosed, right)},
		[]float64{leftShare * rightShare, leftShare * (1 - rightShare), 1 - leftShare})
}

// joined spells out a few plain words, since "or(light, lights)" reads better than a join.
func (r *rewriter) joined(left, right *Node) *Node {
	const mostSpelled = 6
	n, isPlain := &Node{Kind: join, Args: []*Node{left, right}}, true
	if left.Kind == join {
		n.Args = append(slices.Clip(left.Args), right)
	}
	n.walk(func(within *Node) { isPlain = isPlain && (within.Kind <= Choice || within.Kind == join) })
	if size := r.shape(n).size; isPlain && size <= mostSpelled {
		return listed(r.texts(n, 0))
	} else if size > mostUnsplit {
		r.Lose(r.rule.At, "some pieces in %s make more than %d words, so a space is left between them", r.rule.Name, mostUnsplit)
		return Concat(left, Literal(" "), right)
	}
	return n
}
