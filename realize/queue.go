package realize

// push is append for slices that grow large, which append would copy twice as often.
func push[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = append(make([]T, 0, 2*len(list)+16), list...)
	}
	return append(list, item)
}

// A minQueue is a binary heap. Unlike container/heap it does not box its items, of which there are millions.
type minQueue[T any] []queued[T]

type queued[T any] struct {
	priority float64
	item     T
}

func (q *minQueue[T]) push(priority float64, item T) {
	*q = append(*q, queued[T]{priority, item})
	for h, i := *q, len(*q)-1; i > 0 && h[i].priority <= h[(i-1)/2].priority; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (q *minQueue[T]) pop() (priority float64, item T) {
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
	return top.priority, top.item
}
