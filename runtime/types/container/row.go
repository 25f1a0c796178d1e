package container

import "obtype/runtime/object"

// Row is t.Tuple, for items that are often all numbers.
func Row(t *object.Thread, items ...object.Value) object.Value {
	if len(items) > object.MaxLeafItems {
		return t.Tuple(items...)
	}
	row := MakeRow(t, len(items), AreInline(items))
	object.CopyFew(row.Items, items)
	return row.Value()
}

// MakeRow is t.MakeTuple, and cheaper for items that will all be inline.
func MakeRow(t *object.Thread, n int, inline bool) *object.Tuple {
	if inline && n > 0 && n <= object.MaxLeafItems {
		return t.MakeLeafTuple(n)
	}
	return t.MakeTuple(n)
}

// AreInline reports whether none of the values is on the heap.
func AreInline(values []object.Value) bool {
	for _, v := range values {
		if v.IsHeap() {
			return false
		}
	}
	return true
}

// Pair is Row for two items.
func Pair(t *object.Thread, first, second object.Value) object.Value {
	pair := MakeRow(t, 2, !first.IsHeap() && !second.IsHeap())
	pair.Items[0], pair.Items[1] = first, second
	return pair.Value()
}

// IsListOrTuple reports whether v is exactly one of those, and may be read without an iterator.
func IsListOrTuple(t *object.Thread, v object.Value) bool {
	kind := v.Exact()
	return (kind == object.KindList || kind == object.KindTuple) && t.Observer() == nil
}
