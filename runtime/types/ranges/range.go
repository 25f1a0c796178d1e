// Package ranges is range and slice, which both stand for evenly spaced integers.
package ranges

import (
	"cmp"
	"math/big"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// Range is a range. Its fields are exact ints.
type Range struct {
	object.Header
	Start, Stop, Step, Length object.Value
}

func init() {
	object.Implement[Range](object.RangeType).Define(func(b *object.Builder) {
		b.Doc("range(stop) -> range object\nrange(start, stop[, step]) -> range object\n\n" +
			"The integers from start (by default 0) up to but not including stop, step apart.")
		b.Slots.GetAttr = object.GenericGetAttr
		b.Slots.New, b.Slots.Repr, b.Slots.Hash, b.Slots.Compare = newRange, rangeRepr, rangeHash, rangeCompare
		b.Slots.Iter, b.Slots.GetItem, b.Slots.Contains, b.Slots.IsSequence = rangeIter, rangeGetItem, rangeContains, true
		b.Slots.Bool = func(t *object.Thread, self object.Value) (bool, error) { return t.Truth(of(self).Length) }
		b.Slots.Len = func(t *object.Thread, self object.Value) (int, error) { return t.ToInt(of(self).Length) }
		b.Slots.Spill = spill
		b.Method("__reversed__($self, /)", "Return an iterator from the last number to the first.", rangeReversed)
		container.DefineReduce(b, func(t *object.Thread, self object.Value) (object.Value, error) {
			r := of(self)
			return t.Tuple(container.Class(t, self), t.Tuple(r.Start, r.Stop, r.Step)), nil
		})
		b.Method("count($self, value, /)", "Count the numbers that equal value.", rangeCount)
		b.Method("index($self, value, /)", "Return the position of value. Raise ValueError if it is not there.", rangeIndex)
		container.DefineMember(b, "start", "", func(r *Range) object.Value { return r.Start })
		container.DefineMember(b, "stop", "", func(r *Range) object.Value { return r.Stop })
		container.DefineMember(b, "step", "", func(r *Range) object.Value { return r.Step })
	})
}

func of(v object.Value) *Range { return object.As[Range](v) }

func newRange(t *object.Thread, _ *object.Type, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	if len(args) == 1 && keywords == nil && args[0].IsInt() {
		return New(t, t.Int(0), args[0], t.Int(1)), nil
	}
	err := t.CheckNoKeywords("range", keywords)
	if err == nil {
		err = t.CheckArgCount("range", len(args), 1, 3)
	}
	bounds := [...]object.Value{t.Int(0), object.Nil, t.Int(1)}
	given := bounds[:]
	if len(args) == 1 {
		given = bounds[1:]
	}
	for i := 0; i < len(args) && err == nil; i++ {
		given[i], err = container.ExactIndex(t, args[i])
	}
	if err == nil && isInt(bounds[2], 0) {
		err = t.Errorf(object.ValueError, "range() arg 3 must not be zero")
	}
	if err != nil {
		return object.Nil, err
	}
	return New(t, bounds[0], bounds[1], bounds[2]), nil
}

// New is range(start, stop, step) for exact ints and a step that is not zero.
func New(t *object.Thread, start, stop, step object.Value) object.Value {
	r := object.Make[Range](t, object.RangeType)
	r.Start, r.Stop, r.Step = start, stop, step
	if object.BothInts(start, stop) && step.IsInt() {
		r.Length = t.Uint64(count(start.Int(), stop.Int(), step.Int()))
		return r.Value()
	}
	distance := new(big.Int).Sub(stop.Big(), start.Big())
	if distance.Sign() != step.Big().Sign() {
		r.Length = t.Int(0)
		return r.Value()
	}
	one := big.NewInt(1)
	distance.Sub(distance.Abs(distance), one)
	r.Length = t.BigInt(distance.Add(distance.Quo(distance, new(big.Int).Abs(step.Big())), one))
	return r.Value()
}

func count(start, stop, step int) uint64 {
	switch {
	case step == 1 && start < stop:
		return uint64(stop - start)
	case step > 0 && start < stop:
		return (uint64(stop-start)-1)/uint64(step) + 1
	case step < 0 && stop < start:
		return (uint64(start-stop)-1)/uint64(-step) + 1
	}
	return 0
}

func isInt(v object.Value, n int) bool { return v.IsInt() && v.Int() == n }

// fitsWords reports whether machine arithmetic serves for the range.
func (r *Range) fitsWords() bool {
	return object.BothInts(r.Start, r.Stop) && object.BothInts(r.Step, r.Length)
}

// stride is start + n*step for exact ints.
func stride(t *object.Thread, start, n, step object.Value) object.Value {
	small := func(v object.Value) bool { return v.IsInt() && v.Int() == int(int32(v.Int())) }
	if small(start) && small(n) && small(step) {
		return t.Int(start.Int() + n.Int()*step.Int())
	}
	sum := new(big.Int).Mul(n.Big(), step.Big())
	return t.BigInt(sum.Add(sum, start.Big()))
}

func add(t *object.Thread, a, b object.Value) object.Value { return stride(t, a, b, t.Int(1)) }

func order(a, b object.Value) int {
	if object.BothInts(a, b) {
		return cmp.Compare(a.Int(), b.Int())
	}
	return a.Big().Cmp(b.Big())
}

func isNegative(v object.Value) bool {
	n, _ := v.Small()
	return n < 0
}

func spill(t *object.Thread, self object.Value, items []object.Value) {
	r := of(self)
	if !r.fitsWords() {
		for i := range items {
			items[i] = stride(t, r.Start, t.Int(i), r.Step)
		}
		return
	}
	n, step := r.Start.Int(), r.Step.Int()
	for i := range items {
		items[i] = t.Int(n)
		n += step
	}
}

func rangeRepr(t *object.Thread, self object.Value) (object.Value, error) {
	r := of(self)
	if isInt(r.Step, 1) {
		return t.Sprintf("range(%s, %s)", r.Start, r.Stop)
	}
	return t.Sprintf("range(%s, %s, %s)", r.Start, r.Stop, r.Step)
}

// essence is what tells ranges apart: two are equal if they hold the same numbers.
func (r *Range) essence(t *object.Thread) object.Value {
	switch {
	case isInt(r.Length, 0):
		return t.Tuple(r.Length, object.None, object.None)
	case isInt(r.Length, 1):
		return t.Tuple(r.Length, r.Start, object.None)
	}
	return t.Tuple(r.Length, r.Start, r.Step)
}

func rangeHash(t *object.Thread, self object.Value) (int64, error) {
	return t.Hash(of(self).essence(t))
}

func rangeCompare(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
	if other.Kind() != object.KindRange || !op.IsEquality() {
		return object.NotImplemented, nil
	}
	return t.Compare(op, of(self).essence(t), of(other).essence(t))
}

func rangeGetItem(t *object.Thread, self, key object.Value) (object.Value, error) {
	r := of(self)
	if key.Exact() == object.KindSlice {
		start, stop, step, err := indices(t, object.As[object.Slice](key), r.Length)
		if err != nil {
			return object.Nil, err
		}
		return New(t, stride(t, r.Start, start, r.Step), stride(t, r.Start, stop, r.Step), stride(t, t.Int(0), step, r.Step)), nil
	}
	if !t.HasIndex(key) {
		return object.Nil, t.Errorf(object.TypeError, "range indices must be integers or slices, not %s", t.TypeName(key))
	}
	i, err := container.ExactIndex(t, key)
	if err != nil {
		return object.Nil, err
	}
	if isNegative(i) {
		i = add(t, i, r.Length)
	}
	if isNegative(i) || order(i, r.Length) >= 0 {
		return object.Nil, t.Errorf(object.IndexError, "range object index out of range")
	}
	return stride(t, r.Start, i, r.Step), nil
}

// isPlainInt reports whether v is an int with the usual idea of equality.
func isPlainInt(v object.Value) bool { return v.Exact() == object.KindInt || v.IsBool() }

// locate returns the position of a plain int, or Nil.
func (r *Range) locate(t *object.Thread, n object.Value) object.Value {
	if r.fitsWords() && !n.IsHeap() {
		start, step, i := r.Start.Int(), r.Step.Int(), n.Int()
		distance, size := uint64(i-start), uint64(step)
		if step < 0 {
			distance, size = -distance, -size
		}
		if i != start && (i < start) != (step < 0) || distance%size != 0 || distance/size >= uint64(r.Length.Int()) {
			return object.Nil
		}
		return t.Int(int(distance / size))
	} else if order(n, r.Start) == order(n, r.Stop) {
		return object.Nil // it lies beyond both
	}
	at, rest := new(big.Int).QuoRem(new(big.Int).Sub(n.Big(), r.Start.Big()), r.Step.Big(), new(big.Int))
	if rest.Sign() != 0 || at.Sign() < 0 || at.Cmp(r.Length.Big()) >= 0 {
		return object.Nil
	}
	return t.BigInt(at)
}

func rangeContains(t *object.Thread, self, item object.Value) (bool, error) {
	if isPlainInt(item) {
		return !of(self).locate(t, item).IsNil(), nil
	}
	at, err := container.SearchIterable(t, self, item, true)
	return err == nil && at >= 0, err
}

func rangeCount(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if isPlainInt(args[0]) {
		return t.Int(object.Bool(!of(self).locate(t, args[0]).IsNil()).Int()), nil
	}
	n, err := container.SearchIterable(t, self, args[0], false)
	return object.OrError(t.Int(n), err)
}

func rangeIndex(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if isPlainInt(args[0]) {
		if at := of(self).locate(t, args[0]); !at.IsNil() {
			return at, nil
		}
		return object.Nil, t.Errorf(object.ValueError, "%s is not in range", t.ReprOr(args[0]))
	}
	at, err := container.SearchIterable(t, self, args[0], true)
	if err == nil && at < 0 {
		err = t.Errorf(object.ValueError, "sequence.index(x): x not in sequence")
	}
	return object.OrError(t.Int(at), err)
}
