package py2

import "math/bits"

// table is the hash table of 2.7's dicts and sets, whose order programs see.
// The zero table is empty, and the zero Key is none.
type table[Key comparable] struct {
	cells      []cell[Key]
	used, fill int // fill also counts vacated cells
	finger     int // where pop looks
}

type cell[Key comparable] struct {
	key  Key
	hash int64
}

const (
	smallestTable = 8
	// vacated is the hash in a cell that has lost its key. One that never had a key has zero.
	vacated = 1
)

func (c *cell[Key]) inUse() bool {
	var none Key
	return c.key != none
}

// probe visits the cells where a hash may lie.
type probe struct{ at, perturb, mask uint64 }

func newProbe(hash int64, cells int) probe {
	return probe{uint64(hash) & uint64(cells-1), uint64(hash), uint64(cells - 1)}
}

func (p probe) next() probe { return probe{(p.at*5 + p.perturb + 1) & p.mask, p.perturb >> 5, p.mask} }

// sizeAbove returns the size of the smallest table with more than n cells.
func sizeAbove(n int) int { return max(smallestTable, 1<<bits.Len(uint(n))) }

func isCrowded(fill, size int) bool { return fill*3 >= max(size, smallestTable)*2 }

// grownSize is what a crowded table with so many keys becomes.
func grownSize(used int) int {
	const large = 50_000
	return sizeAbove(used * pick(used > large, 2, 4))
}

// mergedSize is what a table becomes that would be crowded by another's keys.
func mergedSize(both int) int { return sizeAbove(2 * both) }

// find follows seek. It returns the cell that holds a key which same accepts, or else the one where it belongs.
func (tab *table[Key]) find(hash int64, same func(Key) (bool, error)) (at int, found bool, err error) {
	cells, free := tab.cells, -1
	for p := newProbe(hash, len(cells)); ; p = p.next() {
		switch c := cells[p.at]; {
		case !c.inUse():
			if free = pick(free < 0, int(p.at), free); c.hash != vacated {
				return free, false, nil
			}
		case c.hash == hash:
			found, err := same(c.key)
			if err == nil && (tab.cells == nil || &tab.cells[0] != &cells[0] || cells[p.at] != c) {
				tab.seek(hash) // __eq__ changed the table, and may have cleared it
				return tab.find(hash, same)
			}
			if found || err != nil {
				return int(p.at), found, err
			}
		}
	}
}

func (tab *table[Key]) put(at int, c cell[Key]) {
	if tab.cells[at].hash != vacated {
		tab.fill++
	}
	tab.cells[at] = c
	tab.used++
}

// seek returns the first cell that has the hash, or else the one where such a key belongs. It settles nearly every search.
func (tab *table[Key]) seek(hash int64) (at int, found bool) {
	if tab.cells == nil {
		tab.cells = make([]cell[Key], smallestTable)
	}
	var none Key
	free := -1
	for p := newProbe(hash, len(tab.cells)); ; p = p.next() {
		switch c := &tab.cells[p.at]; {
		case c.key == none:
			if free = pick(free < 0, int(p.at), free); c.hash != vacated {
				return free, false
			}
		case c.hash == hash:
			return int(p.at), true
		}
	}
}

// place adds a key that is known to be absent to a table that has cells, and does not grow it.
func (tab *table[Key]) place(c cell[Key]) {
	var none Key
	p := newProbe(c.hash, len(tab.cells))
	for tab.cells[p.at].key != none {
		p = p.next()
	}
	tab.put(int(p.at), c)
}

// grow follows the addition of one key.
func (tab *table[Key]) grow() {
	if isCrowded(tab.fill, len(tab.cells)) {
		tab.resize(grownSize(tab.used))
	}
}

// expect comes before the addition of another table's keys.
func (tab *table[Key]) expect(more int) {
	if more > 0 && isCrowded(tab.fill+more, len(tab.cells)) {
		tab.resize(mergedSize(tab.used + more))
	}
}

func (tab *table[Key]) resize(size int) {
	if size == smallestTable && len(tab.cells) == smallestTable && tab.fill == tab.used {
		return
	}
	var none Key
	old := tab.cells
	*tab = table[Key]{cells: make([]cell[Key], size)}
	for i := range old {
		if old[i].key != none {
			tab.place(old[i])
		}
	}
}

func (tab *table[Key]) vacate(at int) {
	if at == 0 {
		tab.finger = int(tab.cells[0].hash) // 2.7 keeps its finger in the first cell's hash
	}
	tab.cells[at] = cell[Key]{hash: vacated}
	tab.used--
}

// pop removes a key from a table that has one.
func (tab *table[Key]) pop() Key {
	at := 0
	if !tab.cells[0].inUse() {
		for at = tab.finger; at < 1 || at >= len(tab.cells) || !tab.cells[at].inUse(); {
			at = pick(at < 1 || at >= len(tab.cells), 1, at+1)
		}
	}
	taken := tab.cells[at].key
	tab.vacate(at)
	tab.finger = at + 1
	return taken
}

// advance returns the first cell in use from *at on, and moves past it. At the end it returns nil.
func (tab *table[Key]) advance(at *int) *cell[Key] {
	var none Key
	for i := *at; i < len(tab.cells); i++ {
		if c := &tab.cells[i]; c.key != none {
			*at = i + 1
			return c
		}
	}
	return nil
}

// mostInSmall is the number of keys that can never need more cells than a smallTable has.
const mostInSmall = 21

// smallTable is a table of few keys that has seen no deletion, and so needs no allocation. A key is a position plus one.
type smallTable struct {
	keys [64]uint8
	size int
}

// fill adds the keys with these hashes, in turn, to an empty table of some size.
func (tab *smallTable) fill(size int, hashes []int64) {
	tab.size = size
	for i := range hashes {
		if tab.place(uint8(i+1), hashes); isCrowded(i+1, tab.size) {
			old := *tab
			*tab = smallTable{size: grownSize(i + 1)}
			for _, key := range old.keys[:old.size] {
				if key != 0 {
					tab.place(key, hashes)
				}
			}
		}
	}
}

func (tab *smallTable) place(key uint8, hashes []int64) {
	p := newProbe(hashes[key-1], tab.size)
	for tab.keys[p.at] != 0 {
		p = p.next()
	}
	tab.keys[p.at] = key
}
