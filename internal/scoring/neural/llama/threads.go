package llama

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// A worker holds the scratch space of one thread.
type worker struct {
	block   block
	scratch []float32
}

func (w *worker) floats(count int) []float32 {
	w.scratch = slices.Grow(w.scratch[:0], count)[:count]
	return w.scratch
}

// A pool shares loops among threads. A batch has hundreds of them, and each is shorter than it takes to wake a thread, so between
// loops the threads spin.
type pool struct {
	workers []worker
	current atomic.Pointer[loop]
}

type loop struct {
	count      int
	do         func(int, *worker)
	next, done atomic.Int64
}

func newPool() *pool {
	const mostThreads = 8 // With more, a small model waits on memory.
	return &pool{workers: make([]worker, min(runtime.GOMAXPROCS(0), mostThreads))}
}

// start runs the other threads until stop is called.
func (p *pool) start() (stop func()) {
	var running sync.WaitGroup
	p.current.Store(&loop{})
	for i := 1; i < len(p.workers); i++ {
		running.Go(func() {
			for l := p.current.Load(); l != nil; l = p.current.Load() {
				p.help(l, &p.workers[i])
				spinUntil(func() bool { return p.current.Load() != l })
			}
		})
	}
	return func() {
		p.current.Store(nil)
		running.Wait()
	}
}

// spinUntil keeps giving way, so that a server's other work is not held up.
func spinUntil(holds func() bool) {
	const spinsPerYield = 2000
	for spins := 0; !holds(); spins++ {
		if spins%spinsPerYield == 0 {
			runtime.Gosched()
		}
	}
}

// inParallel calls do for each number below count.
func (p *pool) inParallel(count int, do func(int, *worker)) {
	l := &loop{count: count, do: do}
	p.current.Store(l)
	p.help(l, &p.workers[0])
	spinUntil(func() bool { return int(l.done.Load()) == count })
}

// help takes neighbouring numbers, so the kernels can fetch ahead, and fewer of them toward the end, so the threads finish together.
func (p *pool) help(l *loop, w *worker) {
	for {
		share := max((l.count-int(l.next.Load()))/(2*len(p.workers)), 1)
		first := int(l.next.Add(int64(share))) - share
		if first >= l.count {
			return
		}
		end := min(first+share, l.count)
		for i := first; i < end; i++ {
			l.do(i, w)
		}
		l.done.Add(int64(end - first))
	}
}
