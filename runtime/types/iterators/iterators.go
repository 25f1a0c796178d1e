// Package iterators is the built-in iterators that work on any object:
// enumerate, zip, map, filter, reversed, and those that iter makes.
package iterators

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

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
	return iterEachIn(t, make([]object.TupleIterator, len(iterables)), iterables)
}

func iterEachIn(t *object.Thread, rooms []object.TupleIterator, iterables []object.Value) (*object.Tuple, error) {
	iterators := t.MakeTuple(len(iterables))
	defer t.Release(t.Hold(iterators.Value()))
	for i, iterable := range iterables {
		var err error
		if iterators.Items[i], err = iterIn(t, &rooms[i], iterable); err != nil {
			return nil, err
		}
	}
	return iterators, nil
}

// iterIn is t.Iter, but puts the iterator of a list or a tuple in room, which shares an allocation.
func iterIn(t *object.Thread, room *object.TupleIterator, iterable object.Value) (object.Value, error) {
	switch kind := iterable.Exact(); {
	case !container.IsListOrTuple(t, iterable):
		return t.Iter(iterable)
	case kind == object.KindList:
		t.InitExact(&room.Header, object.KindListIterator)
	default:
		t.InitExact(&room.Header, object.KindTupleIterator)
	}
	room.Tuple = iterable.Tuple()
	return room.Value(), nil
}

// IsAlwaysNew reports whether calling a class gives an iterator that nothing else refers to, or ever will unasked.
func IsAlwaysNew(class *object.Type, args []object.Value) bool {
	spec := class.Spec()
	return spec == enumerateType || spec == zipType ||
		spec == reversedType && len(args) == 1 && (args[0].IsExactly(object.KindList) || args[0].IsExactly(object.KindRange))
}

// leftInShortest is the Left slot of an iterator over sources. It gives up where those have sources too, which may go on for long.
func leftInShortest(self object.Value) int {
	left := -1
	for i, source := range self.Sources() {
		if source.Sources() != nil {
			return -1
		} else if n := source.ItemsLeft(); i == 0 || n < left {
			left = n
		}
	}
	return left
}
