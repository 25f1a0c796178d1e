package object

import "unsafe"

// A temporary is a native object that only the instruction which will consume it refers to: the
// tuple in d[x, y], the iterator of a for loop. If it is still one afterwards, it is used again,
// which is far cheaper than allocating. Whatever could show it to a program must Expose it first.

// temporaryMark is what the values of a temporary point at; it has no attributes to need them.
var temporaryMark Value

// MarkTemporary takes a new instance of exactly a native type. One with attributes stays as it is.
func (h *Header) MarkTemporary() {
	if h.values == nil {
		h.values = &temporaryMark
	}
}

// IsTemporary reports whether v was marked, and has not been exposed since.
func (v Value) IsTemporary() bool { return v.IsHeap() && v.Header().values == &temporaryMark }

// Expose makes any value safe for a program to have.
func (v Value) Expose() {
	if v.IsTemporary() {
		v.Header().values = nil
	}
}

// TemporaryTuple is MakeTuple for between one and InlineItems items.
func (t *Thread) TemporaryTuple(n int) *Tuple {
	tuple := t.spareTuples[n]
	if tuple == nil {
		tuple = t.MakeTuple(n)
		tuple.MarkTemporary()
		return tuple
	}
	t.spareTuples[n] = tuple.Items[0].Tuple()
	return tuple
}

// TupleFor is MakeTuple, or TemporaryTuple if that is wanted and possible.
func (t *Thread) TupleFor(n int, temporary bool) *Tuple {
	if temporary && n > 0 && n <= InlineItems {
		return t.TemporaryTuple(n)
	}
	return t.MakeTuple(n)
}

// RecycleRow ends a tuple or a list, if it is a temporary.
func (t *Thread) RecycleRow(v Value) {
	if v.IsTemporary() {
		t.recycleRow(v)
	}
}

// longestKept bounds the items that await reuse together.
const longestKept = 1 << 12

func (t *Thread) recycleRow(v Value) {
	items := v.Tuple().Items
	if v.Header().Exact() == KindTuple {
		spare := &t.spareTuples[len(items)]
		items[0], *spare = Value{p: unsafe.Pointer(*spare)}, v.Tuple()
		return
	}
	switch list, room := v.List(), cap(items); {
	case room > longestKept:
	case room > InlineItems:
		clear(items)
		t.spareItems, list.Items = items, nil
	case liesBehind(items, list):
		clear(items)
		list.values, list.Items, list.Allocated = nil, items[:1], 0
		list.Items[0], t.spareLists[room] = Value{p: unsafe.Pointer(t.spareLists[room])}, list
	}
}

// CollectBriefly is Collect into a list that the caller only reads, and then gives to EndCollecting.
func (t *Thread) CollectBriefly(iterable Value) (*List, error) {
	list := t.spareCollector
	if t.spareCollector = nil; list == nil {
		list = t.MakeList(InlineItems)
		list.Items = list.Items[:0]
	}
	list.MarkTemporary()
	return list, t.Extend(list, iterable)
}

// EndCollecting keeps the list for the next time, unless a walk has met it.
func (t *Thread) EndCollecting(list *List) {
	if list.Value().IsTemporary() && cap(list.Items) <= longestKept {
		clear(list.Items)
		list.Items, list.Allocated, t.spareCollector = list.Items[:0], 0, list
	}
}

// IsTooLongToKeep reports whether EndCollecting would drop a list that no walk has met, so that its items need no copy.
func (l *List) IsTooLongToKeep() bool { return l.Value().IsTemporary() && cap(l.Items) > longestKept }

// Recycle ends any other object, if it is a temporary. New gives it out again.
func Recycle(v Value) {
	if v.IsTemporary() {
		v.Header().Type().spare = v.Header()
	}
}

// SharedBuiltin is NewBuiltin for a method that will only be called, and so may be the last one again.
func (t *Thread) SharedBuiltin(def *NativeDef, self Value) Value {
	last := &t.spareBuiltins[uint(len(def.Name))%uint(len(t.spareBuiltins))]
	if *last == nil || (*last).Def != def || (*last).Self != self {
		*last = t.NewBuiltin(def, self)
		(*last).isShared = true
	}
	return (*last).Value()
}

// A cell is a temporary while only its own frame has it. A single closure may borrow it, and give it back.
var lentMark Value

// Capture notes that a new function refers to the cell.
func (c *Cell) Capture() { c.values = pick(c.values == &temporaryMark, &lentMark, nil) }

// Release undoes Capture, for a function that no program has seen and that will not run again.
func (c *Cell) Release() {
	if c.values == &lentMark {
		c.values = &temporaryMark
	}
}

// Unshare makes a variable safe to look at: its cell will not be used again, and a SharedBuiltin is copied.
func Unshare(variable *Value) {
	if variable.IsExactly(KindCell) {
		variable.Header().values = nil
	} else if variable.IsExactly(KindBuiltin) && As[Builtin](*variable).isShared {
		own := *As[Builtin](*variable)
		own.isShared = false
		*variable = own.Value()
	}
}

// DropSpares lets Go's collector have the objects that await reuse, and all that they still point at.
func (w *World) DropSpares() {
	clear(w.spareTuples[:])
	clear(w.spareBuiltins[:])
	clear(w.spareLists[:])
	w.spareItems, w.spareCollector, w.lastKeywords = nil, nil, nil
	for _, typ := range w.types {
		if typ != nil {
			typ.spare = nil
		}
	}
}
