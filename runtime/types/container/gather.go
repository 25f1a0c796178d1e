package container

import (
	"sync"

	"obtype/runtime/object"
)

// Appended returns a list with a copy of items, as large as CPython's would be after appending them one by one.
func Appended(t *object.Thread, items []object.Value) object.Value {
	list := t.MakeList(len(items))
	copy(list.Items, items)
	list.Allocated = RoomAfterAppending(0, len(items))
	return list.Value()
}

// RoomAfterAppending is the capacity of a CPython list that started with room, and grew to n items.
func RoomAfterAppending(room, n int) int {
	for room < n {
		room = (room + 1 + (room+1)>>3 + 6) &^ 3
	}
	return room
}

// Gathering is where the items of a list of unknown length wait, so that it is allocated once.
// The lifetime walk does not see them.
type Gathering struct{ Items []object.Value }

var gatherings = sync.Pool{New: func() any { return new(Gathering) }}

// Gather starts a list.
func Gather() *Gathering { return gatherings.Get().(*Gathering) }

// Add appends an item.
func (g *Gathering) Add(item object.Value) { g.Items = append(g.Items, item) }

// List ends the gathering, with the result of Appended.
func (g *Gathering) List(t *object.Thread) object.Value {
	list := Appended(t, g.Items)
	clear(g.Items)
	g.Items = g.Items[:0]
	gatherings.Put(g)
	return list
}

// GrownDictRoom is how many items a dict has room for once n have been set one by one.
func GrownDictRoom(n int) int {
	if n == 0 {
		return 0
	}
	cells := 8
	for cells*2/3 < n {
		cells *= 2
	}
	return cells * 2 / 3
}

// Row is t.Tuple, for items that are often all numbers.
func Row(t *object.Thread, items ...object.Value) object.Value {
	row := MakeRow(t, len(items), AreInline(items))
	object.CopyFew(row.Items, items)
	return row.Value()
}

// MakeRow is t.MakeTuple, and cheaper for items that will all be inline.
func MakeRow(t *object.Thread, n int, inline bool) *object.Tuple {
	if inline && n > 0 && n <= object.MaxLeafItems {
		return t.MakeLeafTuple(n)
	}
	return t.MakeTuple(n)
}

// AreInline reports whether none of the values is on the heap.
func AreInline(values []object.Value) bool {
	for _, v := range values {
		if v.IsHeap() {
			return false
		}
	}
	return true
}
