package object

import (
	"sync/atomic"
	"unsafe"
)

// A leaf is an immutable object that points only at itself and at its built-in shape, which
// the world keeps: a short str, an int of a few words, a tuple of numbers, a date. Go's collector
// need not look inside one, so leaves are carved from blocks of plain bytes. That is
// several times cheaper than allocating each, but one live leaf keeps its whole block.

const leafAlignment = 16

// leafBlockSize is zero where leaves are allocated one by one.
var leafBlockSize atomic.Uintptr

// NoteLiveBytes is told the size of the process's heap after each collection.
// Blocks shrink as it grows, which bounds what sparse ones can waste.
func NoteLiveBytes(size int) {
	const large, small = 6912, 1792 // sizes that Go allocates in long runs
	switch {
	case size < 12<<20:
		leafBlockSize.Store(large)
	case size < 32<<20:
		leafBlockSize.Store(small)
	default:
		leafBlockSize.Store(0)
	}
}

func init() { NoteLiveBytes(0) }

// leafBlock is given out from its end; the first free bytes are still to be had.
type leafBlock struct {
	start unsafe.Pointer
	free  uintptr
}

// carve returns size zeroed bytes.
func (b *leafBlock) carve(size uintptr) unsafe.Pointer {
	if b.free < size {
		b.renew(size)
	}
	b.free = (b.free - size) &^ (leafAlignment - 1)
	return unsafe.Add(b.start, b.free)
}

//go:noinline
func (b *leafBlock) renew(least uintptr) {
	b.free = max(leafBlockSize.Load(), (least+leafAlignment-1)&^(leafAlignment-1))
	b.start = unsafe.Pointer(unsafe.SliceData(make([]byte, b.free)))
}

// behind returns the address just after an object.
func behind[T any](object *T) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(object), unsafe.Sizeof(*object))
}

// NewLeaf is New for an object that will never change, nor hold a heap value.
func NewLeaf[T any](t *Thread, class *Type) *T {
	if class.spec == nil || class.root.capacity > 0 {
		return New[T](t, class)
	}
	h := (*Header)(t.leaves.carve(unsafe.Sizeof(*new(T))))
	h.shape = class.root
	return (*T)(unsafe.Pointer(h))
}
