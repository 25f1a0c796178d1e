package sets

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// A table is the cells of a hash table: a byte each if there are few, and otherwise four.
// Having no pointers, it costs Go's collector nothing. An empty one stands for minCells vacant cells.
type table []byte

// A cell holds a position among the entries, or one of these. Zeroed memory reads as vacant.
const (
	vacated = -1
	vacant  = -2
)

const (
	minCells       = 8
	maxNarrowCells = 256
	wideCell       = 4
	neighbours     = 9
)

func tableBytes(size int) int {
	if size > maxNarrowCells {
		return size * wideCell
	}
	return size
}

func (c table) isWide() bool { return len(c) > maxNarrowCells }

func (c table) size() int {
	if c.isWide() {
		return len(c) / wideCell
	}
	return max(len(c), minCells)
}

// bytesAt points into the table. Checking the bounds would take as long as the rest of a probe.
func (c table) bytesAt(offset int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(c)), offset)
}

func (c table) wide(cell int) uint32 {
	return binary.LittleEndian.Uint32((*[wideCell]byte)(c.bytesAt(cell * wideCell))[:])
}

// lowBits is the part of a wide cell that holds a position.
func (c table) lowBits() uint32 { return uint32(len(c))/wideCell - 1 }

// digest is what the rest holds of the item's hash. It spares a search most visits to the entries, which in a large set miss the cache.
func (c table) digest(hash int64) uint32 {
	const spread = 0x9E3779B97F4A7C15
	return uint32(uint64(hash)*spread>>32) &^ c.lowBits()
}

func (c table) get(cell int) int {
	if c.isWide() {
		return int(c.wide(cell)&c.lowBits()) + vacant
	}
	return int(*(*byte)(c.bytesAt(cell))) + vacant
}

// rulesOut reports whether a cell that is in use shows that its item has another hash.
func (c table) rulesOut(cell int, hash int64) bool {
	return c.isWide() && c.wide(cell)^c.digest(hash) > c.lowBits()
}

// set takes a hash of zero for a cell that is not in use.
func (c table) set(cell, position int, hash int64) {
	if c.isWide() {
		binary.LittleEndian.PutUint32(c[cell*wideCell:], uint32(position-vacant)|c.digest(hash))
	} else {
		c[cell] = byte(position - vacant)
	}
}

// nextInUse returns the first cell from a given one on that holds a position, or else vacant for that.
func (c table) nextInUse(from int) (cell, position int) {
	if c.isWide() {
		if cell = c.firstWith(0xFFFFFFFE_FFFFFFFE, from*wideCell) >> 2; cell < 0 {
			return 0, vacant
		}
	} else if cell = c.firstWith(0xFEFEFEFE_FEFEFEFE, from); cell < 0 {
		return 0, vacant
	}
	return cell, c.get(cell)
}

// firstWith returns the first byte from offset on that has any bit of a repeating mask, or -1.
// It reads eight at a time, since a branch for each would be guessed wrongly.
func (c table) firstWith(mask uint64, offset int) int {
	for ; offset < len(c); offset = offset&^7 + 8 {
		if word := binary.LittleEndian.Uint64((*[8]byte)(c.bytesAt(offset &^ 7))[:]) & mask >> (offset * 8 & 63); word != 0 {
			return offset + bits.TrailingZeros64(word)>>3
		}
	}
	return -1
}

// probe visits runs of neighbouring cells, jumping by the rest of the hash between them.
type probe struct {
	cell, start, mask int
	rest              uint64
}

func (c table) probe(hash int64) probe {
	mask := c.size() - 1
	return probe{int(hash) & mask, int(hash) & mask, mask, uint64(hash)}
}

func (p probe) next() probe {
	if p.cell++; p.cell > p.start+neighbours || p.start+neighbours > p.mask {
		p.rest >>= 5
		p.start = (p.start*5 + 1 + int(p.rest)) & p.mask
		p.cell = p.start
	}
	return p
}

// replace changes the first cell on a hash's path that holds old.
func (c table) replace(hash int64, old, position int) {
	p := c.probe(hash)
	for c.get(p.cell) != old {
		p = p.next()
	}
	c.set(p.cell, position, hash)
}
