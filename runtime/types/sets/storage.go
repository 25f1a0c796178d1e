package sets

import (
	"cmp"
	"math/bits"
	"sync"
	"unsafe"

	"obtype/runtime/object"
)

// inlineSet puts a small set, its first entries and its first tables in one allocation.
type inlineSet[Entries, Cells any] struct {
	Set
	entryRoom Entries
	cellRoom  Cells
}

const (
	// usualEntries is the room that a set of unknown size starts with.
	usualEntries     = 4
	maxInlineEntries = 16
	maxInlineCells   = 32
)

// New returns an empty set.
func New(t *object.Thread) *Set { return NewSized(t, 0) }

// NewSized returns an empty set with room for n items, which neither its order nor sys.getsizeof shows.
// Zero stands for an unknown number.
func NewSized(t *object.Thread, n int) *Set {
	return allocate(t, object.KindSet, cmp.Or(n, usualEntries))
}

func allocate(t *object.Thread, kind object.Kind, n int) (s *Set) {
	switch {
	case n <= 1:
		block := new(inlineSet[[1]entry, [8]byte])
		s, block.entries, block.cells = &block.Set, block.entryRoom[:0], block.cellRoom[:0]
	case n <= 4:
		block := new(inlineSet[[4]entry, [maxInlineCells]byte])
		s, block.entries, block.cells = &block.Set, block.entryRoom[:0], block.cellRoom[:0]
	case n <= 7:
		block := new(inlineSet[[7]entry, [maxInlineCells]byte])
		s, block.entries, block.cells = &block.Set, block.entryRoom[:0], block.cellRoom[:0]
	case n <= 10:
		block := new(inlineSet[[10]entry, [maxInlineCells]byte])
		s, block.entries, block.cells = &block.Set, block.entryRoom[:0], block.cellRoom[:0]
	case n <= maxInlineEntries:
		block := new(inlineSet[[maxInlineEntries]entry, [maxInlineCells]byte])
		s, block.entries, block.cells = &block.Set, block.entryRoom[:0], block.cellRoom[:0]
	default:
		s = &Set{entries: object.Warmed(make([]entry, 0, n))}
	}
	s.Warm()
	t.InitExact(&s.Header, kind)
	return s
}

// newFor returns an empty instance of class that is about to take the items of an iterable, which may be Nil.
func newFor(t *object.Thread, class *object.Type, iterable object.Value) *Set {
	n := usualEntries
	switch kind := iterable.Exact(); {
	case class.Spec() == nil:
		return object.New[Set](t, class)
	case Is(iterable):
		n = Of(iterable).Len()
	case kind == object.KindDict:
		n = iterable.Dict().Len()
	case kind == object.KindList || kind == object.KindTuple || kind == object.KindStr:
		n = max(n, min(iterable.Header().KnownSize(), 2*maxInlineEntries)) // of more, many may be equal
	}
	return allocate(t, class.InstanceKind(), n)
}

// spareEntries holds, by the logarithm of their number, the entries that sets have outgrown.
var spareEntries [14]sync.Pool

// reserve makes room for n entries in all.
func (s *Set) reserve(n int) {
	if n > cap(s.entries) {
		s.moveEntries(n)
	}
}

func (s *Set) moveEntries(least int) {
	old, class := s.entries, max(bits.Len(uint(least)-1), 3)
	var spare *entry
	if class < len(spareEntries) {
		spare, _ = spareEntries[class].Get().(*entry)
	}
	if spare != nil {
		s.entries = unsafe.Slice(spare, 1<<class)[:len(old)]
	} else {
		s.entries = object.Warmed(make([]entry, len(old), 1<<class))
	}
	copy(s.entries, old)
	clear(old)
	first, class := unsafe.SliceData(old), bits.TrailingZeros(uint(cap(old)))
	isInline := uintptr(unsafe.Pointer(first)) == uintptr(unsafe.Pointer(s))+unsafe.Sizeof(*s)
	if class < len(spareEntries) && cap(old) == 1<<class && !isInline {
		spareEntries[class].Put(first)
	}
}

// clearTable gives the set a table of vacant cells.
func (s *Set) clearTable(size int) {
	if size <= cap(s.cells) && cap(s.cells) <= maxInlineCells {
		s.cells = s.cells[:size]
		clear(s.cells)
	} else {
		s.cells = make(table, tableBytes(size))
	}
}

// Clear removes every item.
func (s *Set) Clear() {
	if cap(s.entries) > maxInlineEntries || cap(s.cells) > maxInlineCells {
		s.entries, s.cells = nil, nil
	}
	clear(s.entries)
	s.entries, s.cells, s.filled = s.entries[:0], s.cells[:0], 0
}

// takeOver gives s the items of a set that is done with.
func (s *Set) takeOver(other *Set) {
	s.Clear()
	s.entries, s.cells, s.filled = other.entries, other.cells, other.filled
	other.entries, other.cells, other.filled = nil, nil, 0
}
