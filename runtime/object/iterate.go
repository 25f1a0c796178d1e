package object

import (
	"errors"
	"slices"
	"unsafe"
)

// IsIterable reports whether iter(v) has anything to try.
func (t *Thread) IsIterable(v Value) bool { return t.TypeOf(v).Slots.Iter != nil || t.IsSequence(v) }

// IsIterator reports whether v has __next__.
func (t *Thread) IsIterator(v Value) bool { return t.TypeOf(v).Slots.Next != nil }

// Iter is iter(v).
func (t *Thread) Iter(v Value) (Value, error) {
	typ := t.TypeOf(v)
	if iter := traced(t, typ, SlotIter, typ.Slots.Iter); iter != nil {
		iterator, err := iter(t, v)
		if err == nil && !t.IsIterator(iterator) {
			return Nil, t.Errorf(TypeError, "iter() returned non-iterator of type '%s'", t.TypeName(iterator))
		}
		return iterator, err
	}
	if !t.IsSequence(v) {
		return Nil, t.notIterable(v)
	}
	iterator := Make[IndexIterator](t, IndexIteratorType)
	iterator.Sequence = v
	return iterator.Value(), nil
}

func (t *Thread) notIterable(v Value) error {
	return t.Errorf(TypeError, "'%s' object is not iterable", t.TypeName(v))
}

// Next advances an iterator, and returns Nil at its end. It polls.
func (t *Thread) Next(iterator Value) (Value, error) {
	item, err := t.Pull(iterator)
	if err != nil && t.Matches(err, StopIteration) {
		return Nil, nil
	}
	return item, err
}

// Pull is Next without catching StopIteration, for an iterator that wraps
// another. It fails before a chain of those could overflow Go's stack.
func (t *Thread) Pull(iterator Value) (Value, error) {
	if iterator.IsHeap() && t.observer == nil && !t.NeedsPoll() {
		switch iterator.Header().Exact() {
		case KindListIterator:
			if it := As[ListIterator](iterator); it.List != nil && it.Next < len(it.List.Items) {
				it.Next++
				return it.List.Items[it.Next-1], nil
			}
		case KindRangeIterator:
			if it := As[RangeIterator](iterator); it.Left > 0 {
				it.Next, it.Left = it.Next+it.Step, it.Left-1
				return t.Int(it.Next - it.Step), nil
			}
		case KindGenerator: // it counts its own depth
			return iterator.Header().Type().Slots.Next(t, iterator)
		}
	}
	const maxChain = 500_000
	typ := t.TypeOf(iterator)
	next := traced(t, typ, SlotNext, typ.Slots.Next)
	if next == nil {
		return Nil, t.notIterable(iterator)
	}
	if t.pullDepth >= maxChain {
		return Nil, t.tooDeep(" while advancing an iterator")
	}
	if err := t.Poll(); err != nil {
		return Nil, err
	}
	t.pullDepth++
	item, err := next(t, iterator)
	t.pullDepth--
	return item, err
}

// Each calls visit for every item of an iterable, until one of them fails.
func (t *Thread) Each(iterable Value, visit func(item Value) error) error {
	if kind := iterable.Exact(); (kind == KindList || kind == KindTuple) && t.observer == nil {
		return t.eachInPlace(iterable, visit)
	}
	iterator, err := t.Iter(iterable)
	defer t.Release(t.Hold(iterator))
	for err == nil {
		var item Value
		if item, err = t.Next(iterator); item.IsNil() {
			break
		}
		err = visit(item)
	}
	return err
}

// errStopped ends the Each under EachUntil, and goes no further.
var errStopped = errors.New("stopped")

// EachUntil is Each for a visit that can also say that it is done.
func (t *Thread) EachUntil(iterable Value, visit func(item Value) (done bool, err error)) error {
	err := t.Each(iterable, func(item Value) error {
		if done, err := visit(item); !done || err != nil {
			return err
		}
		return errStopped
	})
	if err == errStopped {
		return nil
	}
	return err
}

func (t *Thread) eachInPlace(sequence Value, visit func(item Value) error) (err error) {
	defer t.Release(t.Hold(sequence))
	for i, items := 0, &sequence.Tuple().Items; err == nil; i++ {
		if err = t.Poll(); err != nil || i >= len(*items) {
			break
		}
		err = visit((*items)[i])
	}
	return err
}

// Items returns the items of an iterable. Those of an exact list or tuple are
// borrowed: use Collect to keep them, or to run Python code meanwhile.
func (t *Thread) Items(iterable Value) ([]Value, error) {
	switch iterable.Exact() {
	case KindList:
		return iterable.List().Items, nil
	case KindTuple:
		return iterable.Tuple().Items, nil
	}
	return t.Collect(iterable)
}

// Collect returns the items of an iterable in a new slice.
func (t *Thread) Collect(iterable Value) ([]Value, error) {
	switch iterable.Exact() {
	case KindList:
		return slices.Clone(iterable.List().Items), nil
	case KindTuple:
		return slices.Clone(iterable.Tuple().Items), nil
	}
	list := t.NewList(nil)
	err := t.Extend(list, iterable)
	return list.Items, err
}

// Extend is list.extend(iterable).
func (t *Thread) Extend(list *List, iterable Value) error {
	const valueSize, defaultHint = int(unsafe.Sizeof(Value{})), 8
	if kind := iterable.Exact(); kind == KindList || kind == KindTuple || iterable.p == list.Value().p {
		items := iterable.Tuple().Items // a List starts like a Tuple
		if err := t.CheckSize(len(list.Items)+len(items), valueSize); err != nil {
			return err
		}
		if list.Items == nil && list.Allocated == 0 && len(items) > 0 {
			list.Items, list.Allocated = slices.Clone(items), (len(items)+1)&^1
			return nil
		}
		list.reserve(len(items))
		list.Items = append(list.Items, items...)
		return nil
	}
	if typ := t.TypeOf(iterable); typ.spec != nil && typ.Slots.Spill != nil && t.observer == nil {
		if n, err := typ.Slots.Len(t, iterable); err == nil && t.CheckSize(n, valueSize) == nil {
			list.reserve(n)
			list.Items = list.Items[:len(list.Items)+n]
			typ.Slots.Spill(t, iterable, list.Items[len(list.Items)-n:])
			return nil
		}
	}
	iterator, err := t.Iter(iterable)
	if err != nil {
		return err
	}
	hint, err := t.LengthHint(iterable, defaultHint)
	if len(list.Items)+hint < 0 {
		hint = 0 // CPython takes so large a hint for a lie
	}
	if err == nil {
		err = t.CheckSize(hint, valueSize)
	}
	if err != nil {
		return err
	}
	var scratch *scratchItems
	if cap(list.Items) == 0 && hint <= defaultHint {
		scratch = t.lendScratch(list)
	}
	list.reserve(hint)
	// While the iterator runs, nothing else may refer to what was collected.
	held := t.Reserve(2)
	held[0], held[1] = list.Value(), iterator
	for {
		item, err := t.Next(iterator)
		if scratch != nil && (item.IsNil() || len(list.Items) >= len(scratch)/2) {
			t.reclaimScratch(list, scratch)
			scratch = nil
		}
		if item.IsNil() {
			t.Release(len(held))
			list.NoteResize(len(list.Items))
			return err
		}
		list.Append(item)
	}
}

// scratchItems is where a list of unknown length grows, to be copied out once at its final size.
type scratchItems [1024]Value

func (t *Thread) lendScratch(list *List) *scratchItems {
	const most = 4
	var scratch *scratchItems
	if last := len(t.spareScratch) - 1; last >= 0 {
		scratch, t.spareScratch = t.spareScratch[last], t.spareScratch[:last]
	} else if t.scratchInUse < most {
		scratch = new(scratchItems)
	} else {
		return nil
	}
	t.scratchInUse++
	list.Items = scratch[:0]
	return scratch
}

func (t *Thread) reclaimScratch(list *List, scratch *scratchItems) {
	t.scratchInUse--
	// If the iterator rearranged the list, the list keeps whatever it has of the scratch.
	if used := list.Items; unsafe.SliceData(used) == &scratch[0] {
		list.Items = append([]Value(nil), used...)
		clear(used)
		t.spareScratch = append(t.spareScratch, scratch)
	}
}

// reserve makes room for n more items. CPython sizes a list's first block exactly.
func (l *List) reserve(n int) {
	if len(l.Items) == 0 && l.Allocated == 0 {
		l.Allocated = (n + 1) &^ 1
	} else {
		l.NoteResize(len(l.Items) + n)
	}
	l.Items = slices.Grow(l.Items, n)
}

// LengthHint is operator.length_hint(v, fallback).
func (t *Thread) LengthHint(v Value, fallback int) (int, error) {
	if own := t.Dialect.LengthHint; own != nil {
		return own(t, v, fallback)
	}
	if length := t.TypeOf(v).Slots.Len; length != nil {
		if n, err := length(t, v); !t.Matches(err, TypeError) {
			return n, err
		}
	}
	hint, err := t.CallSpecial(v, t.Name(NameLengthHint))
	switch {
	case err != nil && !t.Matches(err, TypeError):
		return 0, err
	case hint.IsNil() || hint.IsNotImplemented():
		return fallback, nil
	case hint.Kind() != KindInt:
		return 0, t.Errorf(TypeError, "__length_hint__ must be an integer, not %s", t.TypeName(hint))
	}
	n, err := t.ToInt(hint)
	if n < 0 {
		return 0, t.Errorf(ValueError, "__length_hint__() should return >= 0")
	}
	return n, err
}
