package builtins

import (
	"math"

	"obtype/runtime/numeric"
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// sum adds machine ints for as long as there are only those, then floats, and
// then anything. It never goes back to an earlier stage, which shows in the rounding.
func sum(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	source := terms{of: args[0]}
	var err error
	if !container.IsListOrTuple(t, source.of) {
		if source.of, err = t.Iter(source.of); err != nil {
			return object.Nil, err
		}
		source.step = t.Stepper(source.of)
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
	defer t.Release(t.Hold(source.of))
	if total.IsInt() {
		total, ended, err = sumInts(t, int64(total.Int()), &source)
	}
	if total.IsFloat() && !ended {
		total, ended, err = sumFloats(t, total.Float(), &source)
	}
	for !ended && err == nil {
		var item object.Value
		held := t.Hold(total)
		if item, err = object.Nil, t.Poll(); err == nil {
			item, err = source.next(t)
		}
		t.Release(held)
		total, ended, err = addLast(t, total, item, err)
	}
	return object.OrError(total, err)
}

// terms reads an iterator with step, or without one a list or a tuple.
type terms struct {
	of   object.Value
	step object.UnaryFunc
	at   int
}

func (s *terms) next(t *object.Thread) (item object.Value, err error) {
	if s.step != nil {
		return t.Step(s.step, s.of)
	}
	s.at++
	return object.Args(s.of.Tuple().Items).Opt(s.at - 1), nil
}

// ahead returns the items that can be had without next.
func (s *terms) ahead() []object.Value {
	if s.step != nil || s.at > s.of.Tuple().Len() {
		return nil
	}
	return s.of.Tuple().Items[s.at:]
}

// addLast finishes a stage with what the iterator gave.
func addLast(t *object.Thread, total, item object.Value, failure error) (_ object.Value, ended bool, err error) {
	if item.IsNil() {
		return total, true, failure
	}
	total, err = t.Binary(object.Add, total, item)
	return total, false, err
}

func sumInts(t *object.Thread, total int64, source *terms) (_ object.Value, ended bool, err error) {
	add := func(item object.Value) bool {
		grown, fits := numeric.Add(total, int64(item.Int()))
		if fits = fits && (item.IsInt() || item.IsBool()); fits {
			total = grown
		}
		return fits
	}
	taken := 0
	for items := source.ahead(); taken < len(items) && add(items[taken]); {
		taken++
	}
	for source.at += taken; ; {
		if item, err := source.next(t); !add(item) {
			return addLast(t, t.Int64(total), item, err)
		}
	}
}

// sumFloats keeps what each addition rounds away, as Neumaier described, and adds it at the end.
func sumFloats(t *object.Thread, total float64, source *terms) (_ object.Value, ended bool, err error) {
	lost, taken := 0.0, 0
	add := func(small float64) {
		large := total
		if total += small; math.Abs(large) < math.Abs(small) {
			large, small = small, large
		}
		lost += large - total + small
	}
	for items := source.ahead(); taken < len(items) && items[taken].IsFloat(); taken++ {
		add(items[taken].Float())
	}
	for source.at += taken; ; {
		item, err := source.next(t)
		if item.IsFloat() {
			add(item.Float())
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
