package py2

import (
	"cmp"
	"maps"
	"unsafe"
	"weak"

	"obtype/runtime/object"
)

// order is where 2.7 would have put the keys of a dict. The dict itself keeps
// them in the order of insertion, from which its order catches up when it is
// needed; only deletions and bulk additions must be told as they happen.
type order struct {
	// A key here is a position among the dict's entries, plus one.
	table[int32]
	// firstSize is the size that the table began with, while it has no cells yet.
	firstSize int
	dict      weak.Pointer[object.Dict]
	// These describe the dict when the two last agreed: its stamp, and the place and number of its entries.
	stamp   uint64
	address uintptr
	length  int
}

func addressOfEntries(d *object.Dict) uintptr {
	return uintptr(unsafe.Pointer(unsafe.SliceData(d.Entries())))
}

func (o *order) agree(t *thread, d *object.Dict) {
	o.stamp, o.address, o.length = d.Watch(t), addressOfEntries(d), len(d.Entries())
}

// hasOnlyGrown reports whether nothing but new keys can have come to d since the two agreed.
func (o *order) hasOnlyGrown(d *object.Dict) bool {
	added := len(d.Entries()) - o.length
	return o.stamp != 0 && o.address == addressOfEntries(d) && added > 0 && d.Len()-o.used == added
}

// knownOrder returns the order that is stored for d, or nil.
func knownOrder(t *thread, d *object.Dict) *order {
	if o := worldOf(t).orders[uintptr(unsafe.Pointer(d))]; o != nil && o.dict.Value() == d {
		return o
	}
	return nil
}

func storedOrder(t *thread, d *object.Dict) *order {
	if o := knownOrder(t, d); o != nil {
		return o
	}
	w, o := worldOf(t), &order{dict: weak.Make(d), firstSize: smallestTable}
	if w.orders == nil {
		w.orders = map[uintptr]*order{}
	}
	if len(w.orders) >= w.sweepAt {
		maps.DeleteFunc(w.orders, func(_ uintptr, o *order) bool { return o.dict.Value() == nil })
		w.sweepAt = 2*len(w.orders) + 1024
	}
	w.orders[uintptr(unsafe.Pointer(d))] = o
	return o
}

// simpleHistory returns the size that d's table began with, if its order follows from that and its entries alone. Otherwise it returns zero.
func simpleHistory(t *thread, d *object.Dict) (firstSize int) {
	if len(d.Entries()) != d.Len() {
		return 0
	} else if o := knownOrder(t, d); o != nil {
		return o.firstSize
	}
	return smallestTable
}

// sizeAfter returns what a table has grown to once so many keys have come one by one.
func sizeAfter(size, keys int) int {
	for isCrowded(keys, size) {
		size = grownSize((2*size + 2) / 3)
	}
	return size
}

func hashOfEntry(t *thread, e *object.DictEntry) int64 {
	if e.Key.Exact() != object.KindTuple {
		if hash, ok := hashByValue(t, e.Key); ok {
			return hash
		}
	}
	return publicHash(t, e.Hash)
}

// orderOf returns the order of d, up to date.
func orderOf(t *thread, d *object.Dict) *order {
	o := storedOrder(t, d)
	o.catchUp(t, d)
	return o
}

// catchUp adds the keys that came since the last time.
func (o *order) catchUp(t *thread, d *object.Dict) {
	switch {
	case o.stamp == d.Stamp() && o.stamp != 0:
		return
	case o.cells == nil:
		o.resize(o.firstSize)
		o.firstSize = 0
		o.addFrom(t, d.Entries(), 0)
	case o.hasOnlyGrown(d):
		o.addFrom(t, d.Entries(), o.length)
	default:
		o.realign(t, d)
	}
	o.agree(t, d)
}

func (o *order) addFrom(t *thread, entries []object.DictEntry, from int) {
	for at := from; at < len(entries); at++ {
		if !entries[at].Key.IsNil() {
			o.add(at, hashOfEntry(t, &entries[at]))
		}
	}
}

func (o *order) add(at int, hash int64) {
	o.place(cell[int32]{int32(at + 1), hash})
	o.grow()
}

// realign follows the closing of gaps among the entries, and what "del" took from the globals, which does not pass through the dict's slots.
// Entries keep their sequence, so each belongs to the earliest that is left of the cells with its hash.
func (o *order) realign(t *thread, d *object.Dict) {
	for at := range o.cells {
		o.cells[at].key = -o.cells[at].key // not yet claimed
	}
	var fresh []int
	for at, entries := 0, d.Entries(); at < len(entries); at++ {
		if entries[at].Key.IsNil() {
			continue
		} else if c := o.earliestUnclaimed(hashOfEntry(t, &entries[at])); c != nil {
			c.key = int32(at + 1)
		} else {
			fresh = append(fresh, at)
		}
	}
	for at := range o.cells {
		if o.cells[at].key < 0 {
			o.vacate(at)
		}
	}
	for _, at := range fresh {
		o.add(at, hashOfEntry(t, &d.Entries()[at]))
	}
}

func (o *order) earliestUnclaimed(hash int64) (earliest *cell[int32]) {
	for p := newProbe(hash, len(o.cells)); o.cells[p.at] != (cell[int32]{}); p = p.next() {
		if c := &o.cells[p.at]; c.hash == hash && c.key < 0 && (earliest == nil || c.key > earliest.key) {
			earliest = c
		}
	}
	return earliest
}

// cellOf returns the cell of an entry, in an order that is up to date.
func (o *order) cellOf(t *thread, d *object.Dict, at int) int {
	key := int32(at + 1)
	for p := newProbe(hashOfEntry(t, &d.Entries()[at]), len(o.cells)); o.cells[p.at] != (cell[int32]{}); p = p.next() {
		if o.cells[p.at].key == key {
			return int(p.at)
		}
	}
	place := 0 // its hash has since been given a translation
	for o.cells[place].key != key {
		place++
	}
	return place
}

// entriesOf returns the items of d in 2.7's order.
func entriesOf(t *thread, d *object.Dict) []object.DictEntry {
	if d.Len() == 0 {
		return nil
	}
	return appendEntries(t, make([]object.DictEntry, 0, d.Len()), d)
}

func appendEntries(t *thread, entries []object.DictEntry, d *object.Dict) []object.DictEntry {
	var walk dictWalk
	for walk.start(t, d); walk.advance(); {
		entries = append(entries, d.Entries()[walk.entry])
	}
	return entries
}

// dictWalk goes through the positions of a dict's entries in 2.7's order, while its keys stay as they are.
type dictWalk struct {
	order       *order     `ref:"-"`
	small       smallTable // stands in for a nil order
	cell, entry int
}

// start stores no order that is cheaper to work out each time.
func (w *dictWalk) start(t *thread, d *object.Dict) {
	if d.Len() <= mostInSmall {
		if size := simpleHistory(t, d); size != 0 && size <= len(w.small.keys) {
			w.startAfresh(t, size, d.Entries())
			return
		}
	}
	w.order = orderOf(t, d)
}

// startAfresh walks the table that entries make of an empty one of some size.
func (w *dictWalk) startAfresh(t *thread, size int, entries []object.DictEntry) {
	if len(entries) > mostInSmall {
		w.order = &order{}
		w.order.resize(size)
		w.order.addFrom(t, entries, 0)
		return
	}
	var hashes [mostInSmall]int64
	for i := range entries {
		hashes[i] = hashOfEntry(t, &entries[i])
	}
	w.small.fill(size, hashes[:len(entries)])
}

func (w *dictWalk) advance() bool {
	if w.order != nil {
		c := w.order.advance(&w.cell)
		if c != nil {
			w.entry = int(c.key - 1)
		}
		return c != nil
	}
	for i, key := range w.small.keys[w.cell:w.small.size] {
		if key != 0 {
			w.cell, w.entry = w.cell+i+1, int(key-1)
			return true
		}
	}
	return false
}

// removeKey returns the value that key had, or Nil.
func removeKey(t *thread, d *object.Dict, key value) (value, error) {
	at, _, err := d.Locate(t, key)
	if at < 0 {
		return fail(err)
	}
	o := orderOf(t, d)
	o.vacate(o.cellOf(t, d, at))
	old := d.RemoveAt(at)
	o.agree(t, d)
	return old, nil
}

// keepingOrder makes a SetAttr slot tell the order of an object's dict what it deletes.
func keepingOrder(store func(*thread, value, *object.Str, value) error) func(*thread, value, *object.Str, value) error {
	return func(t *thread, self value, name *object.Str, v value) error {
		if !v.IsNil() || !t.TypeOf(self).HasDict() && !isClassic(self) || self.Header().OwnAttribute(name).IsNil() {
			return store(t, self, name, v)
		}
		d := cmp.Or(t.InstanceDict(self), self.Header().ExistingDict())
		o := orderOf(t, d)
		stamp, doomed := o.stamp, o.cellOf(t, d, d.FindStr(name))
		err := store(t, self, name, v)
		if o.stamp == stamp && d.FindStr(name) < 0 { // a __delattr__ may have told the order itself
			o.vacate(doomed)
			if o.used == d.Len() && o.length == len(d.Entries()) && o.address == addressOfEntries(d) {
				o.agree(t, d)
			}
		}
		return err
	}
}

// expectKeys comes before the addition of another dict's keys, for which 2.7 makes room at once.
func expectKeys(t *thread, d *object.Dict, more int) {
	switch size := simpleHistory(t, d); {
	case more == 0 || size != 0 && !isCrowded(d.Len()+more, sizeAfter(size, d.Len())):
	case size != 0 && d.Len() == 0:
		storedOrder(t, d).firstSize = mergedSize(more)
	default:
		orderOf(t, d).expect(more)
	}
}

// mergeEntries adds the items of another dict.
func mergeEntries(t *thread, d *object.Dict, entries []object.DictEntry) error {
	if len(entries) == 0 {
		return nil
	}
	expectKeys(t, d, len(entries))
	for i := range entries {
		if err := d.SetHashed(t, entries[i].Key, entries[i].Hash, entries[i].Value); err != nil {
			return err
		}
	}
	return nil
}

func mergeDict(t *thread, d, source *object.Dict) error {
	var room [12]object.DictEntry
	if source.Len() > len(room) {
		return mergeEntries(t, d, entriesOf(t, source))
	}
	return mergeEntries(t, d, appendEntries(t, room[:0], source))
}

func copyDict(t *thread, d *object.Dict) (*object.Dict, error) {
	twin := t.NewDictSized(d.Len())
	return twin, mergeDict(t, twin, d)
}

// dictOf serves a display, which 2.7 sizes beforehand. Each value comes before its key.
func dictOf(t *thread, _ value, args arguments) (value, error) {
	const mostAnnounced = 0xFFFF
	d := t.NewDictSized(len(args) / 2)
	if n := len(args) / 2; n >= smallestTable {
		storedOrder(t, d).firstSize = sizeAbove(min(n, mostAnnounced))
	}
	for ; len(args) > 0; args = args[2:] {
		if err := d.Set(t, args[1], args[0]); err != nil {
			return fail(err)
		}
	}
	return d.Value(), nil
}
