package sequences

import (
	"slices"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

func listGetItem(t *object.Thread, self, key object.Value) (object.Value, error) {
	if key.Exact() != object.KindSlice {
		return itemAt(t, self, key, "list")
	}
	span, err := object.As[object.Slice](key).Unpack(t)
	if err != nil {
		return object.Nil, err
	}
	if span.Step == 1 {
		return listRun(t, self, span.Start, span.Stop), nil
	}
	items := self.List().Items
	n := span.Clip(len(items))
	selected := t.MakeList(n)
	gather(selected.Items, items, span)
	return selected.Value(), nil
}

func listRun(t *object.Thread, self object.Value, start, stop int) object.Value {
	items := self.List().Items
	start, stop = object.ClipRun(start, stop, len(items))
	return listOf(t, items[start:stop])
}

func listSetItem(t *object.Thread, self, key, value object.Value) error {
	l := self.List()
	if key.Exact() == object.KindSlice {
		span, err := object.As[object.Slice](key).Unpack(t)
		switch {
		case err != nil:
		case value.IsNil():
			deleteSpan(l, span)
		default:
			err = assignSpan(t, l, span, value)
		}
		return err
	}
	at, err := position(t, self, key, "list")
	switch {
	case err != nil:
		return err
	case at < 0:
		return t.Errorf(object.IndexError, "list assignment index out of range")
	case value.IsNil():
		cut(l, at, at+1)
	default:
		l.Items[at] = value
	}
	return nil
}

// cut removes l.Items[start:stop] by moving whichever side is shorter, so that
// a list used as a queue costs no more than a deque.
func cut(l *object.List, start, stop int) {
	items, gone := l.Items, stop-start
	if l.NoteResize(len(items) - gone); gone == len(items) {
		l.Allocated = 0
	}
	if start < len(items)-stop {
		copy(items[gone:], items[:start])
		clear(items[:gone])
		items = items[gone:]
	} else {
		items = slices.Delete(items, start, stop)
	}
	const worthReleasing = 256
	if cap(items) > worthReleasing && cap(items)/4 > len(items) {
		items = append(make([]object.Value, 0, 2*len(items)), items...)
	}
	l.Items = items
}

func deleteSpan(l *object.List, span object.Span) {
	n := span.Clip(len(l.Items))
	if n == 0 {
		return
	}
	first, step := span.Start, span.Step
	if step < 0 {
		first, step = first+(n-1)*step, -step
	}
	if step == 1 || n == 1 {
		cut(l, first, first+n)
		return
	}
	kept := first
	for i := range n - 1 {
		kept += copy(l.Items[kept:], l.Items[first+i*step+1:first+(i+1)*step])
	}
	cut(l, kept, kept+n)
}

func assignSpan(t *object.Thread, l *object.List, span object.Span, iterable object.Value) error {
	items, err := replacement(t, l, iterable)
	if err != nil {
		return err
	}
	n := span.Clip(len(l.Items))
	switch {
	case len(items) == n:
	case span.Step != 1:
		return t.Errorf(object.ValueError, "attempt to assign sequence of size %d to extended slice of size %d", len(items), n)
	case len(items) < n:
		cut(l, span.Start+len(items), span.Start+n)
	default:
		size := len(l.Items) + len(items) - n
		if err := t.CheckSize(size, container.ValueSize); err != nil {
			return err
		}
		l.NoteResize(size)
		l.Items = slices.Replace(l.Items, span.Start, span.Start+n, items...)
		return nil
	}
	if span.Step == 1 {
		copy(l.Items[span.Start:], items)
		return nil
	}
	for i, item := range items {
		l.Items[span.Start+i*span.Step] = item
	}
	return nil
}

// replacement returns the items that are assigned to a slice of l.
func replacement(t *object.Thread, l *object.List, iterable object.Value) ([]object.Value, error) {
	switch {
	case iterable.Is(l.Value()):
		return slices.Clone(l.Items), nil
	case iterable.Exact() == object.KindList || iterable.Exact() == object.KindTuple:
		return *itemsOf(iterable), nil
	}
	iterator, err := t.Iter(iterable)
	switch {
	case err == nil:
		return t.Collect(iterator)
	case !t.Matches(err, object.TypeError):
		return nil, err
	}
	return nil, t.Errorf(object.TypeError, "must assign iterable to extended slice")
}
