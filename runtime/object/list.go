package object

import "slices"

// NewList returns a list that takes over items.
func (t *Thread) NewList(items []Value) *List {
	list := &List{Header: Header{shape: t.exact[KindList]}, Items: items}
	list.Warm()
	return list
}

// listRoom is how many items a list that starts with so many has room for.
var listRoom = [InlineItems + 1]uint8{4, 2, 2, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12, 16, 16, 16, 16}

// MakeList returns a list of n items for the caller to fill.
func (t *Thread) MakeList(n int) *List {
	if uint(n) > InlineItems {
		return t.NewList(t.makeItems(n))
	}
	room := listRoom[n]
	list := t.spareLists[room]
	switch {
	case list != nil:
		t.spareLists[room] = list.Items[0].List()
		list.Items[0].Clear()
		list.Items = list.Items[:n]
		return list
	case room == 2:
		block := new(inlineList[[2]Value])
		list, block.Items = &block.List, block.items[:n]
	case room == 4:
		block := new(inlineList[[4]Value])
		list, block.Items = &block.List, block.items[:n]
	case room == 8:
		block := new(inlineList[[8]Value])
		list, block.Items = &block.List, block.items[:n]
	case room == 12:
		block := new(inlineList[[12]Value])
		list, block.Items = &block.List, block.items[:n]
	default:
		block := new(inlineList[[InlineItems]Value])
		list, block.Items = &block.List, block.items[:n]
	}
	list.Warm()
	list.shape = t.exact[KindList]
	return list
}

func (t *Thread) makeItems(n int) []Value {
	if spare := t.spareItems; n <= cap(spare) && 2*n >= cap(spare) {
		t.spareItems = nil
		return spare[:n]
	}
	if n > longestKept {
		return makeLong[Value](n, n)
	}
	return Warmed(slices.Grow([]Value(nil), n))[:n] // this keeps what Go rounds up to
}

// inlineList puts a short list and its first items in one allocation.
type inlineList[Items any] struct {
	List
	items Items
}

// Append adds v at the end.
func (l *List) Append(v Value) {
	if l.HasRoom() {
		l.AppendInRoom(v)
		return
	}
	l.makeRoom()
	l.Items = append(l.Items, v)
}

// HasRoom reports whether the list can take an item without growing.
func (l *List) HasRoom() bool { return len(l.Items) < l.Allocated && len(l.Items) < cap(l.Items) }

// AppendInRoom is Append for such a list.
func (l *List) AppendInRoom(v Value) {
	n := len(l.Items)
	l.Items = l.Items[:n+1]
	l.Items[n] = v
}

// makeRoom grows in longer strides than append does, each of which leaves garbage.
func (l *List) makeRoom() {
	const quadrupleBelow, doubleBelow, halveBelow = 8, 1 << 18, 1 << 23
	l.NoteResize(len(l.Items) + 1)
	switch n := len(l.Items); {
	case n < cap(l.Items):
	case n < doubleBelow:
		l.Expect(max(pick(n < quadrupleBelow, 3*n, n), l.Allocated-n))
	default:
		l.Expect(n / pick(n < halveBelow, 2, 4))
	}
}

// Expect makes room for n more items, which sys.getsizeof does not show.
func (l *List) Expect(n int) {
	items := makeLong[Value](len(l.Items), len(l.Items)+n)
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
		l.Items = makeLong[Value](0, l.Allocated)
	}
}
