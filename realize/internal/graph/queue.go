package graph

// A MinQueue is a binary heap. Unlike container/heap it does not box its items, of which there are millions.
type MinQueue[T any] []queued[T]

type queued[T any] struct {
	priority float64
	Item     T
}

// Push adds an item.
func (q *MinQueue[T]) Push(priority float64, item T) {
	*q = append(*q, queued[T]{priority, item})
	for h, i := *q, len(*q)-1; i > 0 && h[i].priority <= h[(i-1)/2].priority; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

// Pop takes out the item of least priority.
func (q *MinQueue[T]) Pop() (priority float64, item T) {
	h := *q
	top, last := h[0], len(h)-1
	h[0], h = h[last], h[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && h[child+1].priority < h[child].priority {
			child++
		}
		if h[i].priority < h[child].priority {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	*q = h
	return top.priority, top.Item
}
