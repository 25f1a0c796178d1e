package ranges

import (
	"cmp"
	"math"

	"obtype/runtime/numeric"
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// longIterator walks a range whose numbers do not fit a machine word.
type longIterator struct {
	object.Header
	next, step, left object.Value
}

var longIteratorType = object.Declare[longIterator]("longrange_iterator", nil)

func init() {
	object.RangeIteratorType.Define(defineWordIterator)
	longIteratorType.Define(defineLongIterator)
}

func rangeIter(t *object.Thread, self object.Value) (object.Value, error) {
	r := of(self)
	// A pickled iterator ends a whole number of steps from its start, so that must fit too.
	fits := r.fitsWords()
	if step := r.Step.Int(); fits && r.Length.Int() > 0 {
		_, fits = numeric.Add(int64(r.Stop.Int()), int64(step-cmp.Compare(step, 0)))
	}
	return newIterator(t, fits, r.Start, r.Step, r.Length), nil
}

func rangeReversed(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	r, minusOne := of(self), t.Int(-1)
	last, step := stride(t, r.Start, add(t, r.Length, minusOne), r.Step), stride(t, t.Int(0), minusOne, r.Step)
	return newIterator(t, r.fitsWords() && last.IsInt() && r.Step.Int() != math.MinInt, last, step, r.Length), nil
}

func newIterator(t *object.Thread, fitsWords bool, first, step, length object.Value) object.Value {
	if fitsWords {
		it := object.Make[object.RangeIterator](t, object.RangeIteratorType)
		it.Next, it.Step, it.Left = first.Int(), step.Int(), length.Int()
		return it.Value()
	}
	it := object.Make[longIterator](t, longIteratorType)
	it.next, it.step, it.left = first, step, length
	return it.Value()
}

func rest(t *object.Thread, next, step, left object.Value) (source, position object.Value, err error) {
	return New(t, next, stride(t, next, left, step), step), object.None, nil
}

func defineWordIterator(b *object.Builder) {
	container.DefineIterator(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		it := object.As[object.RangeIterator](self)
		if it.Left <= 0 {
			return object.Nil, nil
		}
		it.Left--
		it.Next += it.Step
		return t.Int(it.Next - it.Step), nil
	})
	container.DefineLengthHint(b, func(it *object.RangeIterator) int { return it.Left })
	container.DefineReduceByBuiltin(b, "iter", func(t *object.Thread, self object.Value) (_, _ object.Value, _ error) {
		it := object.As[object.RangeIterator](self)
		return rest(t, t.Int(it.Next), t.Int(it.Step), t.Int(it.Left))
	})
	container.DefineSetState(b, func(t *object.Thread, self, state object.Value) error {
		skipped, err := t.ToInt(state)
		it := object.As[object.RangeIterator](self)
		skipped = min(max(skipped, 0), it.Left)
		it.Next, it.Left = it.Next+skipped*it.Step, it.Left-skipped
		return err
	})
}

func (it *longIterator) skip(t *object.Thread, n object.Value) {
	it.next, it.left = stride(t, it.next, n, it.step), stride(t, it.left, n, t.Int(-1))
}

func defineLongIterator(b *object.Builder) {
	container.DefineIterator(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		it := object.As[longIterator](self)
		if isInt(it.left, 0) {
			return object.Nil, nil
		}
		n := it.next
		it.skip(t, t.Int(1))
		return n, nil
	})
	container.DefineLengthHintFunc(b, func(_ *object.Thread, self object.Value) (object.Value, error) {
		return object.As[longIterator](self).left, nil
	})
	container.DefineReduceByBuiltin(b, "iter", func(t *object.Thread, self object.Value) (_, _ object.Value, _ error) {
		it := object.As[longIterator](self)
		return rest(t, it.next, it.step, it.left)
	})
	container.DefineSetState(b, func(t *object.Thread, self, state object.Value) error {
		if state.Exact() != object.KindInt {
			return t.Errorf(object.TypeError, "state must be an int, not %s", t.TypeName(state))
		}
		it := object.As[longIterator](self)
		it.skip(t, clamp(state, t.Int(0), it.left))
		return nil
	})
}
