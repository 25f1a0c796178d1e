package dicts

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// Part is what a view or an iterator shows of each item.
type Part uint8

// The parts.
const (
	Keys Part = iota
	Values
	Items
)

// Of returns the part of an item.
func (part Part) Of(t *object.Thread, e *object.DictEntry) object.Value {
	switch part {
	case Keys:
		return e.Key
	case Values:
		return e.Value
	}
	return container.Pair(t, e.Key, e.Value)
}

func (part Part) spill(t *object.Thread, d *object.Dict, items []object.Value) {
	entries, n := d.Entries(), 0
	for i := range entries {
		if !entries[i].Key.IsNil() {
			items[n] = part.Of(t, &entries[i])
			n++
		}
	}
}

// Iterator walks a dict in either direction.
type Iterator struct {
	object.Header
	dict           *object.Dict // nil once it is exhausted
	lastRow        *object.Tuple
	at, size, left int
	step           int8
	part           Part
}

var (
	// IteratorTypes are the types of the forward iterators, by Part.
	IteratorTypes = [...]*object.Spec{
		object.Declare[Iterator]("dict_keyiterator", nil),
		object.Declare[Iterator]("dict_valueiterator", nil),
		object.Declare[Iterator]("dict_itemiterator", nil),
	}
	reverseIteratorTypes = [...]*object.Spec{
		object.Declare[Iterator]("dict_reversekeyiterator", nil),
		object.Declare[Iterator]("dict_reversevalueiterator", nil),
		object.Declare[Iterator]("dict_reverseitemiterator", nil),
	}
)

func init() {
	IteratorTypes[Items].Define(func(b *object.Builder) {
		b.Slots.LastRow = func(self object.Value) **object.Tuple { return &object.As[Iterator](self).lastRow }
		b.Slots.NextPair = func(t *object.Thread, self object.Value) (key, value object.Value, declined bool, err error) {
			e, err := object.As[Iterator](self).Advance(t)
			if e == nil {
				return object.Nil, object.Nil, false, err
			}
			return e.Key, e.Value, false, nil
		}
	})
	for part := range IteratorTypes {
		IteratorTypes[part].Define(defineIterator)
		reverseIteratorTypes[part].Define(defineIterator)
	}
}

func newIterator(t *object.Thread, d *object.Dict, part Part, reversed bool) object.Value {
	spec, at, step := IteratorTypes[part], d.First(), int8(1)
	if reversed {
		spec, at, step = reverseIteratorTypes[part], d.Last(), -1
	}
	it := object.Make[Iterator](t, spec)
	it.dict, it.at, it.size, it.left, it.step, it.part = d, at, d.Len(), d.Len(), step, part
	return it.Value()
}

func defineIterator(b *object.Builder) {
	container.DefineIterator(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		it := object.As[Iterator](self)
		e, err := it.Advance(t)
		if e == nil {
			return object.Nil, err
		}
		return it.part.Of(t, e), nil
	})
	container.DefineLengthHint(b, func(it *Iterator) int {
		if it.dict == nil || it.size != it.dict.Len() {
			return 0
		}
		return it.left
	})
	container.DefineReduceByBuiltin(b, "iter", func(t *object.Thread, self object.Value) (_, _ object.Value, _ error) {
		twin := *object.As[Iterator](self)
		return container.Remaining(t, twin.Value())
	})
}

// Advance returns the next item, which is valid until Python code runs, or nil at the end.
func (it *Iterator) Advance(t *object.Thread) (*object.DictEntry, error) {
	if it.dict == nil {
		return nil, nil
	}
	if it.size != it.dict.Len() {
		it.size = -1 // so that it keeps failing
		return nil, t.Errorf(object.RuntimeError, "dictionary changed size during iteration")
	}
	entries, step := it.dict.Entries(), int(it.step)
	for at := it.at; uint(at) < uint(len(entries)); at += step {
		if entries[at].Key.IsNil() {
			continue
		}
		if it.left == 0 && step > 0 {
			it.dict = nil
			return nil, t.Errorf(object.RuntimeError, "dictionary keys changed during iteration")
		}
		it.at = at + step
		it.left--
		return &entries[at], nil
	}
	it.dict = nil
	return nil, nil
}
