package object

import (
	"sync/atomic"
	"unsafe"
)

// Go gives out memory a page at a time, and a page has left the processor's caches by the time that it comes round again.
// Fetched a line for each object, it keeps the program waiting every time. Fetched all at once, the waits overlap.
const (
	goPage    = 8 << 10
	cacheLine = 64
	// goHeader is what Go puts before a larger object.
	goHeader = 8
)

// Warm takes an object that has just been allocated. If it is the first on its page, the rest of that is fetched.
func (h *Header) Warm() {
	if uintptr(unsafe.Pointer(h))%goPage <= goHeader {
		warmPage(unsafe.Pointer(h), 1)
	}
}

// Warmed is Warm for a new slice, which it returns. That may be the first to reach into a page without starting there.
func Warmed[T any](items []T) []T {
	first := unsafe.SliceData(items)
	if size := uintptr(cap(items)) * unsafe.Sizeof(*first); size > 0 && (uintptr(unsafe.Pointer(first))+size-1)%goPage < size+goHeader {
		warmPage(unsafe.Pointer(first), size)
	}
	return items
}

// highestPage is how far the heap has been seen to reach. There is one heap, so it is the process's.
var highestPage atomic.Uintptr

// warmPage leaves out a page that was never used: to read it before writing would take two faults instead of one.
//
//go:noinline
func warmPage(object unsafe.Pointer, size uintptr) {
	if page := (uintptr(object) + size - 1) / goPage; page > highestPage.Load() {
		highestPage.Store(page)
	} else {
		fetchRest(object, size)
	}
}

// fetchRest returns what it has read only so that the reads are not left out. Other goroutines may be writing there.
//
//go:noinline
//go:norace
//go:nocheckptr
func fetchRest(object unsafe.Pointer, size uintptr) (mixed byte) {
	last := unsafe.Add(object, size-1)
	for ahead := (^uintptr(last) % goPage) &^ (cacheLine - 1); ahead > 0; ahead -= cacheLine {
		last = unsafe.Add(last, cacheLine)
		mixed ^= *(*byte)(last)
	}
	return mixed
}
