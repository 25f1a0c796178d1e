package sequences

import (
	"math"
	"slices"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/types/listsort"
)

func init() {
	object.ListType.Define(func(b *object.Builder) {
		b.Doc("list(iterable=(), /)\n--\n\nA sequence that can change, starting with the iterable's items.")
		b.Slots.GetAttr = object.GenericGetAttr
		b.Slots.New, b.Slots.From = newList, listFrom
		b.Initializer("list(iterable=(), /)", initList)
		b.Unhashable()
		b.Slots.Repr, b.Slots.Compare, b.Slots.Iter = listRepr, listCompare, listIter
		b.Slots.GetItem, b.Slots.Run, b.Slots.SetItem = listGetItem, listRun, listSetItem
		b.Slots.Concat, b.Slots.Repeat, b.Slots.InPlaceRepeat = listConcat, listRepeat, listRepeatInPlace
		b.Slots.InPlaceConcat = func(t *object.Thread, self, iterable object.Value) (object.Value, error) {
			return object.OrError(self, t.Extend(self.List(), iterable))
		}
		b.Method("__getitem__($self, index, /)", "Return self[index].",
			func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return listGetItem(t, self, args[0])
			})
		b.Method("__reversed__($self, /)", "Return an iterator from the last item to the first.", listReversed)
		container.DefineSizeOf(b, func(l *object.List) int { return max(l.Allocated, len(l.Items)) * container.PointerSize })
		b.Method("clear($self, /)", "Remove every item.", listClear)
		b.Method("copy($self, /)", "Return a new list of the same items.", listCopy)
		b.Method("append($self, object, /)", "Add object at the end.", listAppend).Role = object.Appends
		b.Method("insert($self, index, object, /)", "Put object before the item at index.", listInsert)
		b.Method("extend($self, iterable, /)", "Add the iterable's items at the end.", listExtend).Role = object.Drains
		b.Method("pop($self, index=-1, /)", "Remove the item at index, by default the last, and return it.", listPop)
		b.Method("remove($self, value, /)", "Remove the first item that equals value. Raise ValueError if none does.", listRemove)
		defineShared(b)
		b.Method("reverse($self, /)", "Reverse the list in place.", listReverse)
		b.Method("sort($self, /, *, key=None, reverse=False)",
			"Sort the list in place and return None. Equal items keep their order.\n\n"+
				"If key is given, items are compared by what it returns for them.", listSort)
		b.Generic()
	})
}

func newList(t *object.Thread, class *object.Type, args []object.Value, _ *object.Tuple) (object.Value, error) {
	if class.Spec() == object.ListType {
		return roomFor(t, knownLength(t, object.Args(args).Opt(0))).Value(), nil
	}
	return object.New[object.List](t, class).Value(), nil
}

func listFrom(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if len(args) == 0 {
		return t.MakeList(0).Value(), nil
	} else if container.IsListOrTuple(t, args[0]) {
		twin := listOf(t, args[0].Tuple().Items)
		twin.List().Allocated = (len(twin.List().Items) + 1) &^ 1 // as Extend would have it
		return twin, nil
	}
	list, err := Collect(t, args[0])
	return object.OrError(list.Value(), err)
}

// Collect is list(iterable).
func Collect(t *object.Thread, iterable object.Value) (*object.List, error) {
	if n := knownLength(t, iterable); n >= 0 {
		list := roomFor(t, n)
		return list, t.Extend(list, iterable)
	}
	collected, err := t.CollectBriefly(iterable)
	if err != nil || collected.IsTooLongToKeep() || !collected.Value().IsTemporary() {
		collected.Value().Expose()
		return collected, err
	}
	list := listOf(t, collected.Items).List()
	list.Allocated = collected.Allocated
	t.EndCollecting(collected)
	return list, nil
}

// knownLength is that of a plain container, zero for Nil, and otherwise -1.
func knownLength(t *object.Thread, iterable object.Value) int {
	if iterable.IsNil() {
		return 0
	} else if class := t.TypeOf(iterable); class.Spec() != nil && class.Slots.Spill != nil || container.IsListOrTuple(t, iterable) {
		n, _ := class.Slots.Len(t, iterable) // Extend will meet the error again
		return n
	}
	return -1
}

// roomFor returns an empty list, with room for n items if those are few.
func roomFor(t *object.Thread, n int) *object.List {
	if uint(n) > object.InlineItems {
		return t.NewList(nil)
	}
	l := t.MakeList(n)
	l.Items = l.Items[:0]
	return l
}

func empty(l *object.List) {
	if len(l.Items) > 0 || l.Allocated > 0 {
		l.Replace(nil)
		l.Allocated = 0
	}
}

func initList(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	empty(self.List())
	if args.Opt(0).IsNil() {
		return object.None, nil
	}
	return listExtend(t, self, args)
}

func listRepr(t *object.Thread, self object.Value) (object.Value, error) {
	if len(self.List().Items) == 0 {
		return t.Str("[]"), nil
	}
	if !t.EnterRepr(self) {
		return t.Str("[...]"), nil
	}
	defer t.LeaveRepr()
	return container.ReprItems(t, "[", itemsOf(self), "]")
}

func listCompare(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
	switch {
	case other.Kind() != object.KindList:
		return object.NotImplemented, nil
	case op.IsEquality() && len(self.List().Items) != len(other.List().Items):
		return object.Bool(op == object.Ne), nil
	}
	return container.CompareItems(t, itemsOf(self), itemsOf(other), op)
}

func listConcat(t *object.Thread, self, other object.Value) (object.Value, error) {
	if other.Kind() != object.KindList {
		return object.Nil, t.Errorf(object.TypeError, `can only concatenate list (not "%s") to list`, t.TypeName(other))
	}
	a, b := self.List().Items, other.List().Items
	if err := t.CheckSize(len(a)+len(b), container.ValueSize); err != nil {
		return object.Nil, err
	}
	sum := t.MakeList(len(a) + len(b))
	copy(sum.Items[copy(sum.Items, a):], b)
	return sum.Value(), nil
}

func listRepeat(t *object.Thread, self object.Value, count int) (object.Value, error) {
	n, err := container.RepeatedLength(t, self.List().Items, count)
	if err != nil {
		return object.Nil, err
	}
	l := t.MakeList(n)
	container.FillWith(l.Items, self.List().Items)
	return l.Value(), nil
}

func listRepeatInPlace(t *object.Thread, self object.Value, count int) (object.Value, error) {
	if count == 1 {
		return self, nil
	}
	l := self.List()
	items, err := container.Repeat(t, l.Items, count)
	if err == nil && len(items) != len(l.Items) {
		l.NoteResize(len(items))
		l.Items = items
	}
	return object.OrError(self, err)
}

func listClear(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	empty(self.List())
	return object.None, nil
}

func listCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return listOf(t, self.List().Items), nil
}

// listOf returns a list with a copy of items.
func listOf(t *object.Thread, items []object.Value) object.Value {
	l := t.MakeList(len(items))
	copy(l.Items, items)
	return l.Value()
}

func listAppend(_ *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	self.List().Append(args[0])
	return object.None, nil
}

func listInsert(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	at, err := t.ToInt(args[0])
	if err == nil {
		Insert(self.List(), at, args[1])
	}
	return container.NoneOr(err)
}

// Insert is l.insert(at, item).
func Insert(l *object.List, at int, item object.Value) {
	n := len(l.Items)
	if at < 0 {
		at += n
	}
	at = min(max(at, 0), n)
	l.Append(item)
	copy(l.Items[at+1:], l.Items[at:n])
	l.Items[at] = item
}

func listExtend(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return container.NoneOr(t.Extend(self.List(), args[0]))
}

func listPop(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	at, err := container.IntOr(t, args.Opt(0), -1)
	if err != nil {
		return object.Nil, err
	}
	l := self.List()
	if at < 0 {
		at += len(l.Items)
	}
	switch {
	case len(l.Items) == 0:
		return object.Nil, t.Errorf(object.IndexError, "pop from empty list")
	case at == len(l.Items)-1:
		return PopLast(l), nil
	case at < 0 || at >= len(l.Items):
		return object.Nil, t.Errorf(object.IndexError, "pop index out of range")
	}
	item := l.Items[at]
	cut(l, at, at+1)
	return item, nil
}

// PopLast is l.pop() for a list that is not empty.
func PopLast(l *object.List) object.Value {
	last := len(l.Items) - 1
	item := l.Items[last]
	if last == 0 || last < l.Allocated/2 || l.Allocated <= last {
		cut(l, last, last+1)
	} else {
		l.Items[last].Clear()
		l.Items = l.Items[:last]
	}
	return item
}

func listRemove(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	l := self.List()
	at, err := container.Find(t, &l.Items, args[0], 0, math.MaxInt)
	switch {
	case at < 0 && err == nil:
		err = t.Errorf(object.ValueError, "list.remove(x): x not in list")
	case at >= 0 && at < len(l.Items):
		cut(l, at, at+1)
	}
	return container.NoneOr(err)
}

func listReverse(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	slices.Reverse(self.List().Items)
	return object.None, nil
}

func listSort(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	reverse, err := t.Flag(args.Opt(1), false)
	if err != nil {
		return object.Nil, err
	}
	return container.NoneOr(listsort.Sort(t, self.List(), args.Opt(0), reverse))
}
