package collections

import (
	"math/bits"

	"obtype/runtime/object"
)

// ring is a queue with two ends, in a buffer whose size is a power of two.
type ring struct {
	cells []object.Value
	// first is not kept within the buffer, so that with moved it tells how far the left end has travelled.
	first, size, moved int
	// changes counts the operations that invalidate iterators.
	changes int
}

const minRing = 8

func (r *ring) at(i int) *object.Value { return &r.cells[(r.first+i)&(len(r.cells)-1)] }

func (r *ring) copyTo(cells []object.Value) []object.Value {
	if r.size == 0 {
		return cells
	}
	n := copy(cells[:r.size], r.cells[r.first&(len(r.cells)-1):])
	copy(cells[n:r.size], r.cells)
	return cells
}

func (r *ring) items() []object.Value { return r.copyTo(make([]object.Value, r.size)) }

func (r *ring) resize(size int) {
	r.cells, r.first, r.moved = r.copyTo(make([]object.Value, size)), 0, r.moved+r.first
}

// expect makes room for n items in all.
func (r *ring) expect(n int) {
	if n > len(r.cells) {
		r.resize(max(minRing, 1<<bits.Len(uint(n-1))))
	}
}

func (r *ring) push(item object.Value, left bool) {
	if r.size == len(r.cells) {
		r.expect(r.size + 1)
	}
	if left {
		r.first--
		*r.at(0) = item
	} else {
		*r.at(r.size) = item
	}
	r.size++
	r.changes++
}

func (r *ring) pop(left bool) object.Value {
	const worthReleasing = 256
	r.size--
	r.changes++
	cell := r.at(r.size)
	if left {
		cell = r.at(0)
		r.first++
	}
	item := *cell
	cell.Clear()
	if len(r.cells) > worthReleasing && r.size < len(r.cells)/8 {
		r.resize(len(r.cells) / 2)
	}
	return item
}

func (r *ring) clear() {
	if r.size > 0 {
		*r = ring{changes: r.changes + 1}
	}
}

// rotate moves n items from the right end to the left, the shorter way round.
func (r *ring) rotate(n int) {
	if r.size <= 1 {
		return
	}
	r.changes++
	n = (n%r.size + r.size) % r.size
	leftwards := n > r.size/2
	if leftwards {
		n = r.size - n
	}
	for range n {
		from, to, step := r.at(r.size-1), r.at(-1), -1
		if leftwards {
			from, to, step = r.at(0), r.at(r.size), 1
		}
		item := *from
		from.Clear()
		*to, r.first = item, r.first+step
	}
}

func (r *ring) insert(i int, item object.Value) {
	r.rotate(-i)
	r.push(item, true)
	r.rotate(i)
}

func (r *ring) remove(i int) {
	r.rotate(-i)
	r.pop(true)
	r.rotate(i)
}
