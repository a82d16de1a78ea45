package amr

import (
	"cmp"
	"slices"
	"strings"
)

// The roles that normalizing makes. No role in a file has a space.
const (
	// content leads from a modal to its verb.
	content = "modal of"
	// relative leads to a node that has a mention of this one.
	relative = "relative clause"
)

// normalize gives the root of a tree that the grammar can write from the top down.
func (l Lexicon) normalize(root *node) *node {
	top := &node{edges: []*edge{{to: l.rewrite(root)}}}
	l.supplyVerb(top.edges[0])
	top.span()
	return top.edges[0].to
}

// supplyVerb makes "there is a pub here" of a noun that stands for a sentence.
func (l Lexicon) supplyVerb(e *edge) {
	switch n := e.to; {
	case e.isMention:
	case n.class == conjunction && (n.isEvent() || len(n.operands()) == 1):
		for _, operand := range n.operands() {
			l.supplyVerb(operand)
		}
	case (n.class == noun || n.class == pronoun) && (n.edge("location", "time", "cause", "condition") != nil || n.hasMode("interrogative")):
		e.to = l.copula(n, "arg1", "location")
	}
}

// rewrite follows the tree as it was written, and gives the node to stand for this one.
func (l Lexicon) rewrite(n *node) *node {
	for i := 0; i < len(n.edges); i++ {
		e := n.edges[i]
		if other := l["*"][":as-"+e.role]; other != nil {
			e.role = other[0]
		}
		if e.role == "wiki" || l.absorb(n, e) {
			n.edges, i = n.except(e), i-1
			continue
		}
		if e.role == "polarity" && e.to.concept == unknown {
			*e = edge{role: "mode", to: l.newNode("interrogative")}
		}
		if e.to.concept == "amr-choice" && n.class == verb && n.edge("mode") == nil {
			n.add("mode", &edge{to: l.newNode("interrogative")})
		}
		if role, isInverse := strings.CutSuffix(e.role, "-of"); isInverse && l["*"][":"+e.role] == nil && !strings.HasPrefix(role, "prep-") {
			e.role = relative
			e.to.add(role, &edge{to: n, isMention: true})
		}
		if !e.isMention {
			e.to = l.rewrite(e.to)
		}
	}
	slices.SortStableFunc(n.edges, func(a, b *edge) int { return cmp.Compare(a.rank(), b.rank()) })
	result := l.rewriteHead(n)
	if result.edge("domain") != nil && result.class != adjective && result.class != modal {
		subject := result.take("domain")
		result = l.copula(result, "arg2")
		result.edges = slices.Insert(result.edges, 0, &edge{"arg1", subject.to, subject.isMention})
	}
	return result
}

// rank puts subjects before objects, and op9 before op10.
func (e *edge) rank() string {
	switch {
	case e.role == "domain":
		return ""
	case e.isArgument(), e.isNumbered("op"), e.isNumbered("snt"):
		return string(rune(len(e.role))) + e.role
	}
	return "~"
}

var clauseRoles = []string{"polarity", "mode", "polite", "time", "condition", "concession", "cause", "frequency", "duration"}

// copula gives a "be" that has a node in a role, and takes from it the edges that belong to a clause.
func (l Lexicon) copula(n *node, role string, moreRoles ...string) *node {
	be := l.newNode("be-01")
	be.add(role, &edge{to: n})
	n.edges = slices.DeleteFunc(n.edges, func(e *edge) bool {
		moves := slices.Contains(clauseRoles, e.role) || slices.Contains(moreRoles, e.role) || e.to.is(opener) || e.to.is(preverb)
		if moves {
			be.edges = append(be.edges, e)
		}
		return moves
	})
	return be
}

// replace gives a node's edges to another.
func (n *node) replace(with *node) *node {
	with.edges, n.edges, n.replacement = append(with.edges, n.edges...), nil, with
	return with
}

func (l Lexicon) rewriteHead(n *node) *node {
	full := func(roles ...string) bool { e := n.edge(roles...); return e != nil && !e.isMention }
	switch {
	case n.is(":reifies"):
		return l.dereified(n)
	case n.concept == "truth-value" && full(relative):
		question := n.take(relative).to
		question.edges = question.except(question.find(func(e *edge) bool { return e.to == n }))
		question.add("mode", &edge{to: l.newNode("interrogative")})
		return n.replace(question)
	case strings.HasSuffix(n.concept, "-quantity") && full("unit"):
		return n.replace(n.take("unit").to)
	case n.is(focus) && full("op1"):
		operand := n.take("op1").to
		operand.add("mod", &edge{to: l.newNode(n.concept)})
		return n.replace(operand)
	case n.class == modal:
		n.raise()
	case n.class == conjunction && n.isEvent():
		n = l.withNegationInside(n)
		n.distribute()
	}
	return n
}

// withNegationInside follows De Morgan's laws.
func (l Lexicon) withNegationInside(n *node) *node {
	not, dual := n.with("polarity", "-"), map[string]string{"and": "or", "or": "and"}[n.concept]
	if not == nil || dual == "" {
		return n
	}
	n.edges = n.except(not)
	for _, e := range n.operands() {
		if own := e.to.with("polarity", "-"); own != nil {
			e.to.edges = e.to.except(own)
		} else if e.to.add("polarity", not); e.isEvent() && e.to.class == conjunction {
			e.to = l.withNegationInside(e.to)
		}
	}
	return n.replace(l.newNode(dual))
}

// raise leaves a modal's subject to its verb. One with no verb is an adjective or a verb itself.
func (n *node) raise() {
	own := n.find(func(e *edge) bool { return (e.isArgument() && e.role != "arg0" || e.role == "domain") && e.isEvent() })
	if own == nil {
		if n.class = verb; n.is(adjective) {
			n.class = adjective
		}
		return
	}
	own.role = content
	n.edges = slices.DeleteFunc(n.edges, func(e *edge) bool {
		if e.role != "arg0" && e.role != "arg1" {
			return false
		}
		isShared := own.to.contains(func(below *node) bool { return below.find(func(o *edge) bool { return o.to == e.to }) != nil })
		if !isShared && e.role == "arg1" && own.to.class == verb && own.to.subject() == nil {
			own.to.add("arg0", e)
			return true
		}
		return isShared
	})
}

// distribute gives the mode of a coordination of clauses to each, and its other modifiers to the first.
func (n *node) distribute() {
	operands := n.operands()
	clauses := slices.DeleteFunc(slices.Clone(operands), func(e *edge) bool { return !e.isEvent() })
	for _, e := range n.except(operands...) {
		if e.isMention && e.to.contains(func(below *node) bool { return below == n }) {
			continue
		}
		for i, clause := range clauses {
			if i == 0 || e.role == "mode" {
				clause.to.add(e.role, e)
			}
		}
		if n.edges = n.except(e); clauses[0].to.class == conjunction {
			clauses[0].to.distribute()
		}
	}
}

// span decides where each node is given in full: as near the start of the sentence as can be told, and with a verb before its
// complements. The other edges to it become mentions.
func (n *node) span() {
	for _, e := range n.edges {
		for e.to.replacement != nil {
			e.to = e.to.replacement
		}
		if e.isMention = e.to.parent != nil; !e.isMention {
			e.to.parent = n
		}
	}
	if own := n.edge(content); own != nil && own.isMention {
		own.role, n.class = "arg1", adjective
	}
	n.edges = slices.DeleteFunc(n.edges, func(e *edge) bool { return e.isMention && (e.role == relative || e.to == n) })
	for _, e := range n.edges {
		if !e.isMention {
			e.to.span()
		} else if e.to != n.parent {
			e.to.isMentioned = true
		}
	}
}
