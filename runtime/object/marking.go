package object

import (
	"time"
	_ "unsafe" // for linkname
)

// writeBarrier is on while Go's collector marks. Go promises to keep this variable as it is.
//
//go:linkname writeBarrier runtime.writeBarrier
var writeBarrier struct {
	enabled bool
	_       [3]byte
	_       uint64
}

// awaitMarking gives the thread's core to the collector until that has marked, or there is a request.
// Meanwhile every store to a register would pass through a barrier, and the program would only crawl.
func (t *Thread) awaitMarking() {
	const nap = 30 * time.Microsecond
	for writeBarrier.enabled && !t.attention.Load() {
		time.Sleep(nap)
	}
}
