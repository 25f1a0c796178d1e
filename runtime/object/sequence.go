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
	default:
		tuple = &Tuple{Items: make([]Value, n)}
	}
	tuple.shape = t.exact[KindTuple]
	return tuple
}

// MaxLeafItems is the length of the longest tuple that MakeLeafTuple makes.
const MaxLeafItems = 8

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

// NewList returns a list that takes over items.
func (t *Thread) NewList(items []Value) *List {
	return &List{Header: Header{shape: t.exact[KindList]}, Items: items}
}

// InlineItems is how many items can share an allocation with their list or tuple.
const InlineItems = 8

// MakeList returns a list of n items for the caller to fill.
func (t *Thread) MakeList(n int) *List {
	var list *List
	switch {
	case n > InlineItems:
		return t.NewList(make([]Value, n))
	case n > 4:
		block := new(inlineList[[InlineItems]Value])
		list, block.Items = &block.List, block.items[:n]
	case n == 1 || n == 2:
		block := new(inlineList[[2]Value])
		list, block.Items = &block.List, block.items[:n]
	default:
		block := new(inlineList[[4]Value])
		list, block.Items = &block.List, block.items[:n]
	}
	list.shape = t.exact[KindList]
	return list
}

// inlineList puts a short list and its first items in one allocation.
type inlineList[Items any] struct {
	List
	items Items
}

// Append adds v at the end.
func (l *List) Append(v Value) {
	if !l.AppendInPlace(v) {
		l.makeRoom()
		l.Items = append(l.Items, v)
	}
}

// AppendInPlace is Append, unless the list would have to grow.
func (l *List) AppendInPlace(v Value) bool {
	n := len(l.Items)
	if n >= l.Allocated || n >= cap(l.Items) {
		return false
	}
	l.Items = l.Items[:n+1]
	l.Items[n] = v
	return true
}

// makeRoom grows in longer strides than append does, each of which leaves garbage.
func (l *List) makeRoom() {
	const doubleBelow = 1 << 18
	l.NoteResize(len(l.Items) + 1)
	if n := len(l.Items); n == cap(l.Items) && n < doubleBelow {
		l.Expect(max(n, l.Allocated-n))
	}
}

// Expect makes room for n more items, which sys.getsizeof does not show.
func (l *List) Expect(n int) {
	items := make([]Value, len(l.Items), len(l.Items)+n)
	copy(items, l.Items)
	l.Replace(items)
}

// Replace gives the list other items, and drops the old ones if they lie inside it.
func (l *List) Replace(items []Value) {
	if liesBehind(l.Items, l) {
		clear(l.Items)
	}
	l.Items = items
}

// NoteResize updates Allocated before the length becomes n.
func (l *List) NoteResize(n int) {
	old := max(l.Allocated, len(l.Items))
	roomy := (n + n>>3 + 6) &^ 3
	switch {
	case n <= old && n >= old/2:
		l.Allocated = old
	case n == 0:
		l.Allocated = 0
	case n-len(l.Items) > roomy-n:
		l.Allocated = (n + 3) &^ 3
	default:
		l.Allocated = roomy
	}
	if cap(l.Items) == 0 && n > 0 {
		l.Items = make([]Value, 0, l.Allocated)
	}
}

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
