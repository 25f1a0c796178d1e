package object

import (
	"slices"
	"unsafe"
)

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
		if cap(list.Items) == 0 && list.Allocated == 0 && len(items) > 0 {
			list.Items, list.Allocated = Warmed(slices.Clone(items)), (len(items)+1)&^1
			return nil
		}
		list.reserve(len(items))
		list.Items = append(list.Items, iterable.Tuple().Items...) // they have moved, if they are its own
		return nil
	}
	if typ := t.TypeOf(iterable); typ.spec != nil && typ.Slots.Spill != nil && t.observer == nil {
		if n, err := typ.Slots.Len(t, iterable); err == nil && t.CheckSize(n, valueSize) == nil {
			list.Lengthen(n)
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
	step := t.Stepper(iterator)
	if iterator.IsExactly(KindGenerator) && t.observer == nil {
		step = func(t *Thread, generator Value) (Value, error) { return t.Hooks.Pour(t, generator, list) }
	}
	for {
		item, err := t.Step(step, iterator)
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
		list.Items = Warmed(append([]Value(nil), used...))
		clear(used)
		t.spareScratch = append(t.spareScratch, scratch)
	}
}

// Lengthen adds n items for the caller to fill.
func (l *List) Lengthen(n int) {
	l.reserve(n)
	l.Items = l.Items[:len(l.Items)+n]
}

// reserve makes room for n more items. CPython sizes a list's first block exactly.
func (l *List) reserve(n int) {
	if len(l.Items) == 0 && l.Allocated == 0 {
		l.Allocated = (n + 1) &^ 1
	} else {
		l.NoteResize(len(l.Items) + n)
	}
	if n > max(longestKept, len(l.Items), cap(l.Items)-len(l.Items)) {
		l.Expect(n)
	} else if n > cap(l.Items)-len(l.Items) {
		l.Replace(Warmed(slices.Grow(l.Items, n)))
	}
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
