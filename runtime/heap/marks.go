package heap

import (
	"math/bits"
	"unsafe"

	"obtype/runtime/object"
)

// cellOf numbers the 16-byte cells of memory; no object is smaller.
func cellOf(h *object.Header) uintptr { return uintptr(unsafe.Pointer(h)) >> 4 }

// marks is a set of objects: a hash table of the pages that they lie in, with a bit for each cell.
type marks struct {
	pages []markedPage
	used  int
	shift uint8 // leaves as many bits of a hash as number the pages
}

type markedPage struct {
	key   uintptr // zero if vacant, since no object lies that low
	cells [markedCells / 64]uint64
}

const markedCells, fewPages = 512, 16

// place returns the page with a key, or the vacant one where it belongs.
func (m *marks) place(key uintptr) *markedPage {
	const spread = 0x9E3779B97F4A7C15
	for at := uint64(key) * spread >> (m.shift & 63); ; at++ {
		if page := &m.pages[at&uint64(len(m.pages)-1)]; page.key == key || page.key == 0 {
			return page
		}
	}
}

func (m *marks) has(v value) bool {
	cell := cellOf(v.Header())
	return m.used > 0 && m.place(cell / markedCells).cells[cell%markedCells/64]>>(cell%64)&1 != 0
}

// add reports whether v is new to the set.
func (m *marks) add(v value) bool {
	if 2*m.used >= len(m.pages) {
		m.grow()
	}
	cell := cellOf(v.Header())
	page := m.place(cell / markedCells)
	if page.key == 0 {
		page.key = cell / markedCells
		m.used++
	}
	word, bit := &page.cells[cell%markedCells/64], uint64(1)<<(cell%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

func (m *marks) grow() {
	old := m.pages
	m.pages = make([]markedPage, max(4*len(old), fewPages))
	m.shift = uint8(bits.LeadingZeros64(uint64(len(m.pages) - 1)))
	for i := range old {
		if old[i].key != 0 {
			*m.place(old[i].key) = old[i]
		}
	}
}

// keepOnly removes the objects that other lacks.
func (m *marks) keepOnly(other *marks) {
	for i := range m.pages {
		if page := &m.pages[i]; page.key != 0 {
			for at, cells := range other.place(page.key).cells {
				page.cells[at] &= cells
			}
		}
	}
}

// empty keeps the table if the next use, likely of the same size, would fill much of it.
func (m *marks) empty() {
	if len(m.pages) > 16*max(m.used, fewPages) {
		m.pages = nil
	}
	clear(m.pages)
	m.used = 0
}

// counts numbers the references to objects. Most have one, for which a mark is far quicker than a map.
type counts struct {
	some marks
	more map[*object.Header]int
}

func (c *counts) isEmpty() bool    { return c.some.used == 0 }
func (c *counts) has(v value) bool { return c.some.has(v) }

func (c *counts) increase(v value) {
	if c.some.add(v) {
		return
	} else if c.more == nil {
		c.more = map[*object.Header]int{}
	}
	c.more[v.Header()]++
}

// decrease reports whether that was the last.
func (c *counts) decrease(v value) bool {
	if c.more[v.Header()] > 0 {
		c.more[v.Header()]--
		return false
	}
	cell := cellOf(v.Header())
	c.some.place(cell / markedCells).cells[cell%markedCells/64] &^= 1 << (cell % 64)
	return true
}
