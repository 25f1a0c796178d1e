package object

import "slices"

// First returns the position in Entries of the oldest item, or their number if
// there is none. A deleted first entry remembers in its Hash how far to skip,
// so that a dict used as a queue does not search its gap again and again.
func (d *Dict) First() int {
	if len(d.entries) == 0 || !d.entries[0].Key.IsNil() {
		return 0
	}
	at := int(d.entries[0].Hash)
	for at < len(d.entries) && d.entries[at].Key.IsNil() {
		at++
	}
	d.entries[0].Hash = int64(at)
	return at
}

// Last returns the position in Entries of the newest item, or -1, and drops the deleted ones after it.
func (d *Dict) Last() int {
	at := len(d.entries) - 1
	for at >= 0 && d.entries[at].Key.IsNil() {
		at--
	}
	d.entries = d.entries[:at+1]
	return at
}

// PopLast removes the newest item of a dict that is not empty.
func (d *Dict) PopLast() DictEntry {
	at := d.Last()
	item := d.entries[at]
	d.RemoveAt(at)
	d.entries = d.entries[:at]
	return item
}

// MoveToEnd makes the item at a position in Entries the newest.
func (d *Dict) MoveToEnd(at int) {
	if at != d.Last() {
		item := d.entries[at]
		d.RemoveAt(at)
		d.Add(item.Key, item.Hash, item.Value)
	}
}

// MoveToFront makes the item at a position in Entries the oldest.
func (d *Dict) MoveToFront(at int) {
	first := d.First()
	if at == first {
		return
	}
	item := d.entries[at]
	d.RemoveAt(at)
	if first == 0 || int(d.filled) >= cap(d.entries) {
		first = d.Len()/2 + 1
		d.rebuild(grownCapacity(d.Len() + 1))
		d.entries = slices.Insert(d.entries, 0, make([]DictEntry, first)...)
		d.filled = int32(len(d.entries))
		d.reindex()
	}
	d.entries[0].Hash = int64(first - 1)
	d.entries[first-1] = item
	if d.used, d.filled = d.used+1, d.filled+1; d.index == nil {
		d.tag(first-1, item.Hash)
	} else {
		d.link(first - 1)
	}
}
