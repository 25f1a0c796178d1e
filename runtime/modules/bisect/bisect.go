// Package bisect is the module _bisect.
package bisect

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/types/sequences"
)

// side says where an item goes among those equal to it.
type side bool

const left, right side = false, true

func init() {
	object.DeclareModule("_bisect", func(m *object.ModuleBuilder) error {
		const parameters = "($module, /, a, x, lo=0, hi=None, *, key=None)"
		m.Doc("Binary search in sorted sequences.")
		m.Func("bisect_right"+parameters, "Return where x belongs in the sorted a[lo:hi], after any equal items.", right.bisect)
		m.Func("insort_right"+parameters, "Insert x into the sorted a[lo:hi], after any equal items.", right.insort)
		m.Func("bisect_left"+parameters, "Return where x belongs in the sorted a[lo:hi], before any equal items.", left.bisect)
		m.Func("insort_left"+parameters, "Insert x into the sorted a[lo:hi], before any equal items.", left.insort)
		return nil
	})
}

func (s side) bisect(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	at, err := s.search(t, args, args[1])
	return object.OrError(t.Int(at), err)
}

func (s side) insort(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	wanted, err := keyOf(t, args, args[1])
	if err != nil {
		return object.Nil, err
	}
	at, err := s.search(t, args, wanted)
	switch {
	case err != nil:
	case args[0].Exact() == object.KindList:
		sequences.Insert(args[0].List(), at, args[1])
	default:
		_, err = t.CallMethod(args[0], "insert", t.Int(at), args[1])
	}
	return container.NoneOr(err)
}

func keyOf(t *object.Thread, args object.Args, item object.Value) (object.Value, error) {
	if key := args.Opt(4); !key.IsNilOrNone() {
		return t.Call(key, item)
	}
	return item, nil
}

func bounds(t *object.Thread, args object.Args) (low, high int, err error) {
	const toEnd = -1
	if low, err = container.IntOr(t, args.Opt(2), 0); err != nil {
		return 0, 0, err
	}
	switch given := args.Opt(3); {
	case given.IsNilOrNone():
		high = toEnd
	case !t.HasIndex(given):
		err = t.Errorf(object.TypeError, "argument should be integer or None, not '%s'", t.TypeName(given))
	default:
		high, err = t.ToIndex(given, object.OverflowError)
	}
	if err == nil && low < 0 {
		err = t.Errorf(object.ValueError, "lo must be non-negative")
	}
	if err == nil && high == toEnd {
		high, err = t.Len(args[0])
	}
	switch {
	case err != nil || t.TypeOf(args[0]).Slots.IsSequence:
	case t.IsMapping(args[0]) && t.TypeOf(args[0]).Spec() == nil: // a class gets both kinds of __getitem__
	case t.IsMapping(args[0]):
		err = t.Errorf(object.TypeError, "%s is not a sequence", t.TypeName(args[0]))
	default:
		err = t.Errorf(object.TypeError, "'%s' object does not support indexing", t.TypeName(args[0]))
	}
	return low, high, err
}

func (s side) search(t *object.Thread, args object.Args, wanted object.Value) (int, error) {
	low, high, err := bounds(t, args)
	if err == nil && args.Opt(4).IsNilOrNone() && container.IsListOrTuple(t, args[0]) {
		low, high = s.narrow(args[0].Tuple().Items, wanted, low, high)
	}
	for err == nil && low < high {
		middle := low + (high-low)/2
		var beyond bool
		if beyond, err = s.goesAfter(t, args, middle, wanted); beyond {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, err
}

// narrow searches for as long as that runs no Python code.
func (s side) narrow(items []object.Value, wanted object.Value, low, high int) (int, int) {
	passed := object.Below
	if s == right {
		passed = object.Below | object.Same | object.Unordered
	}
	for low < high && high <= len(items) {
		middle := (low + high) / 2
		ordering := object.PlainOrder(items[middle], wanted)
		if ordering == 0 {
			break
		}
		if ordering&passed != 0 {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, high
}

func (s side) goesAfter(t *object.Thread, args object.Args, at int, wanted object.Value) (_ bool, err error) {
	var item object.Value
	if sequence := args[0]; sequence.Exact() == object.KindList && at < len(sequence.List().Items) {
		item = sequence.List().Items[at]
	} else if item, err = t.GetItem(sequence, t.Int(at)); err != nil {
		return false, err
	}
	if item, err = keyOf(t, args, item); err != nil {
		return false, err
	}
	if s == left {
		return container.Less(t, item, wanted)
	}
	before, err := container.Less(t, wanted, item)
	return !before, err
}
