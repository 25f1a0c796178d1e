package collections

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/types/dicts"
)

type orderedIterator struct {
	object.Header
	dict           *object.Dict
	stamp          uint64
	at, step, left int
	part           dicts.Part
}

var (
	orderedIteratorType = object.Declare[orderedIterator]("odict_iterator", nil)
	orderedViewTypes    = [...]*object.Spec{
		object.Declare[dicts.View]("odict_keys", dicts.ViewTypes[dicts.Keys]),
		object.Declare[dicts.View]("odict_values", dicts.ViewTypes[dicts.Values]),
		object.Declare[dicts.View]("odict_items", dicts.ViewTypes[dicts.Items]),
	}
)

func init() {
	orderedIteratorType.Define(func(b *object.Builder) {
		container.DefineIterator(b, orderedNext)
		container.DefineReduceByBuiltin(b, "iter", func(t *object.Thread, self object.Value) (_, _ object.Value, _ error) {
			twin := *object.As[orderedIterator](self)
			return container.Remaining(t, twin.Value())
		})
	})
	for part, spec := range orderedViewTypes {
		walk := func(reversed bool) object.UnaryFunc {
			return func(t *object.Thread, self object.Value) (object.Value, error) {
				return newOrderedIterator(t, object.As[dicts.View](self).Dict, dicts.Part(part), reversed), nil
			}
		}
		spec.Define(func(b *object.Builder) {
			b.Slots.Iter = walk(false)
			b.Method("__reversed__($self, /)", "Return an iterator from the last item to the first.", container.Nullary(walk(true)))
		})
	}
}

func newOrderedIterator(t *object.Thread, d *object.Dict, part dicts.Part, reversed bool) object.Value {
	return walkOrdered(t, d, part, reversed).Value()
}

func walkOrdered(t *object.Thread, d *object.Dict, part dicts.Part, reversed bool) *orderedIterator {
	it := object.Make[orderedIterator](t, orderedIteratorType)
	it.dict, it.stamp, it.at, it.step, it.left, it.part = d, d.Watch(t), d.First(), 1, d.Len(), part
	if reversed {
		it.at, it.step = d.Last(), -1
	}
	return it
}

func orderedMutated(t *object.Thread) error {
	return t.Errorf(object.RuntimeError, "OrderedDict mutated during iteration")
}

// advance returns the next item, which is valid until Python code runs, or nil at the end.
func (it *orderedIterator) advance(t *object.Thread) (*object.DictEntry, error) {
	if it.left == 0 {
		it.dict = nil
		return nil, nil
	}
	if it.dict.Stamp() != it.stamp {
		it.dict, it.left = nil, 0
		return nil, orderedMutated(t)
	}
	entries := it.dict.Entries()
	for entries[it.at].Key.IsNil() {
		it.at += it.step
	}
	it.at += it.step
	it.left--
	return &entries[it.at-it.step], nil
}

func orderedNext(t *object.Thread, self object.Value) (object.Value, error) {
	it := object.As[orderedIterator](self)
	next, err := it.advance(t)
	if next == nil {
		return object.Nil, err
	}
	e, d := *next, it.dict
	if e.Value, err = valueOf(t, d, e); err == nil && it.part != dicts.Keys {
		e.Value, err = valueOf(t, d, e)
	}
	if err != nil {
		it.dict, it.left = nil, 0
		return object.Nil, err
	}
	return it.part.Of(t, &e), nil
}
