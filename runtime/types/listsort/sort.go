// Package listsort is the stable sort behind list.sort and sorted.
//
// It arranges positions and not values, so the items stay whole whatever a
// comparison does, and the collector has no pointer writes to follow.
package listsort

import (
	"slices"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// shortList is the length below which a list is sorted by insertion alone.
const shortList = 64

// Sort is list.sort(key=key, reverse=reverse); key may be Nil or None.
func Sort(t *object.Thread, list *object.List, key object.Value, reverse bool) error {
	// To the code that a comparison runs, the list looks empty.
	const untouched = -1
	taken, allocated := t.NewList(list.Items), list.Allocated
	list.Items, list.Allocated = nil, untouched
	held := t.Hold(taken.Value())
	err := sortItems(t, taken, key, reverse)
	t.Release(held)
	if err == nil && (list.Allocated != untouched || len(list.Items) > 0) {
		err = t.Errorf(object.ValueError, "list modified during sort")
	}
	list.Items, list.Allocated = taken.Items, allocated
	return err
}

func sortItems(t *object.Thread, list *object.List, key object.Value, reverse bool) error {
	s := sorter{t: t, keys: list.Items}
	if !key.IsNilOrNone() {
		s.keys = make([]object.Value, len(list.Items))
		defer t.Release(t.Hold(t.NewList(s.keys).Value()))
		for i, item := range list.Items {
			if s.err = t.Poll(); s.err == nil {
				s.keys[i], s.err = t.Call(key, item)
			}
			if s.err != nil {
				return s.err
			}
		}
	}
	n := len(list.Items)
	if n < 2 || !reverse && ascendingInts(s.keys) {
		return nil
	}
	var room [shortList]int32
	order := slices.Grow(room[:0], n)[:n]
	for i := range order {
		order[i] = int32(i)
	}
	// Reversing before and after keeps equal items in their order.
	if reverse {
		slices.Reverse(order)
	}
	if !s.sortByRank(order) {
		s.sort(order)
	}
	if reverse {
		slices.Reverse(order)
	}
	arrange(list, order)
	return s.err
}

func ascendingInts(keys []object.Value) bool {
	for i := 1; i < len(keys); i++ {
		if !object.BothInts(keys[i-1], keys[i]) || keys[i].Int() < keys[i-1].Int() {
			return false
		}
	}
	return true
}

func arrange(list *object.List, order []int32) {
	const fitsCache = 2048
	if len(order) <= fitsCache {
		// Following the cycles needs no copy, but is slow beyond the cache.
		for start := range order {
			first, at := list.Items[start], start
			for int(order[at]) != start {
				from := int(order[at])
				list.Items[at], order[at], at = list.Items[from], int32(at), from
			}
			list.Items[at], order[at] = first, int32(at)
		}
		return
	}
	// Only the stretch that moved is copied.
	first := 0
	for first < len(order) && int(order[first]) == first {
		first++
	}
	before := slices.Clone(list.Items[first:])
	for i, from := range order[first:] {
		list.Items[first+i] = before[int(from)-first]
	}
}

type sorter struct {
	t    *object.Thread
	keys []object.Value
	// err is the first failure. After it no comparison is made, and nothing moves but to finish a merge.
	err error
	// gallopAfter is how often one run must win in a row before a merge searches ahead in it.
	gallopAfter int
	spare       []int32
}

func (s *sorter) less(i, j int32) bool {
	a, b := s.keys[i], s.keys[j]
	if object.BothInts(a, b) {
		return a.Int() < b.Int()
	}
	if a.IsFloat() && b.IsFloat() {
		return a.Float() < b.Float()
	}
	if a.Exact() == object.KindStr && b.Exact() == object.KindStr {
		return a.Str().S < b.Str().S
	}
	if s.err == nil {
		s.err = s.t.Poll()
	}
	less := false
	if s.err == nil {
		less, s.err = container.Holds(s.t, object.Lt, a, b)
	}
	return less
}
