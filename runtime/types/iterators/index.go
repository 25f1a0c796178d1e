package iterators

import (
	"math"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// The iterators here walk an object through __getitem__, forwards or backwards.

var (
	reversedType = object.Declare[object.IndexIterator]("reversed", nil)
	nameReversed = object.NewName("__reversed__")
)

func init() {
	object.IndexIteratorType.Define(defineIndexIterator)
	reversedType.Define(defineReversed)
}

func advance(t *object.Thread, it *object.IndexIterator, step int) (object.Value, error) {
	if it.Sequence.IsNil() || it.Next < 0 {
		it.Sequence = object.Nil
		return object.Nil, nil
	}
	if it.Next == math.MaxInt {
		return object.Nil, t.Errorf(object.OverflowError, "iter index too large")
	}
	item, err := t.GetItem(it.Sequence, t.Int(it.Next))
	if err == nil {
		it.Next += step
		return item, nil
	}
	if t.Matches(err, object.IndexError) || t.Matches(err, object.StopIteration) {
		err = nil
	}
	if err == nil || step < 0 {
		it.Sequence = object.Nil
	}
	return object.Nil, err
}

func describe(t *object.Thread, self object.Value) (source, position object.Value, err error) {
	if it := object.As[object.IndexIterator](self); !it.Sequence.IsNil() {
		return it.Sequence, t.Int(it.Next), nil
	}
	return t.Tuple(), object.Nil, nil
}

func defineIndexIterator(b *object.Builder) {
	container.DefineIterator(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		return advance(t, object.As[object.IndexIterator](self), 1)
	})
	container.DefineLengthHintFunc(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		it := object.As[object.IndexIterator](self)
		switch {
		case it.Sequence.IsNil():
			return t.Int(0), nil
		case t.TypeOf(it.Sequence).Slots.Len == nil:
			return object.NotImplemented, nil
		}
		n, err := t.Len(it.Sequence)
		return object.OrError(t.Int(max(n-it.Next, 0)), err)
	})
	container.DefineReduceByBuiltin(b, "iter", describe)
	container.DefineSetState(b, func(t *object.Thread, self, state object.Value) error {
		at, err := container.StateInt(t, state)
		if err == nil {
			object.As[object.IndexIterator](self).Next = max(at, 0)
		}
		return err
	})
}

func defineReversed(b *object.Builder) {
	b.Doc("reversed(sequence, /)\n--\n\nYield the items of a sequence from the last to the first.")
	b.Slots.GetAttr = object.GenericGetAttr
	b.Constructor("reversed(sequence, /)", newReversed)
	container.DefineIterator(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		return advance(t, object.As[object.IndexIterator](self), -1)
	})
	container.DefineLengthHintFunc(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		it := object.As[object.IndexIterator](self)
		if it.Sequence.IsNil() {
			return t.Int(0), nil
		}
		if n, err := t.Len(it.Sequence); err != nil || n <= it.Next {
			return object.OrError(t.Int(0), err)
		}
		return t.Int(it.Next + 1), nil
	})
	container.DefineReduce(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		source, position, err := describe(t, self)
		if position.IsNil() {
			return t.Tuple(container.Class(t, self), t.Tuple(source)), err
		}
		return t.Tuple(container.Class(t, self), t.Tuple(source), position), err
	})
	container.DefineSetState(b, func(t *object.Thread, self, state object.Value) error {
		at, err := container.StateInt(t, state)
		it := object.As[object.IndexIterator](self)
		if err != nil || it.Sequence.IsNil() {
			return err
		}
		n, err := t.Len(it.Sequence)
		if err == nil {
			it.Next = min(max(at, -1), n-1)
		}
		return err
	})
}

func newReversed(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	sequence := args[0]
	switch own := t.Lookup(t.TypeOf(sequence), t.Name(nameReversed)); {
	case !own.IsNilOrNone():
		return t.CallSpecial(sequence, t.Name(nameReversed))
	case own.IsNone() || !t.IsSequence(sequence):
		return object.Nil, t.Errorf(object.TypeError, "'%s' object is not reversible", t.TypeName(sequence))
	}
	n, err := t.Len(sequence)
	if err != nil {
		return object.Nil, err
	}
	it := object.New[object.IndexIterator](t, class.AsType())
	it.Sequence, it.Next = sequence, n-1
	return it.Value(), nil
}
