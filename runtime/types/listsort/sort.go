// Package listsort is the stable sort behind list.sort and sorted.
//
// It arranges positions and not values, so the items stay whole whatever a
// comparison does, and the collector has no pointer writes to follow.
package listsort

import (
	"slices"
	"sync"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// workspace is what one sort needs, and the next may use again.
type workspace struct {
	// taken and keys are lists so that the lifetime walk sees their items.
	taken, keys  object.List
	before       []object.Value
	order, spare []int32
	ranked       []ranked
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (w *workspace) recycle() {
	clear(w.keys.Items)
	w.taken.Items, w.keys.Items, w.before = nil, container.Kept(w.keys.Items), container.Kept(w.before)
	w.order, w.spare, w.ranked = container.Kept(w.order), container.Kept(w.spare), container.Kept(w.ranked)
	workspaces.Put(w)
}

// Sort is list.sort(key=key, reverse=reverse); key may be Nil or None.
func Sort(t *object.Thread, list *object.List, key object.Value, reverse bool) error {
	if key.IsNilOrNone() && sortFew(list.Items, nil, reverse) {
		return nil
	}
	// To the code that a comparison runs, the list looks empty.
	const untouched = -1
	w, allocated := workspaces.Get().(*workspace), list.Allocated
	t.InitExact(&w.taken.Header, object.KindList)
	t.InitExact(&w.keys.Header, object.KindList)
	w.taken.Items, list.Items, list.Allocated = list.Items, nil, untouched
	held := t.Hold(w.taken.Value()) + t.Hold(w.keys.Value())
	err := w.sortItems(t, key, reverse)
	t.Release(held)
	if err == nil && (list.Allocated != untouched || len(list.Items) > 0) {
		err = t.Errorf(object.ValueError, "list modified during sort")
	}
	list.Items, list.Allocated = w.taken.Items, allocated
	w.recycle()
	return err
}

// sortFew sorts a handful of ints, or of strs, which is quicker than fetching a workspace. It reports whether they were that.
// Followers, if there are any, move as the items do.
func sortFew(items, followers []object.Value, reverse bool) bool {
	if len(items) > object.InlineItems {
		return false
	}
	for _, item := range items {
		if !object.BothInts(item, items[0]) && (!item.IsExactStr() || !items[0].IsExactStr()) {
			return false
		}
	}
	precedes := func(a, b object.Value) bool {
		if reverse {
			a, b = b, a
		}
		if a.IsInt() {
			return a.Int() < b.Int()
		}
		return a.Str().S < b.Str().S
	}
	for i, item := range items {
		for ; i > 0 && precedes(item, items[i-1]); i-- {
			if items[i] = items[i-1]; followers != nil {
				followers[i], followers[i-1] = followers[i-1], followers[i]
			}
		}
		items[i] = item
	}
	return true
}

// sized returns n items, in the same place if they fit.
func sized[T any](items []T, n int) []T { return slices.Grow(items[:0], n)[:n] }

func (w *workspace) sortItems(t *object.Thread, key object.Value, reverse bool) error {
	list := &w.taken
	s := sorter{t: t, workspace: w, keys: list.Items}
	if !key.IsNilOrNone() {
		w.keys.Items = sized(w.keys.Items, len(list.Items))
		s.keys = w.keys.Items
		for i, item := range list.Items {
			if s.err = t.Poll(); s.err == nil {
				s.keys[i], s.err = t.Call(key, item)
			}
			if s.err != nil {
				return s.err
			}
		}
		if sortFew(s.keys, list.Items, reverse) {
			return nil
		}
	}
	n := len(list.Items)
	if n < 2 || !reverse && ascendingInts(s.keys) {
		return nil
	}
	w.order = sized(w.order, n)
	order := w.order
	for i := range order {
		order[i] = int32(i)
	}
	// Reversing before and after keeps equal items in their order.
	if reverse {
		slices.Reverse(order)
	}
	if s.survey(); !s.sortByRank(order) {
		s.sort(order)
	}
	if reverse {
		slices.Reverse(order)
	}
	w.arrange(order)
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

// arrange puts the items in the order found. Only the stretch that moved is copied.
func (w *workspace) arrange(order []int32) {
	items, first := w.taken.Items, 0
	for first < len(order) && int(order[first]) == first {
		first++
	}
	w.before = append(w.before[:0], items[first:]...)
	for i, from := range order[first:] {
		items[first+i] = w.before[int(from)-first]
	}
	clear(w.before)
}

type sorter struct {
	*workspace
	t    *object.Thread
	keys []object.Value
	// err is the first failure. After it no comparison is made, and nothing moves but to finish a merge.
	err error
	// gallopAfter is how often one run must win in a row before a merge searches ahead in it.
	gallopAfter int
	// inRows says that the keys are all of one class that compares as tuple or list does.
	inRows bool
	// class, if set, is that of all the keys or, with byFirstItem, of the first items of those tuples.
	class       *object.Type
	byFirstItem bool
}
