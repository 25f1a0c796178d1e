package object

import "slices"

// IsDense reports whether CPython's dict.copy would copy the table as it is: little of it is deleted.
func (d *Dict) IsDense() bool { return d.Len() > 0 && d.Len() >= 2*len(d.entries)/3 }

// isSnug is the same for a merge into an empty dict: nothing is deleted, and no smaller table would do.
func (d *Dict) isSnug() bool {
	return d.Len() == len(d.entries) && (cap(d.entries) <= SmallestDictRoom || d.Len() > d.roundedCapacity()/2)
}

// Copy returns an exact dict with the same items.
func (d *Dict) Copy(t *Thread) *Dict {
	if !d.IsDense() {
		c := t.NewDict()
		c.fillFrom(d)
		return c
	}
	c := t.NewDictSized(cap(d.entries))
	c.cloneTable(d, cap(d.entries))
	return c
}

// fillFrom copies the items of source into the empty d.
func (d *Dict) fillFrom(source *Dict) {
	switch n := source.Len(); {
	case n == 0:
	case source.isSnug():
		d.cloneTable(source, max(cap(source.entries), SmallestDictRoom)) // more keys tend to follow
	default:
		d.entries, d.used, d.mixed, d.compared = source.entries, source.used, source.mixed, source.compared
		d.rebuild(roomToMerge(n))
	}
}

func (d *Dict) cloneTable(source *Dict, capacity int) {
	if len(d.entries) > 0 || cap(d.entries) != capacity {
		d.entries = makeLong[DictEntry](0, capacity)
	}
	d.entries, d.index = append(d.entries, source.entries...), nil
	if source.index != nil {
		d.index = &slices.Clone(source.cells())[0]
	}
	d.guide, d.used, d.filled, d.stamp = source.guide, source.used, source.filled, 0
	d.mixed, d.compared = source.mixed, source.compared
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
	if d.used > 0 || source.sharesKeys() && !d.sharesKeys() || source.compared && !source.isSnug() {
		d.makeRoomFor(source)
	} else {
		if d.fillFrom(source); d.values != nil && d.used > 0 && !source.sharesKeys() {
			d.OwnKeys()
		}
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
