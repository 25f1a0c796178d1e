package container

import (
	"math"
	"unsafe"

	"obtype/runtime/object"
)

// Less is bool(a < b), with short cuts for what is usually sorted.
func Less(t *object.Thread, a, b object.Value) (bool, error) {
	if object.BothInts(a, b) {
		return a.Int() < b.Int(), nil
	}
	return Holds(t, object.Lt, a, b)
}

// Holds is bool(a op b), with the same short cuts as Less.
func Holds(t *object.Thread, op object.CompareOp, a, b object.Value) (bool, error) {
	if ordering := object.PlainOrder(a, b); ordering != 0 {
		return op.Orderings()&ordering != 0, nil
	}
	return t.CompareBool(op, a, b)
}

// CompareItems compares two sequences by their first unequal items. It reads
// the slices afresh at each step, because __eq__ may change them.
func CompareItems(t *object.Thread, a, b *[]object.Value, op object.CompareOp) (object.Value, error) {
	i := 0
	for ; i < len(*a) && i < len(*b); i++ {
		x, y := (*a)[i], (*b)[i]
		if x == y || object.BothInts(x, y) && x.Int() == y.Int() {
			continue
		}
		if equal, err := equalPolling(t, x, y); err != nil {
			return object.Nil, err
		} else if !equal {
			break
		}
	}
	switch {
	case i >= len(*a) || i >= len(*b):
		return object.Bool(op.Holds(len(*a) - len(*b))), nil
	case op.IsEquality():
		return object.Bool(op == object.Ne), nil
	}
	if ordering := object.PlainOrder((*a)[i], (*b)[i]); ordering != 0 && t.Observer() == nil {
		return object.Bool(op.Orderings()&ordering != 0), nil
	}
	return t.Compare(op, (*a)[i], (*b)[i])
}

func equalPolling(t *object.Thread, a, b object.Value) (bool, error) {
	if err := t.Poll(); err != nil {
		return false, err
	}
	return t.Equal(a, b)
}

// Find returns the first position of wanted from start up to stop, or -1.
func Find(t *object.Thread, items *[]object.Value, wanted object.Value, start, stop int) (int, error) {
	return find(t, items, wanted, start, stop, false)
}

// Has is "wanted in items".
func Has(t *object.Thread, items *[]object.Value, wanted object.Value) (bool, error) {
	at, err := find(t, items, wanted, 0, math.MaxInt, t.Dialect.WantedFirst)
	return at >= 0, err
}

func find(t *object.Thread, items *[]object.Value, wanted object.Value, start, stop int, wantedFirst bool) (int, error) {
	for i := start; i < stop && i < len(*items); i++ {
		if i += countUnequal((*items)[i:min(stop, len(*items))], wanted); i == stop || i == len(*items) {
			break
		}
		item := (*items)[i]
		if item == wanted || object.BothInts(item, wanted) {
			return i, nil
		}
		if equal, err := isWanted(t, item, wanted, wantedFirst); err != nil {
			return -1, err
		} else if equal {
			return i, nil
		}
	}
	return -1, nil
}

func isWanted(t *object.Thread, item, wanted object.Value, wantedFirst bool) (bool, error) {
	if wantedFirst {
		return equalPolling(t, wanted, item)
	}
	return equalPolling(t, item, wanted)
}

// countUnequal counts the leading ints or strs that a glance tells from wanted.
func countUnequal(items []object.Value, wanted object.Value) (n int) {
	if wanted.IsInt() {
		for n < len(items) && items[n].IsInt() && items[n].Int() != wanted.Int() {
			n++
		}
	} else if wanted.IsExactStr() {
		for s := wanted.Str(); n < len(items) && items[n].IsExactStr() && items[n].Str().Glance(s) == object.Unordered; {
			n++
		}
	}
	return n
}

// SearchBounds converts the optional start and stop of an index method.
func SearchBounds(t *object.Thread, args object.Args, length func() int) (start, stop int, err error) {
	if args.Opt(1).IsNil() {
		return 0, math.MaxInt, nil
	}
	bounds := [...]int{0, math.MaxInt}
	for i := range bounds {
		if bound := args.Opt(i + 1); bound.IsNil() {
			break
		} else if !t.HasIndex(bound) {
			return 0, 0, t.Errorf(object.TypeError, "slice indices must be integers or have an __index__ method")
		} else if bounds[i], err = t.ToIndex(bound, nil); err != nil {
			return 0, 0, err
		}
	}
	for i, bound := range bounds {
		if bound < 0 {
			bounds[i] = max(bound+length(), 0)
		}
	}
	return bounds[0], bounds[1], nil
}

// SearchIterable walks an iterable for items equal to wanted. It returns the
// position of the first (or -1) if it is to stop there, and otherwise their number.
func SearchIterable(t *object.Thread, iterable, wanted object.Value, stopAtFirst bool) (int, error) {
	iterator, err := t.Iter(iterable)
	if t.Matches(err, object.TypeError) {
		err = t.Errorf(object.TypeError, "argument of type '%s' is not iterable", t.TypeName(iterable))
	}
	if err != nil {
		return 0, err
	}
	defer t.Release(t.Hold(iterator))
	for position, count := 0, 0; ; position++ {
		item, err := t.Next(iterator)
		if item.IsNil() {
			if stopAtFirst {
				return -1, err
			}
			return count, err
		}
		switch equal, err := isWanted(t, item, wanted, t.Dialect.WantedFirst); {
		case err != nil || equal && stopAtFirst:
			return position, err
		case equal:
			count++
		}
	}
}

// Repeat returns count copies of items, one after another.
func Repeat(t *object.Thread, items []object.Value, count int) ([]object.Value, error) {
	n, err := RepeatedLength(t, items, count)
	if n == 0 || err != nil {
		return nil, err
	}
	repeated := make([]object.Value, n)
	FillWith(repeated, items)
	return repeated, nil
}

// RepeatedLength is the length of items * count.
func RepeatedLength(t *object.Thread, items []object.Value, count int) (int, error) {
	const few = 1 << 10 // CheckSize divides
	if count = max(count, 0); count < few && len(items) < few {
		return len(items) * count, nil
	}
	return len(items) * count, t.CheckSize(count, len(items)*ValueSize)
}

// FillWith repeats pattern throughout items, which are all Nil.
func FillWith(items, pattern []object.Value) {
	if len(pattern) == 1 && len(items) <= object.InlineItems {
		for i := range items {
			items[i] = pattern[0]
		}
		return
	}
	// Go's collector has been told of each pointer by the first copy, and the others overwrite none.
	const valueWords = ValueSize / 8
	words := unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*valueWords)
	for done := copy(items, pattern) * valueWords; done < len(words); {
		done += copy(words[done:], words[:done])
	}
}
