package importer

import "strconv"

// MostDepth limits the depth of an [Import].
const MostDepth = 20

// Repeated gives from least to depth copies of a node, each half as likely as one fewer.
func Repeated(n *Node, least, depth int) *Node {
	more := Literal("")
	for range depth - least {
		more = Either(Literal(""), Concat(n, more))
	}
	if least > 0 {
		return Concat(n, more)
	}
	return more
}

// An unroller copies the rules of each cycle. A copy's level counts the references back that led to it.
type unroller struct {
	*Grammar
	depth int
	// index and component are those of Tarjan's algorithm.
	index, component map[*Rule]int
	stack            []*Rule
	bodies           map[*Rule]*Node
	copies           map[leveled]*Rule
}

type leveled struct {
	*Rule
	level int
}

func (g *Grammar) unroll(depth int) {
	u := unroller{Grammar: g, depth: depth, index: map[*Rule]int{}, component: map[*Rule]int{}, bodies: map[*Rule]*Node{}, copies: map[leveled]*Rule{}}
	for _, r := range g.Rules {
		if u.bodies[r] = r.Body; u.index[r] == 0 {
			u.findComponents(r)
		}
	}
	for _, r := range g.Rules {
		u.at(leveled{r, 0})
	}
}

func (u *unroller) findComponents(r *Rule) (lowest int) {
	lowest, start := len(u.index)+1, len(u.stack)
	u.index[r], u.stack = lowest, append(u.stack, r)
	r.Body.walk(func(n *Node) {
		if n.Kind == Reference && u.index[n.Rule] == 0 {
			lowest = min(lowest, u.findComponents(n.Rule))
		} else if n.Kind == Reference && u.component[n.Rule] == 0 {
			lowest = min(lowest, u.index[n.Rule])
		}
	})
	if lowest == u.index[r] {
		for _, member := range u.stack[start:] {
			u.component[member] = lowest
		}
		u.stack = u.stack[:start]
	}
	return lowest
}

// at gives a rule at a level. Its body is nil if it has no derivation there.
func (u *unroller) at(from leveled) *Rule {
	if known := u.copies[from]; known != nil {
		return known
	}
	r := from.Rule
	if from.level > 0 {
		r = &Rule{Name: r.Name + "-" + strconv.Itoa(from.level+1), File: r.File, IsPrivate: true, At: r.At}
		u.Rules = append(u.Rules, r)
	}
	u.copies[from] = r
	var change func(*Node) *Node
	change = func(n *Node) *Node {
		if n = n.mapped(change); n == nil || n.Kind != Reference {
			return n
		}
		to := leveled{Rule: n.Rule}
		if u.component[n.Rule] == u.component[from.Rule] {
			if to.level = from.level; u.index[n.Rule] <= u.index[from.Rule] {
				u.Lose(from.At, "%s leads back to %s, which is unrolled to a depth of %d", from.Name, n.Rule.Name, u.depth)
				to.level++
			}
		}
		if to.level >= u.depth || u.at(to).Body == nil {
			return nil
		}
		other := *n
		other.Rule = u.at(to)
		return &other
	}
	r.Body = change(u.bodies[from.Rule])
	return r
}
