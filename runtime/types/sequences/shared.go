// Package sequences is tuple, list and their iterators.
package sequences

import (
	"math"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// itemsOf points at the items of a list or a tuple, whose structs start alike.
func itemsOf(v object.Value) *[]object.Value { return &v.Tuple().Items }

func defineShared(b *object.Builder) {
	b.Slots.IsSequence = true
	b.Slots.Len = func(_ *object.Thread, self object.Value) (int, error) { return len(*itemsOf(self)), nil }
	b.Slots.Contains = func(t *object.Thread, self, item object.Value) (bool, error) {
		return container.Has(t, itemsOf(self), item)
	}
	b.Method("index($self, value, start=0, stop=sys.maxsize, /)",
		"Return the first position of value. Raise ValueError if it is not there.", index)
	b.Method("count($self, value, /)", "Count the items that equal value.", count)
}

// position converts a subscript that is not a slice; it is negative if out of range.
func position(t *object.Thread, self, key object.Value, typeName string) (i int, err error) {
	switch {
	case key.IsInt():
		i = key.Int()
	case !t.HasIndex(key):
		return 0, t.Errorf(object.TypeError, "%s indices must be integers or slices, not %s", typeName, t.TypeName(key))
	default:
		i, err = t.ToIndex(key, object.IndexError)
	}
	switch n := len(*itemsOf(self)); {
	case i < 0:
		return i + n, err
	case i >= n:
		return -1, err
	}
	return i, err
}

func itemAt(t *object.Thread, self, key object.Value, typeName string) (object.Value, error) {
	i, err := position(t, self, key, typeName)
	switch {
	case err != nil:
		return object.Nil, err
	case i < 0:
		return object.Nil, t.Raise(object.IndexError, t.Str(typeName+" index out of range"))
	}
	return (*itemsOf(self))[i], nil
}

// gather fills selected with the items of a clipped span.
func gather(selected, items []object.Value, span object.Span) {
	if span.Step == 1 {
		copy(selected, items[span.Start:])
		return
	}
	for i := range selected {
		selected[i] = items[span.Start+i*span.Step]
	}
}

func index(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	start, stop, err := container.SearchBounds(t, args, func() int { return len(*itemsOf(self)) })
	if err != nil {
		return object.Nil, err
	}
	switch at, err := container.Find(t, itemsOf(self), args[0], start, stop); {
	case err != nil || at >= 0:
		return object.OrError(t.Int(at), err)
	case self.Kind() == object.KindTuple:
		return object.Nil, t.Errorf(object.ValueError, "tuple.index(x): x not in tuple")
	}
	shown, err := t.Repr(args[0])
	if err != nil {
		return object.Nil, err
	}
	return object.Nil, t.Errorf(object.ValueError, "%s is not in list", shown.S)
}

func count(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	for at, found := -1, 0; ; found++ {
		var err error
		if at, err = container.Find(t, itemsOf(self), args[0], at+1, math.MaxInt); at < 0 {
			return object.OrError(t.Int(found), err)
		}
	}
}
