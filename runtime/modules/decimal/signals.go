package decimal

import (
	"slices"

	"obtype/runtime/object"
)

// The fallback raises at the first condition that is trapped. CPython finishes
// the operation, sets every flag, and raises the gravest with a list of them all.

// jointSignals are those that can come together, gravest first.
var jointSignals = []string{"InvalidOperation", "DivisionByZero", "Overflow", "Underflow", "Subnormal", "Inexact", "Rounded", "Clamped"}

// operation is the one that a thread is in the middle of.
type operation struct {
	depth int
	// trapped holds the conditions so far, by their place in jointSignals.
	trapped [8]object.Value
}

// whole runs a method of the fallback, and then raises what was trapped meanwhile.
func whole(t *object.Thread, method func() (object.Value, error)) (object.Value, error) {
	op := object.ThreadState[operation](t)
	op.depth++
	result, err := method()
	if op.depth--; op.depth > 0 || op.trapped == (operation{}).trapped {
		return result, err
	}
	trapped := slices.DeleteFunc(slices.Clone(op.trapped[:]), object.Value.IsNil)
	if clear(op.trapped[:]); err != nil {
		return object.Nil, err
	}
	return object.Nil, t.RaiseType(trapped[0].AsType(), t.NewList(trapped).Value())
}

// signal is Context._raise_error(condition, explanation, *details).
func signal(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	result, err := t.CallMethod(self, originalSignal, args...)
	if !t.Matches(err, object.ArithmeticError) {
		return result, err
	}
	condition := args[0]
	if op := object.ThreadState[operation](t); op.depth > 0 && condition.Kind() == object.KindType {
		if at := slices.Index(jointSignals, condition.AsType().ShortName()); at >= 0 {
			op.trapped[at] = condition
			handler, err := t.Call(condition)
			if err != nil {
				return object.Nil, err
			}
			return t.CallMethod(handler, "handle", append([]object.Value{self}, args[min(2, len(args)):]...)...)
		}
	}
	e := err.(*object.Exception)
	e.Args, e.Traceback = t.NewTuple(t.NewList([]object.Value{condition}).Value()), nil
	return object.Nil, err
}
