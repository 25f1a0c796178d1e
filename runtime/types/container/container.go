// Package container holds what the built-in containers and iterators have in
// common: comparing and printing items, and the methods that all of them define.
package container

import (
	"unsafe"

	"obtype/runtime/object"
)

const (
	// ValueSize is what one item costs us, for object.Thread.CheckSize.
	ValueSize = int(unsafe.Sizeof(object.Value{}))
	// PointerSize is what one item costs CPython, for __sizeof__.
	PointerSize = 8
)

// Nullary makes a method without parameters from a slot function.
func Nullary(f object.UnaryFunc) object.Native {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) { return f(t, self) }
}

// NoneOr is the result of a method that is called only for its effect.
func NoneOr(err error) (object.Value, error) {
	if err != nil {
		return object.Nil, err
	}
	return object.None, nil
}

// BoolOr returns True or False, unless there was an error.
func BoolOr(b bool, err error) (object.Value, error) { return object.OrError(object.Bool(b), err) }

// Class is type(v) as a value.
func Class(t *object.Thread, v object.Value) object.Value { return t.TypeOf(v).Value() }

// IsExactly reports whether v's type is spec and not a subclass.
func IsExactly(v object.Value, spec *object.Spec) bool {
	return v.IsHeap() && v.Header().Type().Spec() == spec
}

// ExactIndex is operator.index(v): never a bool or an instance of a subclass.
func ExactIndex(t *object.Thread, v object.Value) (object.Value, error) {
	if v.Exact() == object.KindInt {
		return v, nil
	}
	n, err := t.Index(v)
	if err != nil {
		return object.Nil, err
	}
	return t.BigInt(n.Big()), nil
}

// IntOr converts an optional argument that CPython takes as a Py_ssize_t.
func IntOr(t *object.Thread, v object.Value, fallback int) (int, error) {
	if v.IsNil() {
		return fallback, nil
	}
	return t.ToInt(v)
}

// StateInt converts an int in the state of a pickled object; __index__ does not count.
func StateInt(t *object.Thread, v object.Value) (int, error) {
	if v.Kind() != object.KindInt {
		return 0, t.Errorf(object.TypeError, "an integer is required")
	}
	return t.ToInt(v)
}

// Test is bool(predicate(item)); a predicate of None tests the item itself.
func Test(t *object.Thread, predicate, item object.Value) (bool, error) {
	if predicate.IsNone() {
		return t.Truth(item)
	}
	verdict, err := t.Call(predicate, item)
	if err != nil {
		return false, err
	}
	return t.Truth(verdict)
}
