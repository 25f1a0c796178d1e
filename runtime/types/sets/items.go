// Package sets is set and frozenset.
//
// Programs print sets, and so see the order of the hash table. Its sizes and
// its probe sequence are therefore CPython's. Most of so sparse a table is
// empty, so its cells only point into a dense row of entries.
package sets

import (
	"math/bits"
	"unsafe"

	"obtype/runtime/object"
)

// Set is a set or a frozenset.
type Set struct {
	object.Header
	entries []entry // in no order that a program sees
	cells   table
	filled  int32 // cells that are in use or vacated
	finger  int32 // where pop looks first
	hash    int64 // of a frozenset; 0 until computed
}

type entry struct {
	hash int64
	key  object.Value
}

// Len counts the items.
func (s *Set) Len() int { return len(s.entries) }

// All yields the items, and is safe against changes meanwhile.
func (s *Set) All(yield func(key object.Value) bool) {
	for key := range s.Hashed {
		if !yield(key) {
			return
		}
	}
}

// Hashed is All with the hashes.
func (s *Set) Hashed(yield func(key object.Value, hash int64) bool) {
	for cell, at := s.cells.nextInUse(0); at >= 0 && yield(s.entries[at].key, s.entries[at].hash); {
		cell, at = s.cells.nextInUse(cell + 1)
	}
}

// Items returns the items in a new slice.
func (s *Set) Items() []object.Value {
	items := make([]object.Value, s.Len())
	s.Spill(items)
	return items
}

// Spill fills items, of length Len, in the order of iteration.
func (s *Set) Spill(items []object.Value) {
	cell, at := -1, 0
	for i := range items {
		cell, at = s.cells.nextInUse(cell + 1)
		items[i] = s.entries[at].key
	}
}

// seek returns the first cell on a hash's path that has that hash or is not in use, and what it holds.
func (s *Set) seek(hash int64) (cell, at int) {
	cells, entries := s.cells, s.entries
	if len(cells) == 0 {
		return int(hash) & (minCells - 1), vacant
	}
	for p := cells.probe(hash); ; p = p.next() {
		if at := cells.get(p.cell); uint(at) >= uint(len(entries)) || !cells.rulesOut(p.cell, hash) && entries[at].hash == hash {
			return p.cell, at
		}
	}
}

// search returns the cell that holds key, or else the one where it belongs.
func (s *Set) search(t *object.Thread, key object.Value, hash int64) (cell int, found bool, err error) {
	cell, at := s.seek(hash)
	if at == vacant || s.holds(at, key) || at >= 0 && t.Observer() == nil && t.PlainEquality(s.entries[at].key, key) == object.Same {
		return cell, at != vacant, nil
	}
	return s.searchByComparing(t, key, hash)
}

// holds reports whether what a cell points at is key, as far as a glance can tell.
func (s *Set) holds(at int, key object.Value) bool {
	if at < 0 {
		return false
	}
	held := s.entries[at].key
	return held == key || object.BothInts(held, key) && held.Int() == key.Int()
}

func (s *Set) searchByComparing(t *object.Thread, key object.Value, hash int64) (cell int, found bool, err error) {
restart:
	cells, free := s.cells, -1
	if len(cells) == 0 {
		return s.search(t, key, hash)
	}
	for p := cells.probe(hash); ; p = p.next() {
		switch at := cells.get(p.cell); {
		case at == vacant && free < 0:
			return p.cell, false, nil
		case at == vacant && cells.get(free) == vacated:
			return free, false, nil
		case at == vacant:
			goto restart // __eq__ took the place
		case at == vacated:
			free = p.cell
		case !cells.rulesOut(p.cell, hash) && s.entries[at].hash == hash:
			held := s.entries[at].key
			equal, err := t.Equal(held, key)
			switch {
			case err != nil:
				return -1, false, err
			case len(s.cells) != len(cells) || &s.cells[0] != &cells[0] || !s.holds(cells.get(p.cell), held):
				goto restart // __eq__ changed the set
			case equal:
				return p.cell, true, nil
			}
		}
	}
}

// Add is s.add(key).
func (s *Set) Add(t *object.Thread, key object.Value) (err error) {
	hash := key.KnownHash()
	if hash == 0 {
		if hash, err = t.Hash(key); err != nil {
			return err
		}
	}
	return s.addHashed(t, key, hash)
}

func (s *Set) addHashed(t *object.Thread, key object.Value, hash int64) (err error) {
	cell, there := s.seek(hash)
	if s.holds(there, key) {
		return nil
	} else if there != vacant {
		var found bool
		if cell, found, err = s.search(t, key, hash); found || err != nil {
			return err
		}
	}
	if len(s.cells) == 0 {
		s.clearTable(minCells)
	}
	at := s.Len()
	s.reserve(at + 1)
	s.entries = s.entries[:at+1]
	s.entries[at].hash, s.entries[at].key = hash, key
	wasVacant := s.cells.get(cell) == vacant
	if s.cells.set(cell, at, hash); wasVacant {
		if s.filled++; s.crowdedWith(0) {
			if err = s.regrow(t); err != nil {
				s.vacate(cell)
				s.cells.set(cell, vacant, 0)
				s.filled--
			}
		}
	}
	return err
}

func (s *Set) crowdedWith(more int) bool { return (int(s.filled)+more)*5 >= (s.cells.size()-1)*3 }

func (s *Set) regrow(t *object.Thread) error {
	const large = 50_000
	if s.Len() > large {
		return s.resize(t, s.Len()*2)
	}
	return s.resize(t, s.Len()*4)
}

// expect makes room for more items at once.
func (s *Set) expect(t *object.Thread, more int) error {
	if s.crowdedWith(more) {
		return s.resize(t, (s.Len()+more)*2)
	}
	return nil
}

func sizeAbove(n int) int { return max(minCells, 1<<bits.Len(uint(n))) }

// resize moves the items to the smallest table with more than n cells.
func (s *Set) resize(t *object.Thread, n int) error {
	size := sizeAbove(n)
	if size == minCells && s.cells.size() == minCells && int(s.filled) == s.Len() {
		return nil
	}
	if err := t.CheckSize(size, int(unsafe.Sizeof(entry{}))); err != nil {
		return err
	}
	if cap(s.entries) > 2*max(size, maxInlineEntries) {
		s.moveEntries(s.Len() + 1)
	}
	var saved [maxInlineCells]byte
	old := s.cells
	if len(old) <= len(saved) { // the new table may take its place
		old = saved[:copy(saved[:], old)]
	}
	s.link(old, size)
	return nil
}

// link makes a new table for the entries, taking them in the order of another.
func (s *Set) link(order table, size int) {
	s.clearTable(size)
	cell, at := -1, 0
	for range s.entries {
		cell, at = order.nextInUse(cell + 1)
		s.cells.replace(s.entries[at].hash, vacant, at)
	}
	s.filled = int32(s.Len())
}

// fillFrom copies the items of another set into one whose cells are all vacant.
func (s *Set) fillFrom(other *Set) {
	size := s.cells.size()
	if s.crowdedWith(other.Len()) {
		size = sizeAbove(other.Len() * 2)
	}
	s.reserve(other.Len())
	s.entries = append(s.entries, other.entries...)
	if size != other.cells.size() || int(other.filled) != other.Len() {
		s.link(other.cells, size)
		return
	}
	s.clearTable(size)
	copy(s.cells, other.cells)
	s.filled = other.filled
}

// Contains is "key in s" for a hashable key.
func (s *Set) Contains(t *object.Thread, key object.Value) (bool, error) {
	hash, err := t.Hash(key)
	if err != nil {
		return false, err
	}
	return s.has(t, key, hash)
}

func (s *Set) has(t *object.Thread, key object.Value, hash int64) (bool, error) {
	_, found, err := s.search(t, key, hash)
	return found, err
}

// discardHashed removes a key and reports whether it was there.
func (s *Set) discardHashed(t *object.Thread, key object.Value, hash int64) (bool, error) {
	cell, found, err := s.search(t, key, hash)
	if found {
		s.vacate(cell)
	}
	return found, err
}

// vacate removes the item in a cell. The last entry fills the gap.
func (s *Set) vacate(cell int) {
	at, last := s.cells.get(cell), s.Len()-1
	if s.cells.set(cell, vacated, 0); at != last {
		s.entries[at] = s.entries[last]
		s.cells.replace(s.entries[at].hash, last, at)
	}
	s.entries[last].key.Clear()
	s.entries = s.entries[:last]
}

// pop removes an item from a set that has one.
func (s *Set) pop() object.Value {
	cell, at := s.cells.nextInUse(int(s.finger) & (s.cells.size() - 1))
	if at < 0 {
		cell, at = s.cells.nextInUse(0)
	}
	key := s.entries[at].key
	s.vacate(cell)
	s.finger = int32(cell + 1)
	return key
}

// contentHash is the hash of a frozenset with these items, in whatever order.
func (s *Set) contentHash() int64 {
	var sum uint64
	for i := range s.entries {
		h := uint64(s.entries[i].hash)
		sum ^= (h ^ 89869747 ^ h<<16) * 3644798167
	}
	sum ^= (uint64(s.Len()) + 1) * 1927868237
	sum ^= sum>>11 ^ sum>>25
	if hash := int64(sum*69069 + 907133923); hash != -1 {
		return hash
	}
	return 590923713
}
