package amr

import "slices"

// A reified concept stands for a role: be-located-at-91 for :location. Its entry names that role, its host's, and its value's.
func (n *node) reified() (role, host, value string) {
	names := slices.Concat(n.entry[":reifies"], []string{"", ""})
	return names[0], names[1], names[2]
}

// absorb takes a reified concept that hangs from its host, and puts the role in its place. It reports whether the edge is done with.
func (l Lexicon) absorb(host *node, e *edge) bool {
	r := e.to
	if !r.is(":reifies") || e.isMention {
		return false
	}
	role, hostRole, value := r.reified()
	if e.role != hostRole+"-of" {
		return false
	}
	if title := r.edge(value); role == "title" && title != nil && !title.isMention && host.concept == "person" && host.edge("name") == nil {
		// A person who is a friend is just a friend.
		r.gather(title.to)
		r.take(value)
		host.concept, host.entry = title.to.concept, title.to.entry.under(entry{person: nil})
		title.to.replace(host)
		r.replace(host)
		return true
	}
	l.dissolve(r, host)
	return true
}

// dereified gives what stands for a reified concept that has its host below it.
func (l Lexicon) dereified(r *node) *node {
	role, hostRole, valueRole := r.reified()
	host, value := r.edge(hostRole), r.edge(valueRole)
	switch isFull := host != nil && !host.isMention; {
	case isFull && (host.isEvent() && role != "title" || value == nil):
		l.dissolve(r, r.take(hostRole).to)
		return host.to
	case len(r.entry[verb]) > 0 && host != nil && value != nil:
		return r
	case (role == "mod" || role == "title") && value != nil && !value.isMention:
		r.gather(r.take(valueRole).to)
		value.to.edges = slices.DeleteFunc(value.to.edges, func(e *edge) bool { return host != nil && e.isMention && e.to == host.to })
		value.to.add("domain", r.take(hostRole))
		return r.replace(value.to)
	case host == nil:
		fragment := &node{class: adverb}
		l.dissolve(r, fragment)
		return fragment
	}
	be := l.newNode("be-01")
	be.add("arg1", r.take(hostRole))
	be.add("polarity", r.take("polarity"))
	l.dissolve(r, be)
	return be
}

// dissolve gives a host the role that a reified concept stands for, and that concept's other edges.
func (l Lexicon) dissolve(r, host *node) {
	role, _, valueRole := r.reified()
	value := r.take(valueRole)
	if value == nil && role == "quant" {
		value = r.take("arg3")
	}
	switch {
	case role == "mode":
		host.add(role, &edge{to: l.newNode("interrogative")})
	case value == nil && len(r.entry[adverb]) > 0:
		host.add("mod", &edge{to: &node{concept: r.entry[adverb][0], class: adverb, entry: r.entry}})
	case value != nil && !value.isMention:
		r.gather(value.to)
	}
	if value != nil && r.with("polarity", "-") != nil && role != "mod" && role != "quant" {
		r.take("polarity")
		role = "not " + role
	}
	host.add(role, value)
	r.replace(host)
}

// gather moves to a reified concept's value the arguments that describe it, such as a degree.
func (n *node) gather(value *node) {
	for _, e := range n.edges {
		if other := n.entry[":as-"+e.role]; other != nil {
			n.edges = n.except(e)
			value.add(other[0], e)
		}
	}
}
