package iterators

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

type callableIterator struct {
	object.Header
	function, sentinel object.Value // Nil once it is exhausted
}

var callableIteratorType = object.Declare[callableIterator]("callable_iterator", nil)

func init() {
	callableIteratorType.Define(func(b *object.Builder) {
		container.DefineIterator(b, callNext)
		container.DefineReduce(b, func(t *object.Thread, self object.Value) (object.Value, error) {
			iter, err := container.Builtin(t, "iter")
			if it := object.As[callableIterator](self); !it.function.IsNil() {
				return object.OrError(t.Tuple(iter, t.Tuple(it.function, it.sentinel)), err)
			}
			return object.OrError(t.Tuple(iter, t.Tuple(t.Tuple())), err)
		})
	})
}

// UntilSentinel is iter(function, sentinel).
func UntilSentinel(t *object.Thread, function, sentinel object.Value) object.Value {
	it := object.Make[callableIterator](t, callableIteratorType)
	it.function, it.sentinel = function, sentinel
	return it.Value()
}

func callNext(t *object.Thread, self object.Value) (object.Value, error) {
	it := object.As[callableIterator](self)
	if it.function.IsNil() {
		return object.Nil, nil
	}
	item, err := t.Call(it.function)
	switch {
	case err != nil && !t.Matches(err, object.StopIteration):
		return object.Nil, err
	case err == nil && !it.sentinel.IsNil():
		if ended, err := t.Equal(it.sentinel, item); !ended {
			return object.OrError(item, err)
		}
	}
	it.function, it.sentinel = object.Nil, object.Nil
	return object.Nil, nil
}
