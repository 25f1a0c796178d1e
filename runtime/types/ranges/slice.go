package ranges

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

func init() {
	object.SliceType.Define(func(b *object.Builder) {
		b.Doc("slice(stop)\nslice(start, stop[, step])\n\nWhat a subscript such as [start:stop:step] passes to __getitem__.")
		b.Slots.GetAttr = object.GenericGetAttr
		b.Slots.New, b.Slots.Compare = newSlice, sliceCompare
		b.Slots.Repr = func(t *object.Thread, self object.Value) (object.Value, error) {
			return container.ReprItems(t, "slice(", &parts(t, self).Items, ")")
		}
		b.Slots.Hash = func(t *object.Thread, self object.Value) (int64, error) {
			return t.HashItems(parts(t, self).Items, 0)
		}
		b.Method("indices($self, length, /)", "Return the start, stop and step that the slice means in a sequence of this length.", sliceIndices)
		container.DefineReduce(b, func(t *object.Thread, self object.Value) (object.Value, error) {
			return t.Tuple(container.Class(t, self), parts(t, self).Value()), nil
		})
		container.DefineMember(b, "start", "", func(s *object.Slice) object.Value { return s.Start })
		container.DefineMember(b, "stop", "", func(s *object.Slice) object.Value { return s.Stop })
		container.DefineMember(b, "step", "", func(s *object.Slice) object.Value { return s.Step })
	})
}

func parts(t *object.Thread, slice object.Value) *object.Tuple {
	s := object.As[object.Slice](slice)
	return t.NewTuple(s.Start.Or(object.None), s.Stop.Or(object.None), s.Step.Or(object.None))
}

func newSlice(t *object.Thread, _ *object.Type, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	if err := t.CheckNoKeywords("slice", keywords); err != nil {
		return object.Nil, err
	}
	if err := t.CheckArgCount("slice", len(args), 1, 3); err != nil {
		return object.Nil, err
	}
	if len(args) == 1 {
		return t.NewSlice(object.None, args[0], object.None).Value(), nil
	}
	return t.NewSlice(args[0], args[1], object.Args(args).Opt(2).Or(object.None)).Value(), nil
}

func sliceCompare(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
	if other.Kind() != object.KindSlice {
		return object.NotImplemented, nil
	}
	return t.Compare(op, parts(t, self).Value(), parts(t, other).Value())
}

func sliceIndices(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	length, err := container.ExactIndex(t, args[0])
	if err != nil {
		return object.Nil, err
	}
	if isNegative(length) {
		return object.Nil, t.Errorf(object.ValueError, "length should not be negative")
	}
	start, stop, step, err := indices(t, object.As[object.Slice](self), length)
	return object.OrError(t.Tuple(start, stop, step), err)
}

// indices is s.indices(length), for numbers of any size.
func indices(t *object.Thread, s *object.Slice, length object.Value) (start, stop, step object.Value, err error) {
	if step, err = sliceIndex(t, s.Step); err != nil {
		return start, stop, step, err
	}
	if step = step.Or(t.Int(1)); isInt(step, 0) {
		return start, stop, step, t.Errorf(object.ValueError, "slice step cannot be zero")
	}
	low, high := t.Int(0), length
	first, last := low, high
	if isNegative(step) {
		low, high = t.Int(-1), add(t, length, t.Int(-1))
		first, last = high, low
	}
	bound := func(v, omitted object.Value) (object.Value, error) {
		n, err := sliceIndex(t, v)
		if n.IsNil() {
			return omitted, err
		}
		if isNegative(n) {
			n = add(t, n, length)
		}
		return clamp(n, low, high), nil
	}
	if start, err = bound(s.Start, first); err == nil {
		stop, err = bound(s.Stop, last)
	}
	return start, stop, step, err
}

// sliceIndex converts a part of a slice to an exact int, or to Nil if it is None.
func sliceIndex(t *object.Thread, v object.Value) (object.Value, error) {
	if v.IsNilOrNone() || !t.HasIndex(v) {
		_, err := t.SliceIndex(v, 0)
		return object.Nil, err
	}
	return container.ExactIndex(t, v)
}

func clamp(n, low, high object.Value) object.Value {
	switch {
	case order(n, low) < 0:
		return low
	case order(n, high) > 0:
		return high
	}
	return n
}
