package py2

import (
	"math/big"

	"obtype/runtime/object"
	"obtype/runtime/types/ranges"
)

type xrange struct {
	object.Header
	start, step, length int
}

var xrangeType = object.Declare[xrange]("xrange", nil)

func init() {
	xrangeType.OnlyPositions = true
	xrangeType.Define(func(b *builder) {
		of := object.As[xrange]
		b.Doc("xrange(stop)\nxrange(start, stop[, step])\n\nLike range, but it makes each number as it is asked for.")
		b.Constructor("xrange(*args)", newXrange)
		b.Slots.Repr, b.Slots.GetItem, b.Slots.IsSequence = xrangeRepr, xrangeItem, true
		b.Slots.Len = func(_ *thread, self value) (int, error) { return of(self).length, nil }
		b.Slots.Iter = func(t *thread, self value) (value, error) {
			return of(self).walk(t, of(self).start, of(self).step), nil
		}
		b.Method("__reversed__($self, /)", "Return an iterator from the last number to the first.", func(t *thread, self value, _ arguments) (value, error) {
			return of(self).walk(t, of(self).stop()-of(self).step, -of(self).step), nil
		})
		b.Method("__reduce__($self, /)", "Say how to rebuild the xrange.", func(t *thread, self value, _ arguments) (value, error) {
			return t.Tuple(b.Type.Value(), t.Tuple(t.Int(of(self).start), t.Int(of(self).stop()), t.Int(of(self).step))), nil
		})
	})
}

func isRange(callee value) bool {
	if callee.IsExactly(object.KindBuiltin) {
		return object.As[object.Builtin](callee).Def.Role == object.Counts
	}
	return callee.IsExactly(object.KindType) && callee.AsType().Spec() == xrangeType
}

func (r *xrange) stop() int { return r.start + r.length*r.step }

func (r *xrange) walk(t *thread, first, step int) value {
	it := object.Make[object.RangeIterator](t, object.RangeIteratorType)
	it.Next, it.Step, it.Left = first, step, r.length
	return it.Value()
}

// cInteger converts an argument that 2.7 takes as a C long.
func cInteger(t *thread, v value) (int, error) {
	if v.IsInt() {
		return v.Int(), nil
	} else if v.Kind() == object.KindFloat {
		return 0, t.Errorf(object.TypeError, "integer argument expected, got float")
	}
	v, err := numberAsInt(t, v)
	if err != nil {
		return 0, err
	}
	n, fits := v.Small()
	if !fits {
		return 0, t.Errorf(object.OverflowError, "Python int too large to convert to C long")
	}
	return n, nil
}

func cIntegerValue(t *thread, v value) (value, error) {
	n, err := cInteger(t, v)
	return object.OrError(t.Int(n), err)
}

func newXrange(t *thread, _ value, args arguments) (_ value, err error) {
	if len(args) < 1 || len(args) > 3 {
		return typeError(t, "xrange() requires 1-3 int arguments")
	}
	bounds := [...]int{0, 0, 1}
	for i, arg := range args {
		if bounds[pick(len(args) == 1, 1, i)], err = cInteger(t, arg); err != nil {
			return fail(err)
		}
	}
	if bounds[2] == 0 {
		return valueError(t, "xrange() arg 3 must not be zero")
	}
	r := object.Make[xrange](t, xrangeType)
	r.start, r.step = bounds[0], bounds[2]
	if span := bounds[1] - bounds[0]; r.step == 1 && bounds[0] >= 0 && bounds[1] >= 0 {
		r.length = max(span, 0)
	} else if r.length, err = t.Len(ranges.New(t, t.Int(bounds[0]), t.Int(bounds[1]), t.Int(bounds[2]))); err != nil {
		return fail(t.Errorf(object.OverflowError, "xrange() result has too many items"))
	}
	return r.Value(), nil
}

func xrangeRepr(t *thread, self value) (value, error) {
	switch r := object.As[xrange](self); {
	case r.step != 1:
		return t.Sprintf("xrange(%d, %d, %d)", r.start, r.stop(), r.step)
	case r.start != 0:
		return t.Sprintf("xrange(%d, %d)", r.start, r.stop())
	default:
		return t.Sprintf("xrange(%d)", r.stop())
	}
}

func xrangeItem(t *thread, self, key value) (value, error) {
	if !t.HasIndex(key) {
		return typeError(t, "sequence index must be integer, not '%s'", t.TypeName(key))
	}
	r := object.As[xrange](self)
	i, err := t.ToIndex(key, object.IndexError)
	if i += pick(i < 0, r.length, 0); err == nil && (i < 0 || i >= r.length) {
		err = t.Errorf(object.IndexError, "xrange object index out of range")
	}
	return object.OrError(t.Int(r.start+i*r.step), err)
}

// rangeList is the built-in range.
func rangeList(t *thread, _ value, args arguments) (_ value, err error) {
	if err := t.CheckArgCount("range", len(args), 1, 3); err != nil {
		return fail(err)
	}
	bounds, large := [...]value{t.Int(0), t.Int(0), t.Int(1)}, false
	for _, i := range [...][]int{{1}, {1, 0}, {1, 0, 2}}[len(args)-1] { // the end is checked first
		arg := args[min(i, len(args)-1)]
		if arg.Kind() == object.KindFloat || !isNumber(t, arg) {
			return typeError(t, "range() integer %s argument expected, got %s.", [...]string{"start", "end", "step"}[i], t.TypeName(arg))
		} else if arg, err = numberAsInt(t, arg); err != nil {
			return fail(err)
		}
		if bounds[i] = arg; !arg.IsInt() {
			bounds[i] = t.BigInt(new(big.Int).Set(arg.Big()))
		}
		large = large || !bounds[i].IsInt()
	}
	if bounds[2].IsInt() && bounds[2].Int() == 0 {
		return valueError(t, "range() step argument must not be zero")
	}
	if !large && bounds[2].Int() == 1 && bounds[0].Int() >= 0 && bounds[1].Int() >= 0 && bounds[1].Int()-bounds[0].Int() <= mostPresized {
		list := t.MakeList(max(bounds[1].Int()-bounds[0].Int(), 0))
		for i := range list.Items {
			list.Items[i] = t.Int(bounds[0].Int() + i)
		}
		return list.Value(), nil
	}
	items, err := t.Collect(ranges.New(t, bounds[0], bounds[1], bounds[2]))
	if t.Matches(err, object.OverflowError) {
		err = t.Errorf(object.OverflowError, "range() result has too many items")
	}
	for i := 0; large && i < len(items); i++ {
		items[i] = asLong(t, items[i])
	}
	return object.OrError(t.NewList(items).Value(), err)
}
