package object

import (
	"math/bits"
	"slices"
	"unsafe"
)

// Dict is a dict: entries in insertion order, and above a few of them a hash
// index. The zero Dict is an empty table that native code may embed.
type Dict struct {
	Header
	entries []DictEntry // a deleted entry has a Nil key
	index   *int32      // cells with a position in entries + 1, or vacant, or vacated
	// guide is one less than the number of those cells or, without an index, has a byte of each entry's hash.
	guide  uint64
	used   int32
	filled int32 // cells of index that are not vacant
	// stamp, if not zero, vouches that no key was added, removed or moved.
	stamp uint64
}

// DictEntry is one item of a Dict.
type DictEntry struct {
	Hash       int64
	Key, Value Value
}

const (
	maxUnindexed    = 8
	vacant, vacated = 0, -1
)

// NewDict returns an empty dict.
func (t *Thread) NewDict() *Dict { return &Dict{Header: Header{shape: t.exact[KindDict]}} }

// NewDictSized returns an empty dict with room for n items.
func (t *Thread) NewDictSized(n int) *Dict {
	var d *Dict
	switch {
	case n == 0:
		return t.NewDict()
	case n <= 2:
		block := new(inlineDict[[2]DictEntry])
		d, block.entries = &block.Dict, block.inline[:0:n]
	case n <= 4:
		block := new(inlineDict[[4]DictEntry])
		d, block.entries = &block.Dict, block.inline[:0:n]
	case n <= 6:
		block := new(inlineDict[[6]DictEntry])
		d, block.entries = &block.Dict, block.inline[:0:n]
	default:
		d = new(Dict)
		d.rebuild(n)
	}
	d.shape = t.exact[KindDict]
	return d
}

// inlineDict puts a small dict and its first entries in one allocation.
type inlineDict[Entries any] struct {
	Dict
	inline Entries
}

// release drops the references in entries that d has stopped using, if they lie inside it.
func (d *Dict) release(entries []DictEntry) {
	if liesBehind(entries, d) {
		clear(entries)
	}
}

// Len counts the items.
func (d *Dict) Len() int { return int(d.used) }

// Entries returns the items in order, among deleted ones whose Key is Nil.
// Fetch it again after running Python code.
func (d *Dict) Entries() []DictEntry { return d.entries }

// All yields the keys and values, and is safe against changes meanwhile.
func (d *Dict) All(yield func(key, value Value) bool) {
	for i := 0; i < len(d.entries); i++ {
		if e := &d.entries[i]; !e.Key.IsNil() && !yield(e.Key, e.Value) {
			return
		}
	}
}

// Stamp is the key of caches that point into the dict's entries.
func (d *Dict) Stamp() uint64 { return d.stamp }

// Watch gives the dict a stamp and returns it.
func (d *Dict) Watch(t *Thread) uint64 {
	if d.stamp == 0 {
		d.stamp = t.newStamp()
	}
	return d.stamp
}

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

func (d *Dict) findByComparing(t *Thread, key Value, hash int64) (int, error) {
restart:
	p, at := d.probe(hash), -1
	for {
		if d.index == nil {
			for at++; at < len(d.entries) && d.entries[at].Hash != hash; at++ {
			}
			if at == len(d.entries) {
				return -1, nil
			}
		} else {
			cell := *d.cell(p)
			if cell == vacant {
				return -1, nil
			}
			p = p.next()
			if at = int(cell - 1); cell == vacated || d.entries[at].Hash != hash {
				continue
			}
		}
		found := d.entries[at].Key
		if !found.IsNil() {
			entries, index := d.entries, d.index
			equal, err := t.Equal(found, key)
			if err != nil {
				return -1, err
			}
			if at >= len(d.entries) || &entries[0] != &d.entries[0] || index != d.index || d.entries[at].Key.p != found.p {
				goto restart // __eq__ changed the dict
			}
			if equal {
				return at, nil
			}
		}
	}
}

// Get returns the value of key, or Nil.
func (d *Dict) Get(t *Thread, key Value) (Value, error) {
	at, _, err := d.Locate(t, key)
	if at < 0 {
		return Nil, err
	}
	return d.entries[at].Value, nil
}

// MissingItem ends dict[key] for a key that is not there.
func (t *Thread) MissingItem(dict, key Value) (value Value, err error) {
	if dict.Exact() != KindDict {
		value, err = t.CallSpecial(dict, t.Name(NameMissing), key)
	}
	if value.IsNil() && err == nil {
		err = t.Raise(KeyError, key)
	}
	return value, err
}

// GetStr returns the value of a name, or Nil.
func (d *Dict) GetStr(name *Str) Value {
	if at := d.FindStr(name); at >= 0 {
		return d.entries[at].Value
	}
	return Nil
}

// GetString is GetStr for a Go string.
func (d *Dict) GetString(name string) Value { return d.GetStr(&Str{S: name}) }

// Set is d[key] = value.
func (d *Dict) Set(t *Thread, key, value Value) error {
	at, hash, err := d.Locate(t, key)
	return d.store(at, key, hash, value, err)
}

// SetHashed is Set for a key whose hash is known.
func (d *Dict) SetHashed(t *Thread, key Value, hash int64, value Value) error {
	at, err := d.Find(t, key, hash)
	return d.store(at, key, hash, value, err)
}

// store ends a search for key.
func (d *Dict) store(at int, key Value, hash int64, value Value, err error) error {
	if at >= 0 {
		d.entries[at].Value = value
	} else if err == nil {
		d.Add(key, hash, value)
	}
	return err
}

// SetStr binds a name.
func (d *Dict) SetStr(name *Str, value Value) {
	if at := d.FindStr(name); at >= 0 {
		d.entries[at].Value = value
	} else {
		d.Add(name.Value(), name.Hash(), value)
	}
}

// SetString is SetStr for a Go string.
func (d *Dict) SetString(t *Thread, name string, value Value) { d.SetStr(t.Intern(name), value) }

// Add appends an item whose key is known to be absent.
func (d *Dict) Add(key Value, hash int64, value Value) {
	if len(d.entries) == cap(d.entries) || int(d.filled) >= cap(d.entries) {
		old := d.entries
		d.grow()
		d.release(old)
	}
	at := len(d.entries)
	d.entries = d.entries[:at+1]
	e := &d.entries[at] // a literal would go through the stack, and stall
	e.Hash, e.Key, e.Value = hash, key, value
	d.used++
	d.stamp = 0
	if d.index == nil {
		d.tag(at, hash)
	} else {
		d.link(at)
	}
}

func (d *Dict) tag(at int, hash int64) {
	shift := uint(at) % maxUnindexed * 8
	d.guide = d.guide&^(0xFF<<shift) | tagOf(hash)<<shift
}

// grow first rounds a table that was made to measure up to CPython's size, deleted entries and all: a loop that replaces keys can tell.
func (d *Dict) grow() {
	if n, rounded := len(d.entries), 1<<bits.Len(uint(max((3*cap(d.entries)+1)/2, 8)-1))*2/3; n == cap(d.entries) && n < rounded {
		d.entries = append(make([]DictEntry, 0, rounded), d.entries...)
		d.reindex()
	} else {
		d.rebuild(grownCapacity(d.Len()))
	}
}

// grownCapacity follows CPython, whose steps show in sys.getsizeof.
func grownCapacity(used int) int { return 1 << bits.Len(uint(max(3*used, 8)-1)) * 2 / 3 }

func (d *Dict) link(at int) {
	p := d.probe(d.entries[at].Hash)
	for *d.cell(p) > 0 {
		p = p.next()
	}
	if *d.cell(p) == vacant {
		d.filled++
	}
	*d.cell(p) = int32(at + 1)
}

// rebuild drops deleted entries and makes room for capacity items.
func (d *Dict) rebuild(capacity int) {
	old := d.entries
	d.entries, d.stamp = make([]DictEntry, 0, capacity), 0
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
	if d.index, d.guide, d.filled = nil, 0, 0; cap(d.entries) > maxUnindexed {
		cells := make([]int32, 1<<bits.Len(uint(cap(d.entries)+cap(d.entries)/2)))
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

// RemoveAt deletes the item at a position in Entries and returns its value.
func (d *Dict) RemoveAt(at int) Value {
	value := d.entries[at].Value
	if d.index != nil {
		p := d.probe(d.entries[at].Hash)
		for *d.cell(p) != int32(at+1) {
			p = p.next()
		}
		*d.cell(p) = vacated
	}
	d.entries[at] = DictEntry{}
	d.used--
	d.stamp = 0
	return value
}

// Delete removes key and returns its value, or Nil if it was absent.
func (d *Dict) Delete(t *Thread, key Value) (Value, error) {
	at, _, err := d.Locate(t, key)
	if at < 0 {
		return Nil, err
	}
	return d.RemoveAt(at), nil
}

// DeleteStr is Delete for a name.
func (d *Dict) DeleteStr(name *Str) Value {
	if at := d.FindStr(name); at >= 0 {
		return d.RemoveAt(at)
	}
	return Nil
}

// Clear removes every item.
func (d *Dict) Clear() {
	d.release(d.entries)
	*d = Dict{Header: d.Header}
}

// Empty is Clear for a dict that is about to be filled alike: a small table stays.
func (d *Dict) Empty() {
	if d.entries, d.used, d.stamp = d.entries[:0], 0, 0; d.index != nil {
		d.Clear()
	}
	d.guide = 0
}

// Copy returns an exact dict with the same items.
func (d *Dict) Copy(t *Thread) *Dict {
	if n := len(d.entries); d.index == nil && n == d.Len() && 2*n >= cap(d.entries) {
		c := t.NewDictSized(cap(d.entries))
		c.entries, c.used, c.guide = append(c.entries, d.entries...), d.used, d.guide
		return c
	}
	c := t.NewDict()
	c.fillFrom(d)
	return c
}

// fillFrom copies the items of source into the empty d.
func (d *Dict) fillFrom(source *Dict) {
	if n := len(source.entries); n == source.Len() && 2*n >= cap(source.entries) {
		if len(d.entries) > 0 || cap(d.entries) != cap(source.entries) {
			d.entries = make([]DictEntry, 0, cap(source.entries))
		}
		d.entries = append(d.entries, source.entries...)
		d.index, d.guide, d.used, d.filled, d.stamp = unsafe.SliceData(slices.Clone(source.cells())), source.guide, source.used, source.filled, 0
	} else if source.used > 0 {
		d.entries, d.used = source.entries, source.used
		d.rebuild(source.Len())
	}
}

// Keys returns the keys in a new slice.
func (d *Dict) Keys() []Value {
	keys := make([]Value, 0, d.used)
	for key := range d.All {
		keys = append(keys, key)
	}
	return keys
}

// Merge adds the items of a mapping. If clash is not nil, it is asked about
// each key that d has already, instead of the value being replaced.
func (d *Dict) Merge(t *Thread, mapping Value, clash func(key Value) error) error {
	if mapping.Kind() == KindDict && t.TypeOf(mapping).SlotOwner(SlotIter) == DictType {
		return d.mergeDict(t, mapping.Dict(), clash)
	}
	keys, err := t.MappingKeys(mapping)
	if err != nil {
		return err
	}
	return t.Each(keys, func(key Value) error {
		if clash != nil {
			if old, err := d.Get(t, key); err != nil {
				return err
			} else if !old.IsNil() {
				return clash(key)
			}
		}
		value, err := t.GetItem(mapping, key)
		if err != nil {
			return err
		}
		return d.Set(t, key, value)
	})
}

func (d *Dict) mergeDict(t *Thread, source *Dict, clash func(key Value) error) error {
	if d.used == 0 {
		d.fillFrom(source)
		return nil
	}
	for i, n := 0, len(source.entries); i < n; i++ {
		e := source.entries[i]
		if e.Key.IsNil() {
			continue
		}
		at, err := d.Find(t, e.Key, e.Hash)
		switch {
		case err != nil:
			return err
		case at < 0:
			d.Add(e.Key, e.Hash, e.Value)
		case clash == nil:
			d.entries[at].Value = e.Value
		default:
			if err := clash(e.Key); err != nil {
				return err
			}
		}
		if len(source.entries) != n {
			return t.Errorf(RuntimeError, "dict mutated during update")
		}
	}
	return nil
}
