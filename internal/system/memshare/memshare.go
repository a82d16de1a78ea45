// Package memshare lets parallel searches share one memory limit by need, so that each may use all of it.
//
// A search reserves memory as it grows. If the others hold too much, it gives back all that it has, waits for
// more, and starts again. Its result is thus the one that it would give alone.
package memshare

import (
	"context"
	"runtime"
	"runtime/debug"

	"golang.org/x/sync/semaphore"
)

type pool struct {
	*semaphore.Weighted
	size int64
}

type poolKey struct{}

// With gives a context whose searches share some bytes.
func With(ctx context.Context, bytes int64) context.Context {
	return context.WithValue(ctx, poolKey{}, &pool{semaphore.NewWeighted(bytes), bytes})
}

// A Reservation is one search's part. A nil one is unlimited.
type Reservation struct {
	pool  *pool
	bytes int64
}

// Reserve waits for some bytes, or for the whole pool if that is smaller. It gives nil if the context has no pool.
func Reserve(ctx context.Context, bytes int64) (*Reservation, error) {
	p, shared := ctx.Value(poolKey{}).(*pool)
	if !shared {
		return nil, nil
	}
	r := &Reservation{p, min(bytes, p.size)}
	if err := p.Acquire(ctx, r.bytes); err != nil {
		return nil, err
	}
	return r, nil
}

// Grow reports whether the reservation covers some bytes, or can be made to with no wait.
func (r *Reservation) Grow(bytes int64) bool {
	if r == nil || min(bytes, r.pool.size) <= r.bytes {
		return true
	}
	// The margin spares most calls the pool's lock.
	wanted := min(bytes+bytes/8, r.pool.size)
	if !r.pool.TryAcquire(wanted - r.bytes) {
		return false
	}
	r.bytes = wanted
	return true
}

// Release gives everything back.
func (r *Reservation) Release() {
	if r != nil {
		r.pool.Release(r.bytes)
	}
}

// ForJobs gives a context whose searches share a memory limit by need, and how many of them to run at
// once. More than there are cores would only use up each other's time limits.
func ForJobs(ctx context.Context, memory int64, jobs int) (context.Context, int) {
	const leastForCollector = 32 << 20
	// The collector is told the limit too, above what the models and the source already take.
	var taken runtime.MemStats
	runtime.ReadMemStats(&taken)
	debug.SetMemoryLimit(max(leastForCollector, memory) + int64(taken.HeapAlloc))
	return With(ctx, memory), min(jobs, runtime.GOMAXPROCS(0))
}
