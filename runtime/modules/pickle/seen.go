package pickle

import (
	"unsafe"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// seen is the pickler's memo: a table keyed by address, which can be emptied without visiting its cells.
type seen struct {
	// entries keeps the objects, so that no address is used again.
	entries []remembered
	cells   []seenCell
	// era marks the cells in use.
	era uint32
}

type remembered struct {
	index int
	value object.Value
}

type seenCell struct {
	id      uintptr
	at, era uint32
}

// cell returns where v is, or else where it belongs. There must be cells.
func (s *seen) cell(v object.Value) *seenCell {
	const golden = 0x9E3779B97F4A7C15
	// Objects that are neighbours in memory get cells that are, which spares the processor's cache.
	id := address(v)
	for i := id>>10*golden>>32 + id>>4; ; i++ {
		if c := &s.cells[i&uintptr(len(s.cells)-1)]; c.era != s.era || c.id == id {
			return c
		}
	}
}

func address(v object.Value) uintptr { return uintptr(unsafe.Pointer(v.Header())) }

// find returns the index of v, or -1.
func (s *seen) find(v object.Value) int {
	if len(s.entries) > 0 {
		if c := s.cell(v); c.era == s.era {
			return s.entries[c.at].index
		}
	}
	return -1
}

// add enters an object, or gives it another index.
func (s *seen) add(v object.Value, index int) {
	if 2*len(s.entries) >= len(s.cells) {
		s.grow()
	}
	if c := s.cell(v); c.era == s.era {
		s.entries[c.at].index = index
	} else {
		c.id, c.at, c.era = address(v), uint32(len(s.entries)), s.era
		s.entries = append(s.entries, remembered{index, v})
	}
}

func (s *seen) grow() {
	const fewest = 64
	size := max(2*len(s.cells), fewest)
	s.cells, s.era, s.entries = make([]seenCell, size), 1, append(make([]remembered, 0, size/2), s.entries...)
	for at, entry := range s.entries {
		*s.cell(entry.value) = seenCell{address(entry.value), uint32(at), s.era}
	}
}

func (s *seen) empty() {
	clear(s.entries)
	if s.entries, s.era = container.Kept(s.entries), s.era+1; s.era == 0 || s.entries == nil {
		*s = seen{}
	}
}
