package vm

import (
	"slices"

	"obtype/runtime/object"
)

func getIter(t *thread, f *frame, in *instr) (*instr, error) {
	iterator, err := t.Iter(*registersOf(f).at(in.b))
	return in.finish(f, iterator, err)
}

func forIter(t *thread, f *frame, in *instr) (*instr, error) {
	iterator := *registersOf(f).at(in.b)
	if iterator.IsCursor() {
		in.adapt(opForIter)
		return advance(t, f, in)
	}
	kind := iterator.Header().Exact()
	in.adapt(pick(kind >= object.KindGenerator, opForIter, opSlow))
	pull := (*thread).Pull
	if class := t.TypeOf(iterator); t.Observer() == nil && class.Slots.Next != nil {
		if kind == object.KindGenerator && object.As[generator](iterator).state <= suspended {
			return object.As[generator](iterator).resumeInLoop(t, object.None)
		}
		pull = class.Slots.Next // the loop's jump has polled
	}
	item, err := pull(t, iterator)
	if item.IsNil() {
		return in.endLoop(t, iterator, err)
	}
	return in.put(registersOf(f), item), nil
}

// endLoop follows a step that gave no item.
func (in *instr) endLoop(t *thread, iterator value, err error) (*instr, error) {
	if err != nil && !t.Matches(err, object.StopIteration) {
		return nil, err
	} else if f := t.Frame; in.target.op != opTrap && (f.Generator == nil || !f.Kept) { // a kept expression's frame shows its iterator
		object.Recycle(iterator)
	}
	return in.target, nil
}

// forPairs is forIter before an unpack of two, which it does as well if no tuple is needed.
func forPairs(t *thread, f *frame, in *instr) (*instr, error) {
	r, unpacking := registersOf(f), in.next()
	iterator := *r.at(in.b)
	class := t.TypeOf(iterator)
	if class.Slots.NextPair == nil || iterator.IsCursor() || class.Spec() == nil || unpacking.op == opTrap || t.Observer() != nil {
		return forIter(t, f, in)
	}
	in.adapt(opSlow)
	first, second, declined, err := class.Slots.NextPair(t, iterator)
	switch {
	case declined:
		return forIter(t, f, in)
	case first.IsNil():
		return in.endLoop(t, iterator, err)
	}
	*r.at(unpacking.a), *r.at(unpacking.c) = first, second
	return unpacking.next(), nil
}

// forRows is forIter before an unpack of more than two, where the tuple can be a temporary.
func forRows(t *thread, f *frame, in *instr) (*instr, error) {
	iterator, unpacking := *registersOf(f).at(in.b), in.next()
	class := t.TypeOf(iterator)
	if class.Slots.NextRow == nil || iterator.IsCursor() || class.Spec() == nil || unpacking.op == opTrap || t.Observer() != nil {
		return forIter(t, f, in)
	}
	row, err := class.Slots.NextRow(t, iterator, true)
	if row.IsNil() {
		return in.endLoop(t, iterator, err)
	}
	f.At, *registersOf(f).at(in.a) = unpacking.Address(), row
	return unpackTemporary(t, f, unpacking)
}

func unpack(t *thread, f *frame, in *instr) (*instr, error) {
	r, targets := registersOf(f), *(*[]reg)(in.cache)
	v := *r.at(in.b)
	var items []value
	if v.IsHeap() && isListOrTuple(v.Header()) && v.Tuple().Len() == len(targets) && t.Observer() == nil {
		items = v.Tuple().Items
	} else {
		var err error
		if items, err = takeItems(t, v, len(targets), -1); err != nil {
			return nil, err
		}
	}
	for i, target := range targets {
		*r.at(target) = items[i]
	}
	return in.next(), nil
}

func unpackStarred(t *thread, f *frame, in *instr) (*instr, error) {
	v, before, after := in.stack(f, 1)[0], int(in.arg&0xFF), int(in.arg>>8)
	targets := in.stack(f, before+1+after)
	if v.IsHeap() && isListOrTuple(v.Header()) && v.Tuple().Len() >= before+after && t.Observer() == nil {
		items := v.Tuple().Items
		middle := t.MakeList(len(items) - before - after)
		copy(middle.Items, items[before:])
		middle.Allocated = (len(items) - before + 1) &^ 1 // as Extend would have it
		object.CopyFew(targets, items[:before])
		object.CopyFew(targets[before+1:], items[len(items)-after:])
		targets[before] = middle.Value()
	} else if items, err := takeItems(t, v, before, after); err != nil {
		return nil, err
	} else {
		copy(targets, items)
	}
	slices.Reverse(targets)
	return in.next(), nil
}

// takeItems returns before items; then, unless after is -1, a list of the middle and after more.
func takeItems(t *thread, v value, before, after int) ([]value, error) {
	if !t.IsIterable(v) {
		return nil, t.Errorf(object.TypeError, "cannot unpack non-iterable %s object", t.TypeName(v))
	}
	iterator, err := t.Iter(v)
	if err != nil {
		return nil, err
	}
	taken := t.NewList(make([]value, 0, before+after+1))
	held := t.Reserve(2)
	held[0], held[1] = taken.Value(), iterator
	defer t.Release(len(held))
	for len(taken.Items) < before+count(after < 0) {
		item, err := t.Next(iterator)
		if err != nil {
			return nil, err
		}
		if item.IsNil() {
			break
		}
		taken.Items = append(taken.Items, item)
	}
	got := len(taken.Items)
	switch {
	case got > before:
		return nil, t.Errorf(object.ValueError, "too many values to unpack (expected %d)", before)
	case after < 0 && got < before:
		return nil, t.Errorf(object.ValueError, "not enough values to unpack (expected %d, got %d)", before, got)
	case after < 0:
		return taken.Items, nil
	}
	middle := t.NewList(nil)
	if got == before {
		if err := t.Extend(middle, iterator); err != nil {
			return nil, err
		}
	}
	if got += len(middle.Items); got < before+after {
		return nil, t.Errorf(object.ValueError, "not enough values to unpack (expected at least %d, got %d)", before+after, got)
	}
	split := len(middle.Items) - after
	items := append(append(taken.Items, middle.Value()), middle.Items[split:]...)
	middle.Items = middle.Items[:split]
	return items, nil
}

func jump(_ *thread, _ *frame, in *instr) (*instr, error) { return in.target, nil }

func loop(t *thread, _ *frame, in *instr) (*instr, error) { return in.jumpIf(true, t.Poll()) }
