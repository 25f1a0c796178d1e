package container

import (
	"slices"
	"sync"
	"unsafe"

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

// Kept empties a table that waits in a pool. A large one goes, since it would count against the program's memory.
func Kept[T any](table []T) []T {
	const mostBytes = 1 << 20
	if uintptr(cap(table))*unsafe.Sizeof(table[0]) > mostBytes {
		return nil
	}
	return table[:0]
}

// Gathering is where the items of a list of unknown length wait, so that it is allocated once.
// The lifetime walk does not see them.
type Gathering struct{ Items []object.Value }

var gatherings = sync.Pool{New: func() any { return new(Gathering) }}

// Gather starts a list.
func Gather() *Gathering { return gatherings.Get().(*Gathering) }

// Add appends an item.
func (g *Gathering) Add(item object.Value) {
	if len(g.Items) == cap(g.Items) {
		g.Items = slices.Grow(g.Items, len(g.Items)) // append alone grows long slices too slowly
	}
	g.Items = append(g.Items, item)
}

// List ends the gathering, with the result of Appended.
func (g *Gathering) List(t *object.Thread) object.Value {
	list := Appended(t, g.Items)
	clear(g.Items)
	g.Items = Kept(g.Items)
	gatherings.Put(g)
	return list
}
