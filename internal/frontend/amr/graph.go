package amr

import (
	"slices"
	"strings"

	"github.com/widl-lang/widl/internal/text/english"
)

// A node is an instance of a concept, or a constant.
type node struct {
	// concept is in lower case, unless it is a quoted text.
	concept            string
	isConstant, isText bool
	edges              []*edge

	entry entry
	class string
	// replacement stands for a node that normalizing took away.
	replacement *node
	parent      *node
	isMentioned bool
}

// An edge's role is in lower case, and has no colon.
type edge struct {
	role string
	to   *node
	// isMention says that the node is given in full elsewhere.
	isMention bool
}

// edge gives the first that has the first role, or else the second, and so on.
func (n *node) edge(roles ...string) *edge {
	for _, role := range roles {
		if e := n.find(func(e *edge) bool { return e.role == role }); e != nil {
			return e
		}
	}
	return nil
}

func (n *node) find(matches func(*edge) bool) *edge {
	if i := slices.IndexFunc(n.edges, matches); i >= 0 {
		return n.edges[i]
	}
	return nil
}

// with gives the edge of a role to a concept, or nil.
func (n *node) with(role, concept string) *edge {
	return n.find(func(e *edge) bool { return e.role == role && e.to.concept == concept })
}

// except leaves out some edges, which may be nil.
func (n *node) except(left ...*edge) []*edge {
	return slices.DeleteFunc(slices.Clone(n.edges), func(e *edge) bool { return slices.Contains(left, e) })
}

// take removes an edge and gives it, or nil.
func (n *node) take(roles ...string) *edge {
	e := n.edge(roles...)
	n.edges = n.except(e)
	return e
}

// add gives an edge, unless it is nil, a new role here.
func (n *node) add(role string, e *edge) {
	if e != nil {
		n.edges = append(n.edges, &edge{role, e.to, e.isMention})
	}
}

func (e *edge) isNumbered(prefix string) bool {
	number, found := strings.CutPrefix(e.role, prefix)
	return found && number != "" && strings.Trim(number, "0123456789") == ""
}

func (e *edge) isArgument() bool { return e.isNumbered("arg") }

func (n *node) operands() (operands []*edge) {
	for _, e := range n.edges {
		if e.isNumbered("op") || e.isNumbered("snt") || n.class == conjunction && e.isArgument() {
			operands = append(operands, e)
		}
	}
	return operands
}

// inChain looks at a node's edges, and then at those of the verb that it is a modal of.
func (n *node) inChain(matches func(*edge) bool) *edge {
	if e := n.find(matches); e != nil || n.class != modal {
		return e
	}
	return n.edge(content).to.inChain(matches)
}

func (n *node) hasMode(mode string) bool {
	return n.inChain(func(e *edge) bool { return e.role == "mode" && e.to.concept == mode }) != nil
}

// contains reports whether a node or any below it matches.
func (n *node) contains(matches func(*node) bool) bool {
	return matches(n) || n.find(func(e *edge) bool { return !e.isMention && e.to.contains(matches) }) != nil
}

// isEvent reports whether a node can be a clause.
func (n *node) isEvent() bool {
	switch n.class {
	case conjunction:
		return slices.ContainsFunc(n.operands(), (*edge).isEvent)
	case adjective:
		return n.subject() != nil
	}
	return n.class == verb || n.class == modal
}

func (e *edge) isEvent() bool { return !e.isMention && e.to.isEvent() }

// subject is that of a verb in the active, or of an adjective.
func (n *node) subject() *edge {
	switch {
	case n.entry[":subject"] != nil:
		return n.edge(append([]string{"domain"}, n.entry[":subject"]...)...)
	case n.class == adjective:
		return n.edge("domain", "arg1", "arg0")
	case n.is(intransitive):
		return n.edge("arg0", "arg1")
	}
	return n.edge("arg0")
}

func (n *node) isPerson() bool {
	return n.is(person) || n.is(male) || n.is(female) || n.concept != "it" && english.Pronouns[n.concept] != nil
}

const unknown = "amr-unknown"

// asks reports whether a phrase holds a question word.
func (e *edge) asks() bool {
	return !e.isMention && !e.isEvent() && (e.to.concept == unknown || e.to.find((*edge).asks) != nil)
}
