package object

import "math/bits"

// A dict has room for as many entries as CPython's would, since sys.getsizeof shows that.

// SmallestDictRoom is that of a dict with one item.
const SmallestDictRoom = 5

// roomOfCells is the capacity of the table that CPython picks when it wants at least so many cells.
func roomOfCells(least int) int { return 1 << bits.Len(uint((least|8)-1)) * 2 / 3 }

// grownCapacity is the room that a full table with so many items grows to.
func grownCapacity(used int) int { return roomOfCells(3 * used) }

// roomToMerge is what a merge asks for, to hold so many items.
func roomToMerge(items int) int { return roomOfCells((3*items + 1) / 2) }

// GrownDictRoom is how many items a dict has room for once n have been set one by one.
func GrownDictRoom(n int) (room int) {
	for room < n {
		room = grownCapacity(room)
	}
	return room
}

// grow first rounds a table that was made to measure up to CPython's size, deleted entries and all: a loop that replaces keys can tell.
func (d *Dict) grow() {
	if old, rounded := d.entries, d.roundedCapacity(); cap(old) > 0 && cap(old) < rounded {
		d.entries = append(makeLong[DictEntry](0, rounded), old...)
		d.reindex()
		d.release(old)
	} else {
		d.resize(grownCapacity(d.Len()))
	}
}

func (d *Dict) resize(capacity int) {
	old := d.entries
	d.rebuild(capacity)
	d.release(old)
}

// Cells is the size of the index that CPython has for the same capacity.
func (d *Dict) Cells() int { return 1 << bits.Len(uint(max((3*cap(d.entries)+1)/2, 8)-1)) }

func (d *Dict) roundedCapacity() int { return d.Cells() * 2 / 3 }

// makeRoomFor prepares for a merge as CPython does: only if the new items alone would not fit.
func (d *Dict) makeRoomFor(source *Dict) {
	if more := source.Len(); more > pick(len(d.entries) == 0, 0, d.roundedCapacity()) {
		d.MakeRoom(more, source.mixed)
	}
}

// MakeRoom gives the dict a table for so many more keys, which are mixed unless all are exact strs.
func (d *Dict) MakeRoom(more int, mixed bool) {
	d.resize(roomToMerge(d.Len() + more))
	d.mixed = d.mixed || mixed
}

// IsMixed reports whether the table has had a key that is not an exact str.
func (d *Dict) IsMixed() bool { return d.mixed }

// Mix prepares for the first such key, for which CPython replaces a table of strs.
func (d *Dict) Mix() {
	if d.mixed = true; d.filled > 0 {
		d.expecting = false
		d.resize(grownCapacity(d.Len()))
	}
}

// NewDictExpecting returns a dict with the table that it would grow to if n keys were set, which is negative for unknown.
// Trim must follow, before a program can see the dict.
func (t *Thread) NewDictExpecting(n int) *Dict {
	const most = 1 << 12 // nearly all the keys may turn out to be equal
	d := t.NewDictSized(pick(n <= SmallestDictRoom, max(n, 0), GrownDictRoom(min(n, most))))
	d.expecting = true
	return d
}

// Trim gives back the room that was made for keys that have not come.
func (d *Dict) Trim() {
	if !d.expecting {
		return
	}
	if d.expecting = false; GrownDictRoom(d.Len()) < cap(d.entries) {
		d.resize(GrownDictRoom(d.Len()))
	}
}
