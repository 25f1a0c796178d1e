package kernel

import (
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// A learner's kernel is idle nearly always, and a class has many. So after a pause we give the
// system back the memory that the last cells no longer need, which Go would keep for minutes.
const (
	idlePause   = 3 * time.Second
	worthReturn = 4 << 20 // bytes allocated since the last time
)

// newIdleTimer returns a stopped timer that returns memory when it fires.
func newIdleTimer() *time.Timer {
	var before atomic.Uint64
	timer := time.AfterFunc(idlePause, func() {
		allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(allocated)
		if now := allocated[0].Value.Uint64(); now-before.Load() > worthReturn {
			before.Store(now)
			debug.FreeOSMemory()
		}
	})
	timer.Stop()
	return timer
}
