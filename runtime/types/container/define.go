package container

import "obtype/runtime/object"

// DefineIterator makes the type an iterator.
func DefineIterator(b *object.Builder, next object.UnaryFunc) {
	b.Slots.Iter, b.Slots.Next = object.SelfIter, next
}

// DefineLengthHint adds __length_hint__ to a type whose instances are a T.
func DefineLengthHint[T any](b *object.Builder, left func(*T) int) {
	b.Slots.Left = func(self object.Value) int { return left(object.As[T](self)) }
	DefineLengthHintFunc(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		return t.Int(max(left(object.As[T](self)), 0)), nil
	})
}

// DefineLengthHintFunc is DefineLengthHint for an estimate that needs the thread.
func DefineLengthHintFunc(b *object.Builder, left object.UnaryFunc) {
	b.Method("__length_hint__($self, /)", "Estimate how many items are left.", Nullary(left))
}

// DefineReduce adds __reduce__.
func DefineReduce(b *object.Builder, reduce object.UnaryFunc) {
	b.Method("__reduce__($self, /)", "Tell pickle and copy how to rebuild the object.", Nullary(reduce))
}

// DefineSetState adds __setstate__.
func DefineSetState(b *object.Builder, restore object.SetterFunc) {
	b.Method("__setstate__($self, state, /)", "Take up the state that __reduce__ saved.",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return NoneOr(restore(t, self, args[0]))
		})
}

// DefineSizeOf adds __sizeof__ to a type whose instances are a T; extra gives
// the bytes that CPython would allocate apart from the object itself.
func DefineSizeOf[T any](b *object.Builder, extra func(*T) int) {
	b.Method("__sizeof__($self, /)", "Return the bytes that the object takes, without its items.",
		func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return t.Int(t.TypeOf(self).BasicSize + extra(object.As[T](self))), nil
		})
}

// DefineMember adds a read-only member to a type whose instances are a T.
func DefineMember[T any](b *object.Builder, name, doc string, get func(*T) object.Value) {
	b.Member(name, doc, func(_ *object.Thread, self object.Value) (object.Value, error) {
		return get(object.As[T](self)).Or(object.None), nil
	}, nil)
}

// Builtin returns the built-in function that a pickled iterator names. The
// lookup can run Python code, so read the iterator only afterwards.
func Builtin(t *object.Thread, name string) (object.Value, error) {
	key := t.Intern(name).Value()
	f, err := t.Builtins.Get(t, key)
	if err == nil && f.IsNil() {
		err = t.Raise(object.AttributeError, key)
	}
	return f, err
}

// DefineReduceByBuiltin adds the __reduce__ of an iterator that is rebuilt by
// calling iter or reversed on a source, and moved to a position unless that is Nil.
func DefineReduceByBuiltin(b *object.Builder, name string,
	describe func(t *object.Thread, self object.Value) (source, position object.Value, err error),
) {
	DefineReduce(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		f, err := Builtin(t, name)
		if err != nil {
			return object.Nil, err
		}
		switch source, position, err := describe(t, self); {
		case err != nil:
			return object.Nil, err
		case position.IsNil():
			return t.Tuple(f, t.Tuple(source)), nil
		default:
			return t.Tuple(f, t.Tuple(source), position), nil
		}
	})
}

// Remaining lists what an iterator has left, using it up. Give it a copy.
func Remaining(t *object.Thread, iterator object.Value) (source, position object.Value, err error) {
	items, err := t.Collect(iterator)
	return t.NewList(items).Value(), object.Nil, err
}
