package builtins

import (
	"math"

	"obtype/runtime/numeric"
	"obtype/runtime/object"
)

// sum adds machine ints for as long as there are only those, then floats, and
// then anything. It never goes back to an earlier stage, which shows in the rounding.
func sum(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	iterator, err := t.Iter(args[0])
	if err != nil {
		return object.Nil, err
	}
	total, ended := args.Opt(1).Or(t.Int(0)), false
	switch total.Kind() {
	case object.KindStr:
		return object.Nil, t.Errorf(object.TypeError, "sum() can't sum strings [use ''.join(seq) instead]")
	case object.KindBytes:
		return object.Nil, t.Errorf(object.TypeError, "sum() can't sum bytes [use b''.join(seq) instead]")
	case object.KindByteArray:
		return object.Nil, t.Errorf(object.TypeError, "sum() can't sum bytearray [use b''.join(seq) instead]")
	}
	defer t.Release(t.Hold(iterator))
	if total.IsInt() {
		total, ended, err = sumInts(t, int64(total.Int()), iterator)
	}
	if total.IsFloat() && !ended {
		total, ended, err = sumFloats(t, total.Float(), iterator)
	}
	for !ended && err == nil {
		var item object.Value
		held := t.Hold(total)
		item, err = t.Next(iterator)
		t.Release(held)
		total, ended, err = addLast(t, total, item, err)
	}
	return object.OrError(total, err)
}

// addLast finishes a stage with what the iterator gave.
func addLast(t *object.Thread, total, item object.Value, failure error) (_ object.Value, ended bool, err error) {
	if item.IsNil() {
		return total, true, failure
	}
	total, err = t.Binary(object.Add, total, item)
	return total, false, err
}

func sumInts(t *object.Thread, total int64, iterator object.Value) (_ object.Value, ended bool, err error) {
	for step := t.Stepper(iterator); ; {
		item, err := t.Step(step, iterator)
		if item.IsInt() || item.IsBool() {
			if grown, fits := numeric.Add(total, int64(item.Int())); fits {
				total = grown
				continue
			}
		}
		return addLast(t, t.Int64(total), item, err)
	}
}

// sumFloats keeps what each addition rounds away, as Neumaier described, and adds it at the end.
func sumFloats(t *object.Thread, total float64, iterator object.Value) (_ object.Value, ended bool, err error) {
	for lost, step := 0.0, t.Stepper(iterator); ; {
		item, err := t.Step(step, iterator)
		if item.IsFloat() {
			large, small := total, item.Float()
			if math.Abs(large) < math.Abs(small) {
				large, small = small, large
			}
			total = large + small
			lost += large - total + small
			continue
		}
		if item.Kind() == object.KindInt {
			if n, fits := item.Small(); fits {
				total += float64(n)
				continue
			}
		}
		if lost != 0 && !math.IsInf(lost, 0) && !math.IsNaN(lost) {
			total += lost
		}
		return addLast(t, t.Float(total), item, err)
	}
}
