// Package sets is set and frozenset.
//
// Programs print sets, and so see the order of the hash table. Its sizes and
// its probe sequence are therefore CPython's.
package sets

import (
	"math/bits"
	"sync"
	"unsafe"

	"obtype/runtime/object"
)

// Set is a set or a frozenset.
type Set struct {
	object.Header
	cells  []cell // nil stands for an empty table of the smallest size
	used   int
	filled int   // cells that are in use or vacated
	finger int   // where pop looks first
	hash   int64 // of a frozenset; 0 until computed
}

// A cell with a Nil key is vacant if its hash is zero, and otherwise vacated.
type cell struct {
	hash int64
	key  object.Value
}

const (
	minCells    = 8
	neighbours  = 9
	vacatedHash = -1 // no object has it
	cellSize    = 24
)

// probe visits runs of neighbouring cells, jumping by the rest of the hash between them.
type probe struct{ start, rest, mask uint64 }

func newProbe(hash int64, size int) probe {
	mask := uint64(size - 1)
	return probe{uint64(hash) & mask, uint64(hash), mask}
}

// run returns the first and last cell of the next run.
func (p *probe) run() (first, last int) {
	first, last = int(p.start), int(p.start)
	if p.start+neighbours <= p.mask {
		last += neighbours
	}
	p.rest >>= 5
	p.start = (p.start*5 + 1 + p.rest) & p.mask
	return first, last
}

// Len counts the items.
func (s *Set) Len() int { return s.used }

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
	for i := 0; i < len(s.cells); i++ {
		if c := &s.cells[i]; !c.key.IsNil() && !yield(c.key, c.hash) {
			return
		}
	}
}

// Items returns the items in a new slice.
func (s *Set) Items() []object.Value {
	items := make([]object.Value, s.used)
	s.spill(items)
	return items
}

func (s *Set) spill(items []object.Value) {
	for i, n := 0, 0; n < len(items); i++ {
		if key := s.cells[i].key; !key.IsNil() {
			items[n] = key
			n++
		}
	}
}

func (s *Set) size() int { return max(len(s.cells), minCells) }

// search returns the cell that holds key, or else the one where it belongs;
// that is -1 if there is no table.
func (s *Set) search(t *object.Thread, key object.Value, hash int64) (at int, found bool, err error) {
	// The first cell settles most searches.
	if at := int(hash) & (len(s.cells) - 1); uint(at) < uint(len(s.cells)) {
		if c := &s.cells[at]; c.key.IsNil() && c.hash == 0 {
			return at, false, nil
		} else if c.hash == hash && (c.key == key || object.BothInts(c.key, key) && c.key.Int() == key.Int() ||
			c.key.Exact() == object.KindStr && key.Exact() == object.KindStr && c.key.Str().S == key.Str().S) {
			return at, true, nil
		}
	}
	return s.searchOn(t, key, hash)
}

func (s *Set) searchOn(t *object.Thread, key object.Value, hash int64) (at int, found bool, err error) {
restart:
	cells, vacated := s.cells, -1
	if cells == nil {
		return -1, false, nil
	}
	for p := newProbe(hash, len(cells)); ; {
		for i, last := p.run(); i <= last; i++ {
			switch c := cells[i]; {
			case c.key.IsNil() && c.hash != 0:
				vacated = i
			case c.key.IsNil() && vacated < 0:
				return i, false, nil
			case c.key.IsNil() && !cells[vacated].key.IsNil():
				goto restart // __eq__ took the place
			case c.key.IsNil():
				return vacated, false, nil
			case c.hash != hash:
			case c.key == key:
				return i, true, nil
			case object.BothInts(c.key, key):
				if c.key.Int() == key.Int() {
					return i, true, nil
				}
			default:
				equal, err := t.Equal(c.key, key)
				if err != nil {
					return -1, false, err
				}
				if s.cells == nil || &s.cells[0] != &cells[0] || !cells[i].key.Is(c.key) {
					goto restart // __eq__ changed the set
				}
				if equal {
					return i, true, nil
				}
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

func (s *Set) addHashed(t *object.Thread, key object.Value, hash int64) error {
	at, found, err := s.search(t, key, hash)
	if found || err != nil {
		return err
	}
	if at < 0 {
		s.cells, at = newTable(minCells), int(hash&(minCells-1))
	}
	wasVacant := s.cells[at].hash == 0
	s.cells[at] = cell{hash, key}
	s.used++
	if wasVacant {
		if s.filled++; s.crowdedWith(0) {
			if err = s.regrow(t); err != nil {
				s.cells[at], s.used, s.filled = cell{}, s.used-1, s.filled-1
			}
		}
	}
	return err
}

func (s *Set) crowdedWith(more int) bool { return (s.filled+more)*5 >= (s.size()-1)*3 }

func (s *Set) regrow(t *object.Thread) error {
	const large = 50_000
	if s.used > large {
		return s.resize(t, s.used*2)
	}
	return s.resize(t, s.used*4)
}

// expect makes room for more items at once.
func (s *Set) expect(t *object.Thread, more int) error {
	if s.crowdedWith(more) {
		return s.resize(t, (s.used+more)*2)
	}
	return nil
}

func sizeAbove(n int) int { return max(minCells, 1<<bits.Len(uint(n))) }

// resize moves the items to the smallest table with more than n cells.
func (s *Set) resize(t *object.Thread, n int) error {
	size := sizeAbove(n)
	if size == minCells && s.size() == minCells && s.filled == s.used {
		return nil
	}
	if err := t.CheckSize(size, cellSize); err != nil {
		return err
	}
	outgrown := s.cells
	s.refill(outgrown, size)
	recycle(outgrown)
	return nil
}

// spareTables holds, by the logarithm of their size, the small tables that sets have outgrown.
var spareTables [12]sync.Pool

func newTable(size int) []cell {
	if class := bits.TrailingZeros(uint(size)); class < len(spareTables) {
		if first, found := spareTables[class].Get().(*cell); found {
			return unsafe.Slice(first, size)
		}
	}
	return make([]cell, size)
}

func recycle(cells []cell) {
	if class := bits.TrailingZeros(uint(len(cells))); class < len(spareTables) {
		clear(cells)
		spareTables[class].Put(&cells[0])
	}
}

// refill replaces the table by one that holds the distinct keys of source.
func (s *Set) refill(source []cell, size int) {
	cells := newTable(size)
	for i := range source {
		if c := &source[i]; !c.key.IsNil() {
			at := int(c.hash) & (size - 1)
			if !cells[at].key.IsNil() {
				at = firstVacant(cells, c.hash)
			}
			cells[at] = *c
		}
	}
	s.cells, s.filled = cells, s.used
}

func firstVacant(cells []cell, hash int64) int {
	for p := newProbe(hash, len(cells)); ; {
		for i, last := p.run(); i <= last; i++ {
			if cells[i].key.IsNil() {
				return i
			}
		}
	}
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

// Discard removes a hashable key and reports whether it was there.
func (s *Set) Discard(t *object.Thread, key object.Value) (bool, error) {
	hash, err := t.Hash(key)
	if err != nil {
		return false, err
	}
	return s.discardHashed(t, key, hash)
}

func (s *Set) discardHashed(t *object.Thread, key object.Value, hash int64) (bool, error) {
	at, found, err := s.search(t, key, hash)
	if found {
		s.vacate(at)
	}
	return found, err
}

func (s *Set) vacate(at int) {
	s.cells[at] = cell{hash: vacatedHash}
	s.used--
}

// pop removes an item from a set that has one.
func (s *Set) pop() object.Value {
	mask := len(s.cells) - 1
	at := s.finger & mask
	for s.cells[at].key.IsNil() {
		at = (at + 1) & mask
	}
	key := s.cells[at].key
	s.vacate(at)
	s.finger = at + 1
	return key
}

// Clear removes every item.
func (s *Set) Clear() { s.cells, s.used, s.filled = nil, 0, 0 }

// contentHash is the hash of a frozenset with these items, in whatever order.
func (s *Set) contentHash() int64 {
	var sum uint64
	for _, hash := range s.Hashed {
		h := uint64(hash)
		sum ^= (h ^ 89869747 ^ h<<16) * 3644798167
	}
	sum ^= (uint64(s.used) + 1) * 1927868237
	sum ^= sum>>11 ^ sum>>25
	if hash := int64(sum*69069 + 907133923); hash != -1 {
		return hash
	}
	return 590923713
}
