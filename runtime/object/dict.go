package object

// Dict is a dict: entries in insertion order, and above a few of them a hash
// index. The zero Dict is an empty table that native code may embed.
type Dict struct {
	Header
	entries []DictEntry // a deleted entry has a Nil key
	index   *int32      // cells with a position in entries + 1, or vacant, or vacated
	// guide is one less than the number of those cells or, without an index, has a byte of each entry's hash.
	guide  uint64
	used   int32
	filled int32 // the items that this table has ever had
	// stamp, if not zero, vouches that no key was added, removed or moved.
	stamp uint64
	// mixed says that the table has had a key other than an exact str, so that CPython's has room for hashes.
	mixed bool
	// compared says that a search has made a comparison that a program could count, so the index is now CPython's.
	compared bool
	// expecting says that the table is for keys still to come, and may be larger than CPython's.
	expecting bool
	// Notes belong to the dialect. Emptying the dict zeroes them.
	Notes DictNotes
}

// DictNotes is what a dialect with its own order of keys knows of a dict.
type DictNotes struct {
	// Doublings says how much larger than the smallest its table began.
	Doublings uint8
	// Walks counts the times that its order was worked out afresh.
	Walks uint8
	// HasOrder says that the dialect keeps its order.
	HasOrder bool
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
func (t *Thread) NewDict() *Dict {
	d := &Dict{Header: Header{shape: t.exact[KindDict]}}
	d.Warm()
	return d
}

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
	d.Warm()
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
	if !d.mixed && !key.IsExactStr() {
		d.Mix()
	}
	if int(d.filled) >= cap(d.entries) {
		d.grow()
	}
	at := len(d.entries)
	d.entries = d.entries[:at+1]
	e := &d.entries[at] // a literal would go through the stack, and stall
	e.Hash, e.Key, e.Value = hash, key, value
	d.used, d.filled, d.stamp = d.used+1, d.filled+1, 0
	switch {
	case d.index != nil:
		d.link(at)
	case at < maxUnindexed:
		d.tag(at, hash)
	default:
		d.reindex()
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
	if d.entries, d.used, d.stamp = d.entries[:0], 0, 0; d.index != nil || cap(d.entries) > maxUnindexed {
		d.Clear()
	}
	d.guide, d.filled, d.mixed, d.Notes = 0, 0, false, DictNotes{}
}
