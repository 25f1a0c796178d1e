//go:build unix

package object

import (
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The page after an object's may belong to nobody, so reading even a byte of it would end the process.
func TestFetchingStaysInTheLastPageOfAnObject(t *testing.T) {
	const guard = 64 << 10 // a multiple of every system's page
	memory, err := unix.Mmap(-1, 0, 3*guard, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Munmap(memory) }()
	end := guard + int(-uintptr(unsafe.Pointer(&memory[0]))%guard)
	if err := unix.Mprotect(memory[end:], unix.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	page := memory[end-goPage : end]
	for size := 1; size <= goPage; size++ {
		clear(page)
		want, lastLine := byte(0), page[goPage-cacheLine:]
		for i := range lastLine {
			lastLine[i] = 1
		}
		if size <= goPage-cacheLine {
			want = 1
		}
		if got := fetchRest(unsafe.Pointer(&page[0]), uintptr(size)); got != want {
			t.Fatalf("after an object of %d bytes, the page's last line was read %d times, want %d", size, got, want)
		}
	}
}
