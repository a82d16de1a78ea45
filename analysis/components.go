package analysis

// eachComponent visits the strongly connected components of a graph, each after all those that it
// leads to. The slice is valid only during the visit. This is Tarjan's algorithm with a stack of its
// own, since a chain of names can be as long as a file.
func eachComponent(nodes int, successors func(node int) []int, visit func(component []int)) {
	type frame struct{ node, nextEdge, openBefore int }
	const unseen, done = 0, -1
	var (
		// number is a node's place in open, counting from 1.
		number = make([]int, nodes)
		lowest = make([]int, nodes)
		open   []int
		frames []frame
	)
	enter := func(node int) {
		frames = append(frames, frame{node, 0, len(open)})
		open = append(open, node)
		number[node], lowest[node] = len(open), len(open)
	}
	for root := range nodes {
		if number[root] == unseen {
			enter(root)
		}
		for len(frames) > 0 {
			top := &frames[len(frames)-1]
			if edges := successors(top.node); top.nextEdge < len(edges) {
				// An edge to a new node is met again once that node is finished.
				next := edges[top.nextEdge]
				if number[next] == unseen {
					enter(next)
					continue
				}
				if number[next] != done {
					lowest[top.node] = min(lowest[top.node], lowest[next])
				}
				top.nextEdge++
				continue
			}
			if lowest[top.node] == number[top.node] {
				component := open[top.openBefore:]
				for _, member := range component {
					number[member] = done
				}
				visit(component)
				open = open[:top.openBefore]
			}
			frames = frames[:len(frames)-1]
		}
	}
}
