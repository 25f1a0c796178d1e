package sets

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

type iterator struct {
	object.Header
	set            *Set // nil once it is exhausted
	at, used, left int
}

var iteratorType = object.Declare[iterator]("set_iterator", nil)

func init() {
	iteratorType.Define(func(b *object.Builder) {
		container.DefineIterator(b, next)
		container.DefineLengthHint(b, func(it *iterator) int {
			if it.set == nil || it.used != it.set.Len() {
				return 0
			}
			return it.left
		})
		container.DefineReduceByBuiltin(b, "iter", func(t *object.Thread, self object.Value) (_, _ object.Value, _ error) {
			twin := *object.As[iterator](self)
			return container.Remaining(t, twin.Value())
		})
	})
}

func iterate(t *object.Thread, self object.Value) (object.Value, error) {
	it, s := object.Make[iterator](t, iteratorType), Of(self)
	it.set, it.used, it.left = s, s.Len(), s.Len()
	return it.Value(), nil
}

func next(t *object.Thread, self object.Value) (object.Value, error) {
	it := object.As[iterator](self)
	if it.set == nil {
		return object.Nil, nil
	}
	if it.used != it.set.Len() {
		it.used = -1 // so that it keeps failing
		return object.Nil, t.Errorf(object.RuntimeError, "Set changed size during iteration")
	}
	if cell, at := it.set.cells.nextInUse(it.at); at >= 0 {
		it.at = cell + 1
		it.left--
		return it.set.entries[at].key, nil
	}
	it.set = nil
	return object.Nil, nil
}
