package sequences

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

var listReverseIteratorType = object.Declare[object.ListIterator]("list_reverseiterator", nil)

func init() {
	object.TupleIteratorType.Define(defineTupleIterator)
	object.ListIteratorType.Define(func(b *object.Builder) {
		defineListIterator(b, "iter", listNext, func(it *object.ListIterator) int { return len(it.List.Items) - it.Next })
		container.DefineSetState(b, listSeeker(0))
	})
	listReverseIteratorType.Define(func(b *object.Builder) {
		defineListIterator(b, "reversed", listPrevious, func(it *object.ListIterator) int {
			if it.Next >= len(it.List.Items) {
				return 0
			}
			return it.Next + 1
		})
		container.DefineSetState(b, listSeeker(-1))
	})
}

func tupleIter(t *object.Thread, self object.Value) (object.Value, error) {
	it := object.Make[object.TupleIterator](t, object.TupleIteratorType)
	it.Tuple = self.Tuple()
	return it.Value(), nil
}

func defineTupleIterator(b *object.Builder) {
	container.DefineIterator(b, func(_ *object.Thread, self object.Value) (object.Value, error) {
		it := object.As[object.TupleIterator](self)
		if it.Next >= it.Tuple.Len() {
			it.Tuple = nil
			return object.Nil, nil
		}
		it.Next++
		return it.Tuple.Items[it.Next-1], nil
	})
	container.DefineLengthHint(b, func(it *object.TupleIterator) int { return it.Tuple.Len() - it.Next })
	container.DefineReduceByBuiltin(b, "iter", func(t *object.Thread, self object.Value) (_, _ object.Value, _ error) {
		if it := object.As[object.TupleIterator](self); it.Tuple != nil {
			return it.Tuple.Value(), t.Int(it.Next), nil
		}
		return t.Tuple(), object.Nil, nil
	})
	container.DefineSetState(b, func(t *object.Thread, self, state object.Value) error {
		at, err := container.StateInt(t, state)
		if it := object.As[object.TupleIterator](self); err == nil {
			it.Next = min(max(at, 0), it.Tuple.Len())
		}
		return err
	})
}

func listIter(t *object.Thread, self object.Value) (object.Value, error) {
	it := object.Make[object.ListIterator](t, object.ListIteratorType)
	it.List = self.List()
	return it.Value(), nil
}

func listReversed(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	it := object.Make[object.ListIterator](t, listReverseIteratorType)
	it.List, it.Next = self.List(), len(self.List().Items)-1
	return it.Value(), nil
}

func listNext(_ *object.Thread, self object.Value) (object.Value, error) {
	return advance(object.As[object.ListIterator](self), 1), nil
}

func listPrevious(_ *object.Thread, self object.Value) (object.Value, error) {
	return advance(object.As[object.ListIterator](self), -1), nil
}

func advance(it *object.ListIterator, step int) object.Value {
	if it.List == nil || uint(it.Next) >= uint(len(it.List.Items)) {
		it.List = nil
		return object.Nil
	}
	it.Next += step
	return it.List.Items[it.Next-step]
}

func defineListIterator(b *object.Builder, builtin string, next object.UnaryFunc, left func(*object.ListIterator) int) {
	container.DefineIterator(b, next)
	container.DefineLengthHint(b, func(it *object.ListIterator) int {
		if it.List == nil {
			return 0
		}
		return left(it)
	})
	container.DefineReduceByBuiltin(b, builtin, func(t *object.Thread, self object.Value) (_, _ object.Value, _ error) {
		if it := object.As[object.ListIterator](self); it.List != nil {
			return it.List.Value(), t.Int(it.Next), nil
		}
		return t.NewList(nil).Value(), object.Nil, nil
	})
}

// listSeeker makes the __setstate__ of an iterator whose positions start at lowest.
func listSeeker(lowest int) object.SetterFunc {
	return func(t *object.Thread, self, state object.Value) error {
		at, err := container.StateInt(t, state)
		if it := object.As[object.ListIterator](self); err == nil && it.List != nil {
			it.Next = min(max(at, lowest), len(it.List.Items)+lowest)
		}
		return err
	}
}
