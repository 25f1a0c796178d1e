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
