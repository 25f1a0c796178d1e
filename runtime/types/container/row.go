package container

import "obtype/runtime/object"

// Row is t.Tuple, for items that are often all numbers.
func Row(t *object.Thread, items ...object.Value) object.Value {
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
