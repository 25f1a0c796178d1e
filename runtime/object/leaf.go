package object

import (
	"sync/atomic"
	"unsafe"
)

// A leaf is an immutable object that points only at itself and at its built-in shape, which
// the world keeps: a short str, an int of a few words, a tuple of numbers. Go's collector
// need not look inside one, so leaves are carved from blocks of plain bytes. That is
// several times cheaper than allocating each, but one live leaf keeps its whole block.

const (
	leafAlignment = 16
	leafBlockSize = 1024
)

// heapIsLarge has leaves allocated one by one, which bounds what sparse blocks can waste.
var heapIsLarge atomic.Bool

// NoteLiveBytes is told the size of the process's heap after each collection.
func NoteLiveBytes(size int) { heapIsLarge.Store(size > 32<<20) }

// leafBlock is the part of a block that is still free.
type leafBlock struct {
	start      unsafe.Pointer
	used, size uintptr
}

// leaf returns zeroed room for a T and extra bytes behind it.
func leaf[T any](t *Thread, extra int) (object *T, behind unsafe.Pointer) {
	p := t.leaves.carve((unsafe.Sizeof(*object) + uintptr(extra) + leafAlignment - 1) &^ (leafAlignment - 1))
	return (*T)(p), unsafe.Add(p, unsafe.Sizeof(*object))
}

func (b *leafBlock) carve(size uintptr) unsafe.Pointer {
	if b.used+size > b.size {
		b.renew(size)
	}
	b.used += size
	return unsafe.Add(b.start, b.used-size)
}

func (b *leafBlock) renew(least uintptr) {
	if b.used, b.size = 0, leafBlockSize; heapIsLarge.Load() {
		b.size = least
	}
	b.start = unsafe.Pointer(unsafe.SliceData(make([]byte, b.size)))
}
