package object

import (
	"iter"
	"math/bits"
	"unsafe"
)

// probe visits the cells of an index in an order that depends on the whole hash.
type probe struct{ cell, rest, mask uint64 }

func (d *Dict) probe(hash int64) probe {
	return probe{uint64(hash) & d.guide, uint64(hash), d.guide}
}

func (d *Dict) cell(p probe) *int32 { return (*int32)(unsafe.Add(unsafe.Pointer(d.index), p.cell*4)) }

func (d *Dict) cells() []int32 {
	if d.index == nil {
		return nil
	}
	return unsafe.Slice(d.index, d.guide+1)
}

// tagOf is a hash's byte in the guide. Zero stands for no entry.
func tagOf(hash int64) uint64 { return uint64(hash)&0x7F | 0x80 }

// firstTagged returns the first position of a dict without an index that could have the hash, or maxUnindexed.
func (d *Dict) firstTagged(hash int64) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	differences := d.guide ^ tagOf(hash)*ones
	return bits.TrailingZeros64((differences-ones)&^differences&highs) / 8
}

func (p probe) next() probe { return probe{(p.cell*5 + p.rest>>5 + 1) & p.mask, p.rest >> 5, p.mask} }

// FindStr returns the position in Entries of the str key with name's text, or -1.
// It runs no Python code.
func (d *Dict) FindStr(name *Str) int {
	hash, key := name.Hash(), name.Value()
	if d.index == nil {
		for i := d.firstTagged(hash); i < len(d.entries); i++ {
			if e := &d.entries[i]; e.Hash == hash && (e.Key.p == key.p || e.Key.Kind() == KindStr && e.Key.Str().S == name.S) {
				return i
			}
		}
		return -1
	}
	for p := d.probe(hash); ; p = p.next() {
		switch at := *d.cell(p); {
		case at == vacant:
			return -1
		case at > 0:
			if e := &d.entries[at-1]; e.Hash == hash && (e.Key.p == key.p || e.Key.Kind() == KindStr && e.Key.Str().S == name.S) {
				return int(at - 1)
			}
		}
	}
}

// Locate is Find for a key whose hash is not known yet.
func (d *Dict) Locate(t *Thread, key Value) (at int, hash int64, err error) {
	return d.search(t, key, 0, false)
}

// HasAt reports whether the very object key is at a position in Entries.
func (d *Dict) HasAt(at int, key Value) bool {
	return uint(at) < uint(len(d.entries)) && d.entries[at].Key.p == key.p
}

// Find returns the position in Entries of key, or -1.
func (d *Dict) Find(t *Thread, key Value, hash int64) (int, error) {
	at, _, err := d.search(t, key, hash, true)
	return at, err
}

func (d *Dict) search(t *Thread, key Value, hash int64, hashed bool) (int, int64, error) {
	if !hashed {
		if hash = key.KnownHash(); hash == 0 {
			return d.hashAndSearch(t, key)
		}
	}
	// The first entry that could have the hash settles nearly every search.
	var at int
	if d.index == nil {
		at = d.firstTagged(hash)
	} else {
		for p := d.probe(hash); ; p = p.next() {
			if at = int(*d.cell(p)) - 1; at == vacant-1 || uint(at) < uint(len(d.entries)) && d.entries[at].Hash == hash {
				break
			}
		}
	}
	if uint(at) >= uint(len(d.entries)) {
		return -1, hash, nil
	} else if e := &d.entries[at]; e.Hash == hash && (e.Key.p == key.p || BothInts(e.Key, key) && e.Key.n == key.n) {
		return at, hash, nil
	}
	return d.confirm(t, key, hash, at)
}

func (d *Dict) hashAndSearch(t *Thread, key Value) (at int, hash int64, err error) {
	if t.hashesAsTuple(key) {
		hash = knownTupleHash(key.Tuple().Items)
	}
	if hash == 0 {
		if hash, err = t.Hash(key); err != nil {
			return -1, 0, err
		}
	}
	return d.search(t, key, hash, true)
}

// confirm ends a search whose first candidate is not the key itself.
func (d *Dict) confirm(t *Thread, key Value, hash int64, at int) (_ int, _ int64, err error) {
	switch e := &d.entries[at]; {
	case e.Hash != hash || !e.Key.IsHeap():
	case e.Key.IsExactStr() && key.IsExactStr() && e.Key.Str().S == key.Str().S, t.observer == nil && t.PlainEquality(e.Key, key) == Same:
		return at, hash, nil
	}
	at, err = d.findByComparing(t, key, hash)
	return at, hash, err
}

// candidates yields the positions of the entries with a hash, as a search meets them.
func (d *Dict) candidates(hash int64) iter.Seq[int] {
	return func(yield func(int) bool) {
		if d.index == nil {
			for at := range d.entries {
				if d.entries[at].Hash == hash && !d.entries[at].Key.IsNil() && !yield(at) {
					return
				}
			}
			return
		}
		for p := d.probe(hash); *d.cell(p) != vacant; p = p.next() {
			if at := int(*d.cell(p)) - 1; at >= 0 && d.entries[at].Hash == hash && !yield(at) {
				return
			}
		}
	}
}

// findPlainly gives up at the first key whose comparison a program might notice.
func (d *Dict) findPlainly(t *Thread, key Value, hash int64) (_ int, settled bool) {
	for at := range d.candidates(hash) {
		if ordering := t.PlainEquality(d.entries[at].Key, key); ordering == 0 || t.observer != nil {
			return -1, false
		} else if ordering == Same || d.entries[at].Key.p == key.p {
			return at, true
		}
	}
	return -1, true
}

func (d *Dict) findByComparing(t *Thread, key Value, hash int64) (int, error) {
restart:
	if !d.compared {
		if at, settled := d.findPlainly(t, key, hash); settled {
			return at, nil
		}
		d.Trim()
		d.compared = true
		d.reindex()
	}
	for at := range d.candidates(hash) {
		found, index := d.entries[at].Key, d.index
		switch equal, err := t.Equal(found, key); {
		case err != nil:
			return -1, err
		case index != d.index || at >= len(d.entries) || d.entries[at].Key.p != found.p:
			goto restart // __eq__ changed the dict
		case equal:
			return at, nil
		}
	}
	return -1, nil
}

// FindAgain repeats, if a program could notice, a search that has given at and that CPython makes twice.
func (d *Dict) FindAgain(t *Thread, key Value, hash int64, at int) (int, error) {
	if !d.compared {
		return at, nil
	}
	return d.Find(t, key, hash)
}

func (d *Dict) tag(at int, hash int64) {
	shift := uint(at) % maxUnindexed * 8
	d.guide = d.guide&^(0xFF<<shift) | tagOf(hash)<<shift
}

func (d *Dict) link(at int) {
	p := d.probe(d.entries[at].Hash)
	for *d.cell(p) > 0 {
		p = p.next()
	}
	*d.cell(p) = int32(at + 1)
}

// rebuild drops deleted entries and makes room for capacity items.
func (d *Dict) rebuild(capacity int) {
	old := d.entries
	d.entries, d.filled, d.stamp = makeLong[DictEntry](0, capacity), d.used, 0
	if len(old) == int(d.used) {
		d.entries = append(d.entries, old...)
	} else {
		for i := range old {
			if !old[i].Key.IsNil() {
				d.entries = append(d.entries, old[i])
			}
		}
	}
	d.reindex()
}

// reindex makes the index, or the guide alone, afresh.
func (d *Dict) reindex() {
	if d.index, d.guide = nil, 0; len(d.entries) > maxUnindexed || d.compared {
		n := d.Cells() * pick(d.compared, 1, 2) // each collision is a wrong guess, so sparser is quicker
		cells := makeLong[int32](n, n)
		d.index, d.guide = &cells[0], uint64(len(cells)-1)
	}
	for at := range d.entries {
		if e := &d.entries[at]; e.Key.IsNil() {
			continue
		} else if d.index == nil {
			d.tag(at, e.Hash)
		} else {
			d.link(at)
		}
	}
}
