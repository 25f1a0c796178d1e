package importer

import (
	"runtime"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The first imports fill megabytes of heap that the process has never touched, and the faults on
// those pages are a fifth of their time. So another core takes the faults, a little ahead of the allocator.
const (
	pagesAhead = 2 << 20 // bytes, and so the most that is wasted
	pagesPiece = 128 << 10
)

// There is one heap, so these are the process's.
var (
	preparedEnd atomic.Uintptr
	preparing   atomic.Bool
)

// preparePages has the memory that follows a new object made resident. It changes no contents.
func preparePages(newest unsafe.Pointer) {
	start := uintptr(newest) &^ (pagesPiece - 1)
	if preparedEnd.Load() >= start+pagesAhead*3/4 || runtime.GOMAXPROCS(0) == 1 || preparing.Swap(true) {
		return
	}
	go func() {
		defer preparing.Store(false)
		for at := max(start, preparedEnd.Load()); at < start+pagesAhead; at += pagesPiece {
			if _, _, err := unix.Syscall(unix.SYS_MADVISE, at, pagesPiece, unix.MADV_POPULATE_WRITE); err != 0 {
				return // Go has not mapped so far yet, or Linux is older than 5.14
			}
			preparedEnd.Store(at + pagesPiece)
		}
	}()
}
