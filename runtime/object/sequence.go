package object

import "unsafe"

// Tuple is a tuple.
type Tuple struct {
	Header
	Items []Value
}

// List is a list.
type List struct {
	Header
	Items []Value
	// Allocated is the capacity that CPython's list would have, if above len(Items).
	Allocated int
}

// Slice is a slice.
type Slice struct {
	Header
	Start, Stop, Step Value
}

// MappingProxy is a read-only view of a mapping.
type MappingProxy struct {
	Header
	Mapping Value
}

// ListIterator walks List, which is nil once it is exhausted.
type ListIterator struct {
	Header
	List *List
	Next int
}

// TupleIterator walks Tuple, which is nil once it is exhausted.
type TupleIterator struct {
	Header
	Tuple *Tuple
	Next  int
}

// HasItem reports whether the iterator, which may be a list's, is not at its end.
func (it *TupleIterator) HasItem() bool {
	return it.Tuple != nil && uint(it.Next) < uint(len(it.Tuple.Items))
}

// Take advances an iterator that has an item.
func (it *TupleIterator) Take() Value {
	it.Next++
	return it.Tuple.Items[it.Next-1]
}

// RangeIterator walks a range whose numbers fit a machine word.
type RangeIterator struct {
	Header
	Next, Step, Left int
}

// IndexIterator walks an object through __getitem__; Sequence is Nil once it is exhausted.
type IndexIterator struct {
	Header
	Sequence Value
	Next     int
}

// inlineTuple puts a short tuple and its items in one allocation.
type inlineTuple[Items any] struct {
	Tuple
	items Items
}

// MakeTuple returns a tuple of n items for the caller to fill.
func (t *Thread) MakeTuple(n int) *Tuple {
	var tuple *Tuple
	switch n {
	case 0:
		return t.emptyTuple
	case 1:
		block := new(inlineTuple[[1]Value])
		tuple, block.Items = &block.Tuple, block.items[:]
	case 2:
		block := new(inlineTuple[[2]Value])
		tuple, block.Items = &block.Tuple, block.items[:]
	case 3:
		block := new(inlineTuple[[3]Value])
		tuple, block.Items = &block.Tuple, block.items[:]
	case 4:
		block := new(inlineTuple[[4]Value])
		tuple, block.Items = &block.Tuple, block.items[:]
	case 5, 6:
		block := new(inlineTuple[[6]Value])
		tuple, block.Items = &block.Tuple, block.items[:n:n]
	case 7, 8:
		block := new(inlineTuple[[8]Value])
		tuple, block.Items = &block.Tuple, block.items[:n:n]
	case 9, 10, 11, 12:
		block := new(inlineTuple[[12]Value])
		tuple, block.Items = &block.Tuple, block.items[:n:n]
	case 13, 14, 15, 16:
		block := new(inlineTuple[[16]Value])
		tuple, block.Items = &block.Tuple, block.items[:n:n]
	default:
		tuple = &Tuple{Items: makeLong[Value](n, n)}
	}
	tuple.Warm()
	tuple.shape = t.exact[KindTuple]
	return tuple
}

// MaxLeafItems is the length of the longest tuple that MakeLeafTuple makes.
const MaxLeafItems = InlineItems

// MakeLeafTuple is MakeTuple for at least one item, if none of them will ever be a heap value.
func (t *Thread) MakeLeafTuple(n int) *Tuple {
	tuple := (*Tuple)(t.leaves.carve(unsafe.Sizeof(Tuple{}) + uintptr(n)*unsafe.Sizeof(Value{})))
	tuple.shape, tuple.Items = t.exact[KindTuple], (*[MaxLeafItems]Value)(behind(tuple))[:n:n]
	return tuple
}

// NewTuple returns a tuple with a copy of items.
func (t *Thread) NewTuple(items ...Value) *Tuple {
	tuple := t.MakeTuple(len(items))
	if len(items) > 8 {
		copy(tuple.Items, items)
		return tuple
	}
	CopyFew(tuple.Items, items)
	return tuple
}

// Tuple is NewTuple as a Value.
func (t *Thread) Tuple(items ...Value) Value { return t.NewTuple(items...).Value() }

// Len counts the items; a nil tuple, as of no keywords, has none.
func (tuple *Tuple) Len() int {
	if tuple == nil {
		return 0
	}
	return len(tuple.Items)
}

// InlineItems is how many items can share an allocation with their list or tuple.
const InlineItems = 16

// NewSlice returns slice(start, stop, step).
func (t *Thread) NewSlice(start, stop, step Value) *Slice {
	return &Slice{Header{shape: t.exact[KindSlice]}, start, stop, step}
}

// NewMappingProxy returns a read-only view of mapping.
func (t *Thread) NewMappingProxy(mapping Value) Value {
	proxy := Make[MappingProxy](t, MappingProxyType)
	proxy.Mapping = mapping
	return proxy.Value()
}
