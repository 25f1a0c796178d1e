// Package iterators is the built-in iterators that work on any object:
// enumerate, zip, map, filter, reversed, and those that iter makes.
package iterators

import "obtype/runtime/object"

func init() {
	object.DeclareModule("builtins", func(m *object.ModuleBuilder) error {
		for _, spec := range [...]*object.Spec{enumerateType, filterType, mapType, reversedType, zipType} {
			m.Type(spec)
		}
		return nil
	})
}

// IterEach returns an iterator for each of iterables.
func IterEach(t *object.Thread, iterables []object.Value) (*object.Tuple, error) {
	iterators := t.MakeTuple(len(iterables))
	defer t.Release(t.Hold(iterators.Value()))
	for i, iterable := range iterables {
		var err error
		if iterators.Items[i], err = t.Iter(iterable); err != nil {
			return nil, err
		}
	}
	return iterators, nil
}

// iterIn is t.Iter, but puts the iterator of a list in room, which shares its owner's allocation.
func iterIn(t *object.Thread, room *object.ListIterator, iterable object.Value) (object.Value, error) {
	if iterable.Exact() != object.KindList || t.Observer() != nil {
		return t.Iter(iterable)
	}
	t.InitExact(&room.Header, object.KindListIterator)
	room.List = iterable.List()
	return room.Value(), nil
}
